#include "campaign/calendars/sources.h"

#include <fmt/core.h>

#include <cmath>

#include "proto/failure.h"
#include "rules/text.h"

namespace muster {
namespace {

[[noreturn]] void Lacks(const char* key) { BadCalendar(fmt::format("it lacks \"{}\"", key)); }

}  // namespace

void BadCalendar(std::string_view fault) {
  Refuse(fmt::format("The calendar file cannot be used: {}.", fault),
         "Give a JSON export from Simple Calendar, Fantasy-Calendar or Calendarium, or a preset: " +
             Listed(CalendarPresetNames(), "or") + ".");
}

void CannotFollow(std::string_view field, std::string_view what_it_does) {
  Refuse(fmt::format("Muster cannot follow this calendar's \"{}\": {}.", field, what_it_does),
         "Turn that off in a copy of the calendar, and export the copy.");
}

PlannedMonth& MonthOfLeapDay(const Json& leap, CalendarPlan& plan) {
  return plan.months[InRange(IntOf(leap, "timespan"), 0, std::ssize(plan.months) - 1,
                             "In a calendar, a leap day's \"timespan\"")];
}

const Json& ValueOf(const Json& object, const char* key) {
  static const Json nothing;
  return object.contains(key) ? object.at(key) : nothing;
}

const Json& ListOf(const Json& object, const char* key, bool required) {
  constexpr size_t kMostItems = 2'000;
  const Json& list = ValueOf(object, key);
  if (list.is_null() && required) Lacks(key);
  if (!list.is_null() && !list.is_array()) BadCalendar(fmt::format("\"{}\" is not a list", key));
  if (list.size() > kMostItems) {
    BadCalendar(fmt::format("\"{}\" is past the limit of {} items", key, Grouped(kMostItems)));
  }
  return list;
}

std::string TextOf(const Json& value) {
  if (value.is_structured()) BadCalendar("it has a list where a name or a number belongs");
  if (value.is_number_float() && std::trunc(value.get<double>()) == value.get<double>()) {
    return fmt::format("{:.0f}", value.get<double>());
  }
  if (value.is_null()) return "";
  if (value.is_string()) {
    CheckLength(value.get_ref<const std::string&>(), 1'000, "name in the calendar");
  }
  return value.is_string() ? Squeezed(Trim(value.get<std::string>())) : value.dump();
}

std::string TextOf(const Json& object, const char* key, std::optional<std::string> otherwise) {
  std::string text = TextOf(ValueOf(object, key));
  if (!text.empty()) return text;
  if (!otherwise) Lacks(key);
  return *otherwise;
}

int IntOf(const Json& object, const char* key, std::optional<int> otherwise) {
  const std::optional<int64_t> number = ParseInteger(
      TextOf(object, key, otherwise ? std::optional(std::to_string(*otherwise)) : std::nullopt));
  if (!number) BadCalendar(fmt::format("\"{}\" is not a whole number", key));
  return InRange(*number, -kMaxYear, kMaxYear, fmt::format("In a calendar, \"{}\"", key));
}

bool IsSet(const Json& object, const char* key, bool otherwise) {
  const std::string text = Fold(TextOf(object, key, otherwise ? "true" : "false"));
  if (text != "true" && text != "1" && text != "false" && text != "0") {
    BadCalendar(fmt::format("\"{}\" is neither true nor false", key));
  }
  return text == "true" || text == "1";
}

}  // namespace muster
