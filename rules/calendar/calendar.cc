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
constexpr int kMaxLeapCycles = 400;
constexpr int kMaxEras = 200;

int64_t FloorDivide(int64_t value, int64_t by) { return (value / by) - (value % by < 0 ? 1 : 0); }
int64_t FloorModulo(int64_t value, int64_t by) { return value - (FloorDivide(value, by) * by); }

int YearInRange(int64_t year) { return InRange(year, -kMaxYear, kMaxYear, "A year"); }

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
    InRange(span.skipped_numbers(), 0, kMaxDaysInYear,
            "The numbers that " + span.name() + " skips");
    InRange(span.numbered_in(), 0, data.spans_size() - 1, "The month of " + span.name());
    InRange(span.weekdays_size(), 0, kMaxDaysInYear, "The number of weekdays");
    for (const std::string& weekday : span.weekdays()) CheckName(weekday);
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

void CheckEras(const pb::Calendar& data) {
  InRange(data.eras_size(), 0, kMaxEras, "The number of eras");
  for (const pb::Calendar::Era& era : data.eras()) {
    CheckName(era.name());
    InRange(era.years_before(), -kMaxYear - 1, kMaxYear, "The year in which an era starts");
  }
}

}  // namespace

bool IsLeap(const pb::Calendar::Leap& leap, int year) {
  for (const pb::Calendar::Cycle& cycle : leap.cycles()) {
    if ((int64_t{year} - cycle.offset()) % cycle.every() == 0) return !cycle.except();
  }
  return false;
}

Calendar::Calendar(pb::Calendar data) : data_(std::move(data)), cycle_(1) {
  const int years = CycleYears(data_);
  CheckEras(data_);
  for (int index = 0, month = 0; index < data_.spans_size(); ++index) {
    if (IsMonth(span(index))) month = index;
    first_spans_.push_back(span(index).resumes() ? month : index);
    if (span(index).has_numbered_in()) first_spans_.back() = span(index).numbered_in();
  }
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

int Calendar::DayNumber(const CivilDate& date) const {
  const int month = FirstSpan(date.span);
  int number = span(month).skipped_numbers() + date.day;
  for (int earlier = 0; earlier < date.span; ++earlier) {
    if (first_spans_[earlier] == month) number += DaysIn(date.year, earlier);
  }
  return number;
}

CivilDate Calendar::InMonth(int year, int first_span, int64_t number) const {
  CivilDate date{.year = year, .span = first_span, .day = 0};
  int64_t to_go = std::max<int64_t>(1, number - span(first_span).skipped_numbers());
  for (int part = 0; part < data_.spans_size() && to_go > 0; ++part) {
    const int days = first_spans_[part] == first_span ? DaysIn(year, part) : 0;
    if (days == 0) continue;
    date = {.year = year, .span = part, .day = static_cast<int>(std::min<int64_t>(to_go, days))};
    to_go -= days;
  }
  return date;
}

const Weekdays& Calendar::WeekOf(int span) const {
  const Weekdays& own = data_.spans(FirstSpan(span)).weekdays();
  return own.empty() ? data_.weekdays() : own;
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
  const int month = FirstSpan(date.span);
  const int64_t first = span(month).has_starts_on()
                            ? span(month).starts_on() - Before(date.year, month).weekdays
                            : data_.first_weekday();
  return FloorModulo(first + Before(date.year, date.span).weekdays + date.day - 1,
                     WeekOf(date.span).size());
}

std::string Calendar::WeekdayName(Day day) const {
  const std::optional<int> weekday = Weekday(day);
  return weekday ? WeekOf(ToCivil(day).span)[*weekday] : "";
}

int Calendar::DayOfYear(Day day) const {
  const CivilDate date = ToCivil(day);
  return (date.span * kMaxDaysInYear) + date.day;
}

const pb::Calendar::Era* Calendar::EraOf(Day day) const {
  const pb::Calendar::Era* latest = nullptr;
  for (const pb::Calendar::Era& era : data_.eras()) {
    if (latest == nullptr || era.first_day() <= day.number) latest = &era;
  }
  return latest;
}

int Calendar::YearOf(Day day) const {
  const pb::Calendar::Era* era = EraOf(day);
  const int year = ToCivil(day).year - (era == nullptr ? 0 : era->years_before());
  return year <= 0 && data_.skips_year_zero() ? year - 1 : year;
}

int Calendar::YearWritten(int64_t year, const pb::Calendar::Era* era) const {
  if (year == 0 && data_.skips_year_zero()) {
    Refuse("This calendar has no year 0.", "The year before 1 is -1.");
  }
  year = std::clamp<int64_t>(year, INT32_MIN, INT32_MAX);
  return YearInRange((year < 0 && data_.skips_year_zero() ? year + 1 : year) +
                     (era == nullptr ? 0 : era->years_before()));
}

std::string Calendar::FormatYear(Day day) const {
  const pb::Calendar::Era* era = EraOf(day);
  return era == nullptr || era->goes_unsaid() ? std::to_string(YearOf(day))
                                              : fmt::format("{} ({})", YearOf(day), era->name());
}

std::string Calendar::Format(Day day) const {
  const CivilDate date = ToCivil(day);
  const std::string& name = span(date.span).name();
  if (span(date.span).festival() && DaysIn(date.year, date.span) == 1) {
    return fmt::format("{} {}", name, FormatYear(day));
  }
  return fmt::format("{} {} {}", DayNumber(date), name, FormatYear(day));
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
  return ToDay(InMonth(to.year, to.span, DayNumber(from)));
}

Day Calendar::AddYears(Day day, int64_t years) const {
  CivilDate date = ToCivil(day);
  date.year = YearInRange(date.year + years);
  // Day 0 of a span that this year lacks is the day before where it would be.
  date.day = std::min(date.day, DaysIn(date.year, date.span));
  return ToDay(date);
}

}  // namespace muster
