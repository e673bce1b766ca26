#include "campaign/calendars/calendar_plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "campaign/calendars/sources.h"
#include "rules/text.h"

namespace muster {
namespace {

using Span = pb::Calendar::Span;

// Dates must read back as they are written, so no two months or eras may share a name.
class DistinctNames {
 public:
  std::string From(std::string name) {
    name = Shorten(name, kMaxNameLength - 5, "");
    if (ParseInteger(name)) name.insert(0, "M");
    std::string distinct = name;
    for (int copy = 2; !taken_.insert(Fold(distinct)).second; ++copy) {
      distinct = fmt::format("{}-{}", name, copy);
    }
    return distinct;
  }
  bool Has(std::string_view name) const { return taken_.contains(Fold(name)); }

 private:
  std::set<std::string> taken_;
};

void NameApart(pb::Calendar& calendar) {
  DistinctNames names;
  std::map<std::string, int> uses;
  for (const Span& span : calendar.spans()) {
    uses[Fold(span.name().substr(0, span.name().find(" (")))] += span.resumes() ? 0 : 1;
  }
  std::string month;
  for (Span& span : *calendar.mutable_spans()) {
    // "Hammer (Deepwinter)" is the month Hammer, unless another is too.
    const std::string whole = span.name();
    const bool shortens =
        whole.ends_with(')') && uses[Fold(whole.substr(0, whole.find(" (")))] == 1;
    const size_t bracket = shortens ? whole.find(" (") : std::string::npos;
    if (bracket != std::string::npos) {
      span.set_epithet(whole.substr(bracket + 2, whole.size() - bracket - 3));
    }
    span.set_name(span.resumes() ? month : names.From(whole.substr(0, bracket)));
    if (!span.festival()) month = span.name();
  }
  // A festival called "2 Frost" would read as the second day of Frost.
  for (Span& span : *calendar.mutable_spans()) {
    const size_t space = span.name().find(' ');
    if (span.festival() && ParseInteger(span.name().substr(0, space)) &&
        names.Has(span.name().substr(space + 1))) {
      span.set_name(names.From(span.name() + " Festival"));
    }
  }
}

// Adds a month's days, with each leap day that stands apart in its place among them.
void AddMonth(const PlannedMonth& month, pb::Calendar& data) {
  const int length = InRange(month.span.days(), 0, kMaxYear, "The length of a month");
  InRange(month.every, 1, kMaxYear, "The years between the times that a month occurs");
  std::vector<Span*> parts;
  int first_part = 0;
  int days_added = 0;
  const auto add_days_through = [&](int day) {
    if (parts.empty()) first_part = data.spans_size();
    Span& part = *parts.emplace_back(data.add_spans()) = month.span;
    part.set_resumes(parts.size() > 1 && !part.festival());
    if (parts.size() > 1) part.clear_weekdays();
    part.set_days(month.every == 1 ? day - days_added : 0);
    if (month.every > 1) {
      *part.add_leaps() = LeapRule(std::to_string(month.every), month.offset, day - days_added);
    }
    days_added = day;
  };
  std::vector<PlannedLeapDay> leap_days = month.leap_days;
  std::ranges::stable_sort(leap_days, {}, &PlannedLeapDay::after);
  std::vector<Span*> numbered;
  for (const PlannedLeapDay& leap : leap_days) {
    if (!leap.after) continue;
    const int after = std::clamp(*leap.after, 0, length);
    if (after > days_added || (after == length && parts.empty())) add_days_through(after);
    InRange(data.spans_size() + 1, 1, kMaxSpans, "The number of months and festivals");
    Span& day = *data.add_spans();
    day.set_name(leap.name);
    day.set_festival(true);
    day.set_weekless(leap.weekless);
    *day.add_leaps() = leap.years;
    if (leap.numbered) numbered.push_back(&day);
  }
  if (length > days_added || parts.empty()) add_days_through(length);
  for (Span* day : numbered) day->set_numbered_in(first_part);
  for (const PlannedLeapDay& leap : leap_days) {
    if (!leap.after) *parts.back()->add_leaps() = leap.years;
  }
}

class PlanBuilder {
 public:
  explicit PlanBuilder(const CalendarPlan& plan) : plan_(plan) {}

  DatedCalendar Build() {
    for (const std::string& weekday : plan_.weekdays) data_.add_weekdays(weekday);
    for (const std::string& words : plan_.year_words) {
      if (!words.empty()) data_.add_year_words(Shorten(words, kMaxNameLength, ""));
    }
    data_.set_skips_year_zero(plan_.skips_year_zero);
    for (const PlannedMonth& month : plan_.months) {
      CheckWeek(month.span);
      first_spans_.push_back(data_.spans_size());
      AddMonth(month, data_);
    }
    first_spans_.push_back(data_.spans_size());
    for (Span& span : *data_.mutable_spans()) {
      if (plan_.weeks_restart) span.set_starts_on(0);
    }
    NameApart(data_);
    const Calendar calendar(data_);
    data_.set_first_weekday(
        static_cast<int>((plan_.anchor_weekday - calendar.WeekdaysBefore(plan_.anchor_year)) %
                         calendar.week_length()));
    const Day today = DayOf(calendar, plan_.today, /*exactly=*/true);
    AddEras(calendar, today);
    return {.data = data_, .today = today};
  }

 private:
  // Both programs that allow this give such months weekdays that depend on which page is open.
  void CheckWeek(const Span& month) const {
    if (plan_.weeks_restart || month.weekdays().empty() ||
        month.weekdays_size() == std::ssize(plan_.weekdays)) {
      return;
    }
    CannotFollow("week", fmt::format("{} has a week of its own length, while \"overflow\" runs the "
                                     "weeks on from month to month",
                                     month.name()));
  }

  // An era may be dated on a day that its year lacks, and then starts on the nearest.
  Day DayOf(const Calendar& calendar, const PlannedDate& date, bool exactly) const {
    const int month =
        InRange(date.month, 0, std::ssize(plan_.months) - 1, "In a calendar, the month of a date");
    const int year = calendar.YearWritten(
        date.year == 0 && plan_.skips_year_zero && !exactly ? 1 : date.year, nullptr);
    int days = 0;
    for (int span = first_spans_[month]; span < first_spans_[month + 1]; ++span) {
      days += calendar.DaysIn(year, span);
    }
    if (exactly) InRange(date.place, 1, days, "The calendar's current day");
    return calendar.ToDay({.year = year,
                           .span = first_spans_[month],
                           .day = std::clamp(date.place, 1, std::max(days, 1))});
  }

  void AddEras(const Calendar& calendar, Day today) {
    std::map<Day, std::string> starts;
    for (const PlannedEra& era : plan_.eras) {
      starts[DayOf(calendar, era.start, /*exactly=*/false)] = era.name;
    }
    if (starts.empty()) return;
    DistinctNames names;
    data_.add_eras()->set_name(names.From(plan_.first_era));
    for (const auto& [start, name] : starts) {
      pb::Calendar::Era& era = *data_.add_eras();
      era.set_name(names.From(name));
      era.set_first_day(start.number);
      era.set_years_before(calendar.ToCivil(start).year - (plan_.skips_year_zero ? 1 : 0));
    }
    data_.mutable_eras()->rbegin()->set_goes_unsaid(starts.rbegin()->first <= today);
  }

  const CalendarPlan& plan_;
  pb::Calendar data_;
  std::vector<int> first_spans_;  // Of each month of the plan, and then the end.
};

}  // namespace

DatedCalendar CalendarPlan::Build() const { return PlanBuilder(*this).Build(); }

}  // namespace muster
