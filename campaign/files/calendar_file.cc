#include "campaign/files/calendar_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "proto/failure.h"
#include "rules/text.h"

namespace muster {
namespace {

using Json = nlohmann::json;
using Span = pb::Calendar::Span;

[[noreturn]] void BadCalendar(std::string_view fault) {
  Refuse(fmt::format("The calendar file cannot be used: {}.", fault),
         "Give a JSON export from Simple Calendar or Fantasy-Calendar, or a preset: " +
             Listed(CalendarPresetNames(), "or") + ".");
}

const Json& Optional(const Json& object, const char* key) {
  static const Json nothing;
  return object.contains(key) ? object.at(key) : nothing;
}

// Both tools write some numbers as strings.
std::string TextOf(const Json& value) {
  if (value.is_structured()) BadCalendar("it has a list where a name or a number belongs");
  return value.is_string() ? std::string(Trim(value.get<std::string>())) : value.dump();
}

int IntOf(const Json& object, const char* key, std::optional<int> otherwise = std::nullopt) {
  if (otherwise && Optional(object, key).is_null()) return *otherwise;
  const std::string text = TextOf(object.at(key));
  const std::optional<int64_t> number =
      ParseInteger(text.ends_with(".0") ? text.substr(0, text.size() - 2) : text);
  if (!number) BadCalendar(fmt::format("\"{}\" is not a whole number", key));
  return InRange(*number, -kMaxYear, kMaxYear, fmt::format("In a calendar, \"{}\"", key));
}

bool IsSet(const Json& object, const char* key) { return Optional(object, key) == true; }

// "Hammer (Deepwinter)" is the month Hammer.
Span& AddSpan(pb::Calendar& calendar, const Json& named) {
  const std::string name = TextOf(named.at("name"));
  const size_t bracket = name.ends_with(')') ? name.find(" (") : std::string::npos;
  Span& span = *calendar.add_spans();
  span.set_name(name.substr(0, bracket));
  if (bracket != std::string::npos) {
    span.set_epithet(name.substr(bracket + 2, name.size() - bracket - 3));
  }
  return span;
}

// Dates must read back as they are written, so no two months may share a name.
void NameApart(pb::Calendar& calendar) {
  std::map<std::string, int> uses;
  std::string month;
  for (Span& span : *calendar.mutable_spans()) {
    if (span.resumes()) {
      span.set_name(month);
      continue;
    }
    if (ParseInteger(span.name())) span.set_name("M" + span.name());
    const int earlier = uses[Fold(span.name())]++;
    if (earlier > 0) span.set_name(fmt::format("{}-{}", span.name(), earlier + 1));
    if (!span.festival()) month = span.name();
  }
}

// Makes `year` start on `weekday`.
void AnchorWeek(pb::Calendar& data, int year, int weekday) {
  const int64_t before = Calendar(data).WeekdaysBefore(year);
  data.set_first_weekday(static_cast<int>((weekday - before) % data.weekdays_size()));
}

// `day` counts from 1, through every span of the month.
Day CurrentDate(const Calendar& calendar, int year, int first_span, int end_span, int day) {
  int days = 0;
  for (int span = first_span; span < end_span; ++span) days += calendar.DaysIn(year, span);
  InRange(day, 1, days, "The calendar's current day");
  return calendar.ToDay({.year = year, .span = first_span, .day = day});
}

DatedCalendar FromSimpleCalendar(const Json& source) {
  pb::Calendar data;
  for (const Json& weekday : source.at("weekdays")) data.add_weekdays(TextOf(weekday.at("name")));
  const Json& leap = Optional(source, "leapYear");
  std::string leap_years;
  if (Optional(leap, "rule") == "gregorian") leap_years = kGregorianLeapYears;
  if (Optional(leap, "rule") == "custom") leap_years = std::to_string(IntOf(leap, "customMod"));
  const pb::Calendar::Leap rule = LeapRule(leap_years, 0, 0);
  for (const Json& month : source.at("months")) {
    Span& span = AddSpan(data, month);
    span.set_days(IntOf(month, "numberOfDays"));
    span.set_festival(IsSet(month, "intercalary"));
    // A festival of whole weeks can have weekdays without moving anyone else's.
    const bool whole_weeks = span.days() > 0 &&
                             span.days() % std::max(1, data.weekdays_size()) == 0 &&
                             IntOf(month, "numberOfLeapYearDays", span.days()) == span.days();
    span.set_weekless(span.festival() && !whole_weeks && !IsSet(month, "intercalaryInclude"));
    if (const int weekday = IntOf(month, "startingWeekday", 0); weekday > 0) {
      span.set_starts_on(weekday - 1);
    }
    const int extra = IntOf(month, "numberOfLeapYearDays", span.days()) - span.days();
    if (extra == 0 || leap_years.empty()) continue;
    *span.add_leaps() = rule;
    span.mutable_leaps(0)->set_days(extra);
  }
  NameApart(data);

  const Json& year = source.at("year");
  AnchorWeek(data, IntOf(year, "yearZero", 0), IntOf(year, "firstWeekday", 0));

  const Json& now = source.at("currentDate");
  const int month =
      InRange(IntOf(now, "month"), 0, data.spans_size() - 1, "The calendar's current month");
  return {.data = data,
          .today = CurrentDate(Calendar(data), IntOf(now, "year"), month, month + 1,
                               IntOf(now, "day") + 1)};
}

// Adds one of its months or festivals, with the leap days that belong to it.
void AddTimespan(pb::Calendar& data, const Json& timespan, std::vector<const Json*> leap_days) {
  const bool festival = Optional(timespan, "type") == "intercalary";
  const int length = IntOf(timespan, "length");
  const std::string years = std::to_string(IntOf(timespan, "interval", 1));
  if (years != "1" && !leap_days.empty()) {
    BadCalendar("a month that skips years has leap days of its own");
  }
  const auto rule_of = [](const Json& leap) {
    const std::string interval = TextOf(leap.at("interval"));
    return LeapRule(interval.empty() ? "0" : interval, IntOf(leap, "offset", 0),
                    IsSet(leap, "removes_day") ? -1 : 1);
  };
  int days_added = 0;
  int last_part = -1;
  const auto add_days_through = [&](int day) {
    if (day <= days_added) return;
    Span& part = AddSpan(data, timespan);
    part.set_festival(festival);
    part.set_weekless(festival);
    part.set_resumes(!festival && days_added > 0);
    if (years == "1") part.set_days(day - days_added);
    if (years != "1") {
      *part.add_leaps() = LeapRule(years, IntOf(timespan, "offset", 0), day - days_added);
    }
    days_added = day;
    last_part = data.spans_size() - 1;
  };
  // A leap day that stands outside its month, or adds to a festival, is a festival itself.
  const auto stands_alone = [&](const Json* leap) {
    return !IsSet(*leap, "removes_day") && (festival || IsSet(*leap, "intercalary"));
  };
  const auto after_day = [&](const Json* leap) {
    return IsSet(*leap, "intercalary") ? std::min(length, IntOf(*leap, "day", 0)) : length;
  };
  std::ranges::stable_sort(leap_days, {}, after_day);
  for (const Json* leap : leap_days) {
    if (!stands_alone(leap)) continue;
    add_days_through(after_day(leap));
    Span& day = AddSpan(data, *leap);
    day.set_festival(true);
    day.set_weekless(true);
    *day.add_leaps() = rule_of(*leap);
  }
  add_days_through(InRange(length, 1, kMaxYear, "The length of a month"));
  for (const Json* leap : leap_days) {
    if (!stands_alone(leap)) *data.mutable_spans(last_part)->add_leaps() = rule_of(*leap);
  }
}

DatedCalendar FromFantasyCalendar(const Json& source) {
  for (const Json& era : Optional(source.at("static_data"), "eras")) {
    if (IsSet(Optional(era, "settings"), "ends_year")) {
      BadCalendar("one of its eras ends a year early");
    }
  }
  const Json& year = source.at("static_data").at("year_data");
  pb::Calendar data;
  for (const Json& weekday : year.at("global_week")) data.add_weekdays(TextOf(weekday));
  InRange(std::ssize(Optional(year, "leap_days")), 0, 100, "The number of leap days");
  std::vector<int> first_spans;
  for (const Json& timespan : year.at("timespans")) {
    std::vector<const Json*> leap_days;
    for (const Json& leap : Optional(year, "leap_days")) {
      if (IntOf(leap, "timespan") == std::ssize(first_spans)) leap_days.push_back(&leap);
    }
    first_spans.push_back(data.spans_size());
    AddTimespan(data, timespan, leap_days);
  }
  first_spans.push_back(data.spans_size());
  NameApart(data);
  for (Span& span : *data.mutable_spans()) {
    if (!IsSet(year, "overflow")) span.set_starts_on(0);
  }
  const bool from_zero = IsSet(Optional(source.at("static_data"), "settings"), "year_zero_exists");
  AnchorWeek(data, from_zero ? 0 : 1, IntOf(year, "first_day", 1) - 1);

  const Json& now = source.at("dynamic_data");
  const int month = InRange(IntOf(now, "timespan"), 0, std::ssize(first_spans) - 2,
                            "The calendar's current month");
  return {.data = data,
          .today = CurrentDate(Calendar(data), IntOf(now, "year"), first_spans[month],
                               first_spans[month + 1], IntOf(now, "day"))};
}

}  // namespace

DatedCalendar ReadCalendarFile(const std::string& json) {
  if (json.size() > kMaxCalendarBytes) BadCalendar("it is past the limit of 16 MiB");
  try {
    const Json source = Json::parse(json);
    if (source.contains("static_data")) return FromFantasyCalendar(source);
    if (source.contains("calendars")) return FromSimpleCalendar(source.at("calendars").at(0));
    if (source.contains("calendar")) return FromSimpleCalendar(source.at("calendar"));
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    BadCalendar(Shorten(what.substr(what.find(' ') + 1), 200));
  }
  BadCalendar("it is JSON of another kind");
}

}  // namespace muster
