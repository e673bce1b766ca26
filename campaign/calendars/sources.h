// The other programs' calendars, and the reading of their JSON. docs/calendars.md has each field.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "campaign/calendars/calendar_plan.h"
#include "rules/calendar/presets.h"

namespace muster {

using Json = nlohmann::json;

DatedCalendar FromSimpleCalendar(const Json& source);
DatedCalendar FromFantasyCalendar(const Json& source);
DatedCalendar FromCalendarium(const Json& source);

[[noreturn]] void BadCalendar(std::string_view fault);
// For a field that would change the dates, in a way that Muster cannot.
[[noreturn]] void CannotFollow(std::string_view field, std::string_view what_it_does);

// Fantasy-Calendar and Calendarium name it in the same way.
PlannedMonth& MonthOfLeapDay(const Json& leap, CalendarPlan& plan);

// Null if it is absent.
const Json& ValueOf(const Json& object, const char* key);
// These refuse a member that is absent, unless there is an `otherwise`, or of the wrong type. All
// three programs write some numbers as strings.
const Json& ListOf(const Json& object, const char* key, bool required = true);
std::string TextOf(const Json& value);
std::string TextOf(const Json& object, const char* key,
                   std::optional<std::string> otherwise = std::nullopt);
int IntOf(const Json& object, const char* key, std::optional<int> otherwise = std::nullopt);
bool IsSet(const Json& object, const char* key, bool otherwise = false);

}  // namespace muster
