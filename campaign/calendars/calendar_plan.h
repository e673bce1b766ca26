// A calendar in the terms that the other programs share, on its way to being Muster's.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/calendar/presets.h"

namespace muster {

struct PlannedLeapDay {
  std::string name;
  pb::Calendar::Leap years;  // Only of those in which its month occurs.
  // It is a day apart, which follows that day of the month. Otherwise the month is a day longer.
  std::optional<int> after;
  bool numbered = false;  // A day apart that takes a place in the month's numbers.
  bool weekless = true;
};

struct PlannedMonth {
  // Its name, days and week, and any leap rule that only changes its length.
  pb::Calendar::Span span;
  int every = 1;  // It occurs when the year less `offset` is a multiple of this.
  int offset = 0;
  std::vector<PlannedLeapDay> leap_days;
};

// `month` indexes the plan's months, and `place` counts from 1 through all of that month's days.
struct PlannedDate {
  int year = 1;  // As it is written, but for eras.
  int month = 0;
  int place = 1;
};

// An era that counts its years afresh.
struct PlannedEra {
  std::string name;
  PlannedDate start;
};

struct CalendarPlan {
  std::vector<std::string> weekdays;
  std::vector<PlannedMonth> months;
  bool weeks_restart = false;  // With each month.
  // A year, counted through 0, and the weekday on which it starts.
  int anchor_year = 1;
  int64_t anchor_weekday = 0;
  bool skips_year_zero = false;
  std::vector<PlannedEra> eras;
  std::string first_era = "Old Count";  // The name for all that came before those.
  std::vector<std::string> year_words;
  PlannedDate today;

  // Refuses a plan that makes no calendar.
  DatedCalendar Build() const;
};

}  // namespace muster
