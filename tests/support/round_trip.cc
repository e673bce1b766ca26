#include "tests/support/round_trip.h"

#include <fmt/core.h>

#include "proto/failure.h"
#include "rules/calendar/date_text.h"

namespace muster {

std::string FirstDateMisread(const DatedCalendar& dated, int years) {
  const Calendar calendar(dated.data);
  for (const auto& [first, last] : {std::pair{dated.today, calendar.AddYears(dated.today, years)},
                                    {calendar.ToDay({.year = -2}), calendar.ToDay({.year = 3})}}) {
    for (Day day = first; day <= last; ++day.number) {
      const std::string date = calendar.Format(day);
      const std::string weekday = calendar.WeekdayName(day);
      for (const std::string& text :
           {date, weekday.empty() ? date : fmt::format("{}, {}", weekday, date)}) {
        try {
          if (ParseDate(text, {calendar}, dated.today) != day) return text;
        } catch (const Failure& failure) {
          return failure.what();
        }
      }
    }
  }
  return "";
}

}  // namespace muster
