// What the values stored in a workbook's cells stand for.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace muster {

// How a workbook counts its days.
enum class DateSystem : uint8_t {
  kExcel,        // From 1900, which it takes for a leap year.
  kLibreOffice,  // From 30 December 1899, with Julian dates before October 1582.
  k1904,
};

// What the way that a number is shown says of it.
struct NumberFormat {
  bool is_date = false;
  std::string coin;  // Such as "sp", if it is shown as 50 sp.

  // `code` is empty for a format that is built in.
  static NumberFormat Of(int64_t id, std::string_view code);
};

// "2024-01-05" for a count of days.
std::string DateCellText(std::string_view stored, DateSystem system);
// In a form that has one reading, which 1.125 has not.
std::string NumberCellText(std::string_view stored);
// A workbook writes a control character as "_x000D_".
std::string StringCellText(std::string_view stored);

}  // namespace muster
