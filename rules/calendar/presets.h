#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/calendar/calendar.h"

namespace muster {

// A calendar, and the date on which a campaign starts in it unless it is told another.
struct DatedCalendar {
  pb::Calendar data;
  Day today;
};

// Reads years such as "400,!100,4": multiples of each, where ! makes an exception and + ignores
// the offset. The first cycle that matches a year decides it.
pb::Calendar::Leap LeapRule(std::string_view years, int offset, int days);
inline constexpr std::string_view kGregorianLeapYears = "400,!100,4";

// The calendars that come with Muster. A campaign stores its own copy.
std::vector<std::string> CalendarPresetNames();
std::optional<DatedCalendar> CalendarPreset(std::string_view name);
const Calendar& Gregorian();

}  // namespace muster
