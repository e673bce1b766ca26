#include <fmt/core.h>

#include <algorithm>

#include "campaign/calendars/calendar_plan.h"
#include "campaign/calendars/sources.h"
#include "rules/text.h"

namespace muster {
namespace {

// Its first version had longer names for the same settings.
const char* KeyFor(const Json& source, const char* key, const char* first_key) {
  return source.contains(first_key) ? first_key : key;
}

pb::Calendar::Leap LeapYearsOf(const Json& settings) {
  const std::string rule = Fold(TextOf(settings, "rule", "none"));
  const int start = IntOf(settings, "startingYear", 0);
  if (rule == "gregorian") return LeapRule(kGregorianLeapYears, start, 0);
  if (rule != "none" && rule != "custom") {
    CannotFollow("rule", fmt::format("it has leap years by a rule called \"{}\"", Shorten(rule)));
  }
  const int every = rule == "custom" ? IntOf(settings, "customMod", 1) : 0;
  return every > 0 ? LeapRule(std::to_string(every), start, 0) : pb::Calendar::Leap();
}

PlannedMonth SimpleMonth(const Json& month, const pb::Calendar::Leap& leap_years, int week_length) {
  pb::Calendar::Span span;
  span.set_name(TextOf(month, "name"));
  span.set_short_name(TextOf(month, "abbreviation", ""));
  span.set_days(IntOf(month, "numberOfDays"));
  span.set_skipped_numbers(InRange(IntOf(month, "numericRepresentationOffset", 0), 0, kMaxYear,
                                   "In a calendar, \"numericRepresentationOffset\""));
  span.set_festival(IsSet(month, "intercalary"));
  const int extra = leap_years.cycles().empty()
                        ? 0
                        : IntOf(month, "numberOfLeapYearDays", span.days()) - span.days();
  // A festival of whole weeks can have weekdays without moving anyone else's.
  const bool whole_weeks =
      span.days() > 0 && span.days() % std::max(1, week_length) == 0 && extra == 0;
  span.set_weekless(span.festival() && !whole_weeks && !IsSet(month, "intercalaryInclude"));
  if (const int weekday = IntOf(month, "startingWeekday", 0); weekday > 0) {
    span.set_starts_on(weekday - 1);
  }
  if (extra != 0) (*span.add_leaps() = leap_years).set_days(extra);
  return {.span = span};
}

// The days with a weekday from the start of `zero` to the start of `year`, as Simple Calendar
// counts them. With a `startingYear` that can differ from the true count, and players know its
// weekdays.
int64_t WeekdaysFromZero(const CalendarPlan& plan, const pb::Calendar::Leap& leap_years, int zero,
                         int year) {
  int64_t common = 0;
  int64_t extra = 0;
  for (const PlannedMonth& month : plan.months) {
    if (month.span.weekless()) continue;
    common += month.span.days();
    for (const pb::Calendar::Leap& leap : month.span.leaps()) extra += leap.days();
  }
  const auto leaps_before = [&](int one) {
    int64_t leaps = 0;
    for (const pb::Calendar::Cycle& cycle : leap_years.cycles()) {
      const int64_t since = int64_t{one} - cycle.offset();
      leaps += (cycle.except() ? -1 : 1) *
               ((since / cycle.every()) - (since % cycle.every() < 0 ? 1 : 0));
    }
    return leaps > 0 && IsLeap(leap_years, one) ? leaps - 1 : leaps;
  };
  int64_t leaps = leaps_before(year) - leaps_before(zero);
  if (zero == 0 && (year > 0 || (year < 0 && !IsLeap(leap_years, year)))) ++leaps;
  if (zero != 0 && year < zero && year <= 0 && IsLeap(leap_years, year)) --leaps;
  return ((int64_t{year} - zero) * common) + (leaps * extra);
}

// The first version stored the numbers that it showed, with those of festivals below zero.
PlannedDate FirstVersionDate(const Json& now, const Json& months, const CalendarPlan& plan) {
  int ordinary = 0;
  int festivals = 0;
  for (int index = 0; index < std::ssize(months); ++index) {
    const pb::Calendar::Span& span = plan.months[index].span;
    if (IntOf(months[index], "numericRepresentation", span.festival() ? --festivals : ++ordinary) !=
        IntOf(now, "month")) {
      continue;
    }
    return {.year = IntOf(now, "year"),
            .month = index,
            .place = IntOf(now, "day") - span.skipped_numbers()};
  }
  BadCalendar("the month of its \"currentDate\" is not among its months");
}

}  // namespace

DatedCalendar FromSimpleCalendar(const Json& source) {
  CalendarPlan plan;
  for (const Json& weekday : ListOf(source, KeyFor(source, "weekdays", "weekdaySettings"))) {
    plan.weekdays.push_back(TextOf(weekday, "name"));
  }
  const pb::Calendar::Leap leap_years =
      LeapYearsOf(ValueOf(source, KeyFor(source, "leapYear", "leapYearSettings")));
  const Json& months = ListOf(source, KeyFor(source, "months", "monthSettings"));
  for (const Json& month : months) {
    plan.months.push_back(SimpleMonth(month, leap_years, std::ssize(plan.weekdays)));
  }

  const Json& year = ValueOf(source, KeyFor(source, "year", "yearSettings"));
  plan.year_words = {TextOf(year, "prefix", ""), TextOf(year, "postfix", "")};
  const Json& now = ValueOf(source, "currentDate");
  if (now.is_null()) {
    plan.today.year = IntOf(year, "numericRepresentation");
  } else if (source.contains("monthSettings")) {
    plan.today = FirstVersionDate(now, months, plan);
  } else {
    plan.today = {
        .year = IntOf(now, "year"), .month = IntOf(now, "month"), .place = IntOf(now, "day") + 1};
  }
  plan.anchor_year = plan.today.year;
  plan.anchor_weekday =
      IntOf(year, "firstWeekday", 0) +
      WeekdaysFromZero(plan, leap_years, IntOf(year, "yearZero", 0), plan.anchor_year);
  return plan.Build();
}

}  // namespace muster
