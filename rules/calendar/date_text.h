// Dates and lengths of time, as people type them.
#pragma once

#include <cstdint>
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

// Reads 1492-03-01, "1 Ches 1492", "Ches 1st, 1492", "Midsummer 1492", "today" and "+3d". A date
// without a year is in today's. One that does not exist, or could be read two ways, is refused.
Day ParseDate(std::string_view text, const Reckoning& reckoning, Day today);

}  // namespace muster
