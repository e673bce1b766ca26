#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "proto/settings.pb.h"
#include "rules/types.h"

namespace muster {

inline constexpr int kMaxSpans = 400;

// A date by its parts. `year` is counted through 0, whatever the era; `span` indexes the calendar's
// months and festivals; `day` is from 1, within that span.
struct CivilDate {
  int year = 1;
  int span = 0;
  int day = 1;
};

// Whether the span begins an ordinary month, of those that are numbered.
inline bool IsMonth(const pb::Calendar::Span& span) { return !span.festival() && !span.resumes(); }

using Weekdays = google::protobuf::RepeatedPtrField<std::string>;

// Whether the rule adds its days in that year.
bool IsLeap(const pb::Calendar::Leap& leap, int year);

// The one engine for every calendar. Years run through 0 into the negative, and a date past the
// limit on years is refused.
class Calendar {
 public:
  // Refuses data that does not describe a calendar.
  explicit Calendar(pb::Calendar data);

  const pb::Calendar& data() const { return data_; }
  const pb::Calendar::Span& span(int index) const { return data_.spans(index); }
  int week_length() const { return data_.weekdays_size(); }
  // 0 if the span does not occur in that year.
  int DaysIn(int year, int span) const;
  // The span that begins the month in which this one's days are numbered. It may be that span
  // itself.
  int FirstSpan(int span) const { return first_spans_.at(span); }
  // As it is written in its month.
  int DayNumber(const CivilDate& date) const;
  // The day with that number in the month which `first_span` begins, or else the nearest that it
  // has. The day is 0 if it has none that year.
  CivilDate InMonth(int year, int first_span, int64_t number) const;
  const Weekdays& WeekOf(int span) const;

  // `date` must exist.
  Day ToDay(const CivilDate& date) const;
  CivilDate ToCivil(Day day) const;
  std::optional<int> Weekday(Day day) const;
  std::string WeekdayName(Day day) const;
  // The days with a weekday from the start of year 1 to the start of `year`.
  int64_t WeekdaysBefore(int year) const { return Before(year).weekdays; }
  // The same for one day of any year.
  int DayOfYear(Day day) const;

  // Null if the calendar has but one count of years.
  const pb::Calendar::Era* EraOf(Day day) const;
  // As it is written in its era, and back. The year 0 of a calendar that has none is refused.
  int YearOf(Day day) const;
  int YearWritten(int64_t year, const pb::Calendar::Era* era) const;
  // "1492", or "12 (Second Age)".
  std::string FormatYear(Day day) const;
  // "1 Ches 1492", or "Shieldmeet 1492" for a festival of one day.
  std::string Format(Day day) const;

  Day AddDays(Day day, int64_t days) const;
  // The same day of a later ordinary month, or its last. A festival counts as the day before it.
  Day AddMonths(Day day, int64_t months) const;
  Day AddYears(Day day, int64_t years) const;

 private:
  // What the years before one have held.
  struct Elapsed {
    int64_t days = 0;
    int64_t weekdays = 0;
    int64_t months = 0;
  };

  void Count(Elapsed& elapsed, int year, int span) const;
  Elapsed Before(int year, int span = 0) const;
  // The year and span in which the count of `unit` passes `value`.
  CivilDate Locate(int64_t Elapsed::* unit, int64_t value) const;

  pb::Calendar data_;
  std::vector<int> first_spans_;
  // Before each year of the shortest run after which the leap rules repeat, and after the last.
  std::vector<Elapsed> cycle_;
};

}  // namespace muster
