#include "rules/calendar/calendar.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "proto/failure.h"
#include "rules/text.h"

namespace muster {
namespace {

// These keep every day within the limit on years inside 32 bits, and opening a campaign quick.
constexpr int kMaxDaysInYear = 2'000;
constexpr int kMaxCycleYears = 10'000;
constexpr int kMaxSpans = 400;
constexpr int kMaxLeapCycles = 100;

int64_t FloorDivide(int64_t value, int64_t by) { return (value / by) - (value % by < 0 ? 1 : 0); }
int64_t FloorModulo(int64_t value, int64_t by) { return value - (FloorDivide(value, by) * by); }

int YearInRange(int64_t year) { return InRange(year, -kMaxYear, kMaxYear, "A year"); }

bool IsLeap(const pb::Calendar::Leap& leap, int year) {
  for (const pb::Calendar::Cycle& cycle : leap.cycles()) {
    if ((int64_t{year} - cycle.offset()) % cycle.every() == 0) return !cycle.except();
  }
  return false;
}

// Checks the data's limits, and gives the years after which its leap rules repeat.
int CycleYears(const pb::Calendar& data) {
  InRange(data.spans_size(), 1, kMaxSpans, "The number of months and festivals");
  InRange(data.weekdays_size(), 1, kMaxDaysInYear, "The number of weekdays");
  for (const std::string& weekday : data.weekdays()) CheckName(weekday);
  int years = 1;
  int cycles = 0;
  for (const pb::Calendar::Span& span : data.spans()) {
    CheckName(span.name());
    InRange(span.days(), 0, kMaxDaysInYear, "The days of " + span.name());
    for (const pb::Calendar::Leap& leap : span.leaps()) {
      InRange(leap.days(), -kMaxDaysInYear, kMaxDaysInYear, "The leap days of " + span.name());
      for (const pb::Calendar::Cycle& cycle : leap.cycles()) {
        InRange(++cycles, 0, kMaxLeapCycles, "The number of leap rules");
        InRange(cycle.every(), 1, kMaxCycleYears,
                "The years between the leap days of " + span.name());
        years = InRange(std::lcm(years, cycle.every()), 1, kMaxCycleYears,
                        "The years after which all the leap rules repeat");
      }
    }
  }
  return years;
}

}  // namespace

Calendar::Calendar(pb::Calendar data) : data_(std::move(data)), cycle_(1) {
  const int years = CycleYears(data_);
  for (int year = 1; year <= years; ++year) {
    Elapsed next = cycle_.back();
    for (int span = 0; span < data_.spans_size(); ++span) Count(next, year, span);
    InRange(next.days - cycle_.back().days, 1, kMaxDaysInYear, "The days in a year");
    InRange(next.months - cycle_.back().months, 1, kMaxSpans, "The ordinary months in a year");
    cycle_.push_back(next);
  }
}

int Calendar::DaysIn(int year, int span) const {
  int days = data_.spans(span).days();
  for (const pb::Calendar::Leap& leap : data_.spans(span).leaps()) {
    if (IsLeap(leap, year)) days += leap.days();
  }
  return std::max(days, 0);
}

int Calendar::FirstSpan(int span) const {
  if (!data_.spans(span).resumes()) return span;
  while (span > 0 && !IsMonth(data_.spans(span))) --span;
  return span;
}

int Calendar::DaysBefore(int year, int span) const {
  int days = 0;
  for (int earlier = FirstSpan(span); earlier < span; ++earlier) {
    if (!data_.spans(earlier).festival()) days += DaysIn(year, earlier);
  }
  return days;
}

CivilDate Calendar::InMonth(int year, int first_span, int day) const {
  CivilDate date{.year = year, .span = first_span, .day = day};
  for (int next = first_span + 1; next < data_.spans_size() && !IsMonth(span(next)); ++next) {
    if (FirstSpan(next) != first_span || date.day <= DaysIn(year, date.span)) continue;
    date.day -= DaysIn(year, std::exchange(date.span, next));
  }
  date.day = std::min(date.day, DaysIn(year, date.span));
  return date;
}

void Calendar::Count(Elapsed& elapsed, int year, int span) const {
  const int days = DaysIn(year, span);
  elapsed.days += days;
  if (!data_.spans(span).weekless()) elapsed.weekdays += days;
  if (IsMonth(data_.spans(span)) && days > 0) ++elapsed.months;
}

Calendar::Elapsed Calendar::Before(int year, int span) const {
  const int64_t years = std::ssize(cycle_) - 1;
  const int64_t cycles = FloorDivide(year - 1, years);
  Elapsed elapsed = cycle_[FloorModulo(year - 1, years)];
  elapsed.days += cycles * cycle_.back().days;
  elapsed.weekdays += cycles * cycle_.back().weekdays;
  elapsed.months += cycles * cycle_.back().months;
  for (int earlier = 0; earlier < span; ++earlier) Count(elapsed, year, earlier);
  return elapsed;
}

CivilDate Calendar::Locate(int64_t Elapsed::* unit, int64_t value) const {
  const int64_t per_cycle = cycle_.back().*unit;
  const auto after = std::ranges::upper_bound(cycle_, FloorModulo(value, per_cycle), {}, unit);
  CivilDate date;
  date.year = YearInRange((FloorDivide(value, per_cycle) * (std::ssize(cycle_) - 1)) +
                          (after - cycle_.begin()));
  for (Elapsed elapsed = Before(date.year);; ++date.span) {
    date.day = static_cast<int>(value - elapsed.*unit) + 1;
    Count(elapsed, date.year, date.span);
    if (elapsed.*unit > value) return date;
  }
}

Day Calendar::ToDay(const CivilDate& date) const {
  return {static_cast<int32_t>(Before(YearInRange(date.year), date.span).days + date.day - 1)};
}

CivilDate Calendar::ToCivil(Day day) const { return Locate(&Elapsed::days, day.number); }

std::optional<int> Calendar::Weekday(Day day) const {
  const CivilDate date = ToCivil(day);
  if (span(date.span).weekless()) return std::nullopt;
  const pb::Calendar::Span& month = span(FirstSpan(date.span));
  const int64_t start = month.has_starts_on()
                            ? int64_t{month.starts_on()} + DaysBefore(date.year, date.span)
                            : data_.first_weekday() + Before(date.year, date.span).weekdays;
  return FloorModulo(start + date.day - 1, week_length());
}

std::string Calendar::WeekdayName(Day day) const {
  const std::optional<int> weekday = Weekday(day);
  return weekday ? data_.weekdays(*weekday) : "";
}

std::string Calendar::Format(Day day) const {
  const CivilDate date = ToCivil(day);
  const std::string& name = span(date.span).name();
  if (span(date.span).festival() && DaysIn(date.year, date.span) == 1) {
    return fmt::format("{} {}", name, date.year);
  }
  return fmt::format("{} {} {}", DaysBefore(date.year, date.span) + date.day, name, date.year);
}

Day Calendar::AddDays(Day day, int64_t days) const {
  return ToDay(Locate(&Elapsed::days, day.number + days));
}

Day Calendar::AddMonths(Day day, int64_t months) const {
  CivilDate from = ToCivil(day);
  while (span(from.span).festival()) {
    day = AddDays(day, -from.day);
    from = ToCivil(day);
  }
  const CivilDate to =
      Locate(&Elapsed::months, Before(from.year, FirstSpan(from.span)).months + months);
  return ToDay(InMonth(to.year, to.span, DaysBefore(from.year, from.span) + from.day));
}

Day Calendar::AddYears(Day day, int64_t years) const {
  CivilDate date = ToCivil(day);
  date.year = YearInRange(date.year + years);
  // Day 0 of a span that this year lacks is the day before where it would be.
  date.day = std::min(date.day, DaysIn(date.year, date.span));
  return ToDay(date);
}

}  // namespace muster
