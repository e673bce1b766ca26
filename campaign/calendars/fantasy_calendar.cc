#include <fmt/core.h>

#include <boost/algorithm/string/replace.hpp>

#include "campaign/calendars/calendar_plan.h"
#include "campaign/calendars/sources.h"
#include "rules/text.h"

namespace muster {
namespace {

// Its older exports have their names as they stood in a web page.
std::string Unescaped(std::string name) {
  for (const auto& [escape, plain] : {std::pair{"&#39;", "'"},
                                      {"&#039;", "'"},
                                      {"&#x27;", "'"},
                                      {"&quot;", "\""},
                                      {"&amp;", "&"}}) {
    boost::algorithm::replace_all(name, escape, plain);
  }
  return name;
}

// In terms of the times that its month has occurred, which are years if it occurs in each.
pb::Calendar::Leap LeapTimes(const Json& leap) {
  const std::string interval = TextOf(leap, "interval");
  const int offset = IntOf(leap, "offset", 0);
  if (!IsSet(leap, "cyclic_interval")) return LeapRule(interval, offset, 1);
  // The interval lists places in a cycle, and the offset is that cycle's length.
  pb::Calendar::Leap times = LeapRule(interval, 0, 1);
  for (pb::Calendar::Cycle& cycle : *times.mutable_cycles()) {
    if (cycle.except() || cycle.every() > offset) {
      CannotFollow("cyclic_interval", "a leap day lies outside its own cycle");
    }
    cycle.set_offset(cycle.every());
    cycle.set_every(offset);
  }
  return times;
}

PlannedLeapDay FantasyLeapDay(const Json& leap, const PlannedMonth& month, bool has_year_zero) {
  PlannedLeapDay day{.name = Unescaped(TextOf(leap, "name", "Leap Day")), .years = LeapTimes(leap)};
  if (IsSet(leap, "adds_week_day")) {
    CannotFollow("adds_week_day", fmt::format("{} lengthens the week", day.name));
  }
  if (IsSet(leap, "removes_day")) {
    CannotFollow(
        "removes_day",
        fmt::format("{} takes a day away, which Fantasy-Calendar itself no longer does", day.name));
  }
  // The month's first time is that of year 0 or after if there is such a year, and is then time 0.
  const int64_t every = InRange(month.every, 1, 10'000, "In a calendar, a month's \"interval\"");
  const int64_t first = ((month.offset % every) + every) % every;
  const int64_t time_zero = has_year_zero || first == 0 ? first : first - every;
  for (pb::Calendar::Cycle& cycle : *day.years.mutable_cycles()) {
    const int years = InRange(cycle.every() * every, 1, kMaxYear, "The years between leap days");
    cycle.set_offset(static_cast<int>((time_zero + (cycle.offset() * every)) % years));
    cycle.set_every(years);
  }
  if (month.span.festival()) {
    day.after = month.span.days();
  } else if (IsSet(leap, "intercalary")) {
    day.after = IntOf(leap, "day", 0);
    day.numbered = !IsSet(leap, "not_numbered");
  }
  return day;
}

PlannedDate FantasyDate(const Json& date) {
  return {.year = IntOf(date, "year"),
          .month = IntOf(date, date.contains("timespan") ? "timespan" : "month"),
          .place = IntOf(date, "day")};
}

void AddFantasyEra(const Json& era, CalendarPlan& plan) {
  const Json& settings = ValueOf(era, "settings");
  const std::string name = Unescaped(TextOf(era, "name", "Era"));
  if (IsSet(settings, "starting_era")) return void(plan.first_era = name);
  if (IsSet(settings, "ends_year")) {
    CannotFollow("ends_year", fmt::format("the era {} ends a year early", name));
  }
  const PlannedDate start = FantasyDate(ValueOf(era, "date"));
  if (IsSet(settings, "restart")) return plan.eras.push_back({.name = name, .start = start});
  if (start.year >= 0) {
    plan.year_words.insert(plan.year_words.end(), {name, TextOf(era, "abbreviation", "")});
  }
}

}  // namespace

DatedCalendar FromFantasyCalendar(const Json& source) {
  const Json& data = source.at("static_data");
  const Json& year = ValueOf(data, "year_data");
  const bool has_year_zero = IsSet(ValueOf(data, "settings"), "year_zero_exists");
  CalendarPlan plan{.weeks_restart = !IsSet(year, "overflow"),
                    .anchor_year = has_year_zero ? 0 : 1,
                    .anchor_weekday = IntOf(year, "first_day", 1) - 1,
                    .skips_year_zero = !has_year_zero,
                    .today = FantasyDate(ValueOf(source, "dynamic_data"))};
  for (const Json& weekday : ListOf(year, "global_week")) {
    plan.weekdays.push_back(Unescaped(TextOf(weekday)));
  }
  for (const Json& timespan : ListOf(year, "timespans")) {
    PlannedMonth& month = plan.months.emplace_back(PlannedMonth{
        .every = IntOf(timespan, "interval", 1), .offset = IntOf(timespan, "offset", 0)});
    month.span.set_name(Unescaped(TextOf(timespan, "name")));
    month.span.set_days(IntOf(timespan, "length"));
    month.span.set_festival(Fold(TextOf(timespan, "type", "month")) == "intercalary");
    month.span.set_weekless(month.span.festival());
    if (month.span.festival()) continue;
    for (const Json& weekday : ListOf(timespan, "week", /*required=*/false)) {
      month.span.add_weekdays(Unescaped(TextOf(weekday)));
    }
  }
  for (const Json& leap : ListOf(year, "leap_days", /*required=*/false)) {
    PlannedMonth& month = MonthOfLeapDay(leap, plan);
    month.leap_days.push_back(FantasyLeapDay(leap, month, has_year_zero));
  }
  for (const Json& era : ListOf(data, "eras", /*required=*/false)) AddFantasyEra(era, plan);
  return plan.Build();
}

}  // namespace muster
