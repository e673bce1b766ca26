// Taking the text of a date apart. Whether that date exists is for ParseDate to find.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rules/calendar/date_text.h"

namespace muster {

struct DateParts {
  int span = 0;
  std::optional<int64_t> day;
  std::optional<int64_t> year;  // As written.
  const pb::Calendar::Era* era = nullptr;
};

// A date in the course of being read.
struct TypedDate {
  std::string_view typed;  // For messages.
  std::string rest;        // Folded, and less any weekday.
  const Calendar& calendar;
  Day today;
  DateHints hints;

  // 24 is 2024 when today is nearer that than 1924 or 2124. Any other number is itself.
  int64_t NearestYear(std::string_view digits) const;
  [[noreturn]] void Fail(std::string_view why) const;
};

// 1492-03-01, 1492/3/1, 25/03/92 and 25/03. Nothing, if it has another shape.
std::optional<DateParts> NumberedDate(const TypedDate& text);
// Exactly as Calendar::Format writes it, whatever the names hold. Nothing, if it is not so.
std::optional<DateParts> PrintedDate(const TypedDate& text);
// Any other with the name of a month or a festival. Refuses what is not.
DateParts NamedDate(const TypedDate& text);

}  // namespace muster
