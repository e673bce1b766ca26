#include <fmt/core.h>

#include <algorithm>

#include "campaign/calendars/calendar_plan.h"
#include "campaign/calendars/sources.h"
#include "rules/text.h"

namespace muster {
namespace {

pb::Calendar::Cycle MakeCycle(int every, int offset, bool except) {
  pb::Calendar::Cycle cycle;
  cycle.set_every(every);
  cycle.set_offset(offset);
  cycle.set_except(except);
  return cycle;
}

// Calendarium lets an exception cancel only the condition with the next shorter interval. Where
// that is all that it could cancel, the longest interval that fits a year decides it.
pb::Calendar::Leap CalendariumYears(const Json& leap, const PlannedMonth& month,
                                    const std::string& name) {
  std::vector<pb::Calendar::Cycle> rising;
  for (const Json& condition : ListOf(leap, "interval")) {
    const int every =
        InRange(IntOf(condition, "interval"), 1, kMaxYear, "The years between leap days");
    rising.push_back(MakeCycle(every, IntOf(leap, "offset", 0), IsSet(condition, "exclusive")));
  }
  std::ranges::stable_sort(rising, {}, &pb::Calendar::Cycle::every);
  for (size_t i = 1; i < rising.size(); ++i) {
    if (!rising[i].except() || (!rising[i - 1].except() && (i == 1 || rising[i - 2].except()))) {
      continue;
    }
    CannotFollow("exclusive",
                 fmt::format("{} has an exception to only some of its conditions", name));
  }
  // An exception with nothing before it is one to every year.
  if (!rising.empty() && rising.front().except()) {
    rising.insert(rising.begin(), MakeCycle(1, 0, false));
  }

  pb::Calendar::Leap years;
  years.set_days(1);
  const int every =
      InRange(month.every, 1, 100, "In a calendar, the \"interval\" of a month with a leap day");
  for (int absent = 1; absent < every; ++absent) {
    *years.add_cycles() = MakeCycle(every, month.offset + absent, true);
  }
  years.mutable_cycles()->Add(rising.rbegin(), rising.rend());
  return years;
}

PlannedLeapDay CalendariumLeapDay(const Json& leap, const PlannedMonth& month, bool weeks_restart) {
  PlannedLeapDay day{.name = TextOf(leap, "name", "Leap Day")};
  day.years = CalendariumYears(leap, month, day.name);
  const bool intercalary = IsSet(leap, "intercalary");
  const int after = IntOf(leap, "after", 0);
  if (month.span.festival()) {
    day.after = month.span.days();
    day.weekless = intercalary || weeks_restart;
  } else if (intercalary) {
    // Its own "numbered" only hides the number: the days after it count it all the same.
    day.after = after > 0 ? after : month.span.days();
    day.numbered = true;
  }
  return day;
}

PlannedDate CalendariumDate(const Json& date) {
  return {.year = IntOf(date, "year", 1),
          .month = IntOf(date, "month", 0),
          .place = IntOf(date, "day", 1)};
}

// Its dates are written with the whole count of years, unless an era says that it restarts them.
void AddCalendariumEra(const Json& era, CalendarPlan& plan) {
  const std::string name = TextOf(era, "name", "Era");
  if (IsSet(era, "isStartingEra")) return void(plan.first_era = name);
  if (IsSet(era, "endsYear")) {
    CannotFollow("endsYear", fmt::format("the era {} ends a year early", name));
  }
  const PlannedDate start = CalendariumDate(ValueOf(era, era.contains("date") ? "date" : "start"));
  if (IsSet(era, "restart")) return plan.eras.push_back({.name = name, .start = start});
  if (start.year >= 0) plan.year_words.push_back(name);
}

}  // namespace

DatedCalendar FromCalendarium(const Json& source) {
  const Json& data = source.at("static");
  if (IsSet(data, "useCustomYears")) {
    CannotFollow("useCustomYears", "its years have names in place of numbers");
  }
  CalendarPlan plan{.weeks_restart = !IsSet(data, "overflow"),
                    .anchor_weekday = IntOf(data, "firstWeekDay", 0),
                    .skips_year_zero = true,
                    .today = CalendariumDate(ValueOf(source, "current"))};
  // The offset moves the weekdays of every year but the first.
  if (plan.today.year != 1) plan.anchor_weekday += IntOf(data, "offset", 0);
  for (const Json& weekday : ListOf(data, "weekdays")) {
    plan.weekdays.push_back(TextOf(weekday, "name"));
  }
  for (const Json& one : ListOf(data, "months")) {
    PlannedMonth& month = plan.months.emplace_back(PlannedMonth{
        .every = std::max(1, IntOf(one, "interval", 1)), .offset = IntOf(one, "offset", 0)});
    month.span.set_name(TextOf(one, "name"));
    month.span.set_short_name(TextOf(one, "short", ""));
    month.span.set_days(IntOf(one, "length"));
    month.span.set_festival(Fold(TextOf(one, "type", "month")) == "intercalary");
    month.span.set_weekless(month.span.festival());
    if (month.span.festival()) continue;
    for (const Json& weekday : ListOf(one, "week", /*required=*/false)) {
      month.span.add_weekdays(TextOf(weekday, "name"));
    }
  }
  for (const Json& leap : ListOf(data, "leapDays", /*required=*/false)) {
    PlannedMonth& month = MonthOfLeapDay(leap, plan);
    month.leap_days.push_back(CalendariumLeapDay(leap, month, plan.weeks_restart));
  }
  const auto varies = [](const PlannedMonth& month) {
    return month.every > 1 || !month.leap_days.empty();
  };
  if (plan.today.year < 0 && std::ranges::any_of(plan.months, varies)) {
    CannotFollow("current", "it is before year 1, where Calendarium's leap years fall out of step");
  }
  for (const Json& era : ListOf(data, "eras", /*required=*/false)) AddCalendariumEra(era, plan);
  return plan.Build();
}

}  // namespace muster
