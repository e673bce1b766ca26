// Dates and lengths of time, as people type them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "rules/calendar/calendar.h"

namespace muster {

// A calendar, with the house rule on how long a month is.
struct Reckoning {
  const Calendar& calendar;
  int month_days = 0;  // 0 follows the calendar.

  Day AddMonths(Day day, int64_t months) const;
  // `unit` is days, weeks, months or years, or the start of one of those words.
  Day Add(Day day, int64_t count, std::string_view unit) const;
};

enum class DateOrder : uint8_t { kUnknown, kDayFirst, kMonthFirst, kYearFirst };

// What is known of a date beyond its own text.
struct DateHints {
  DateOrder order = DateOrder::kUnknown;  // Of one such as 01/03/92.
  bool short_years = false;  // Even "1 Ches 92", as Muster prints it, is in the nearest such year.
  bool month_will_do = false;  // "Ches 1492" is its first day.
};

// Reads all that Muster prints, and 1492-03-01, 25/03/1492, "Ches 1st, 1492 DR", "today" and "+3d".
// A date without a year is in today's. One that does not exist, or could be read two ways, is
// refused.
Day ParseDate(std::string_view text, const Reckoning& reckoning, Day today,
              const DateHints& hints = {});

// The order that a date of numbers must be in. Nothing, if it is no such date or reads alike in
// any.
std::optional<DateOrder> OrderShown(std::string_view text, const Calendar& calendar, Day today);

}  // namespace muster
