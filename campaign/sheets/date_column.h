#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>

#include "campaign/query.h"
#include "campaign/sheets/sheet.h"

namespace muster {

// A row's date, and how far the cell alone fixes it.
struct SheetDate {
  enum Fixes : uint8_t {
    kNothing,    // "today", or no date at all.
    kDayOfYear,  // "5 January", which is another date once the year has turned.
    kByPlace,    // A blank, which takes the date above it.
    kAll,
  };

  Day day;
  Fixes fixes = kAll;
};

// The dates of a sheet, which all put the day, month and year in one order.
class DateColumn {
 public:
  // Refuses if that order matters, and neither the rows nor --dates settle it.
  DateColumn(Query& query, const Sheet& sheet, std::optional<DateOrder> order);

  // The cells come from the top down, and must last as long as the sheet. One with no year takes
  // that of the date above it.
  SheetDate Read(std::string_view cell);

 private:
  SheetDate Parse(std::string_view cell) const;
  Day ParseOn(Day today, std::string_view text) const;
  Day InYearAbove(std::string_view cell) const;
  void CheckIsInWorld(Day day, std::string_view text) const;

  Reckoning reckoning_;
  Day today_;
  int real_year_;
  DateOrder order_;
  std::optional<Day> above_;
  std::unordered_map<std::string_view, SheetDate> known_;
};

}  // namespace muster
