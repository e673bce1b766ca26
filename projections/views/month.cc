#include "projections/views/month.h"

#include <fmt/core.h>

#include <set>

#include "projections/views/log_view.h"
#include "rules/text.h"

namespace muster {
namespace {

// A month has a page, and so has a festival of several days. A holiday is on the page before it.
bool IsHoliday(const Calendar& calendar, const CivilDate& date) {
  return calendar.span(date.span).festival() && calendar.DaysIn(date.year, date.span) == 1;
}

// The first and last day of the page that a day is on.
std::pair<Day, Day> PageAround(const Calendar& calendar, Day day) {
  const auto starts_page = [&](Day each) {
    const CivilDate date = calendar.ToCivil(each);
    return date.day == 1 && !calendar.span(date.span).resumes() && !IsHoliday(calendar, date);
  };
  Day first = day;
  Day last = day;
  while (!starts_page(first)) --first.number;
  while (!starts_page({last.number + 1})) ++last.number;
  return {first, last};
}

}  // namespace

void ShowMonth(View& view, Day day, int preview, Report& report) {
  const Calendar& calendar = view.lexicon().calendar();
  const auto [first, last] = PageAround(calendar, day);
  const std::vector<EntryNumber> entries = SelectEntries(view, {.from = first, .to = last});
  std::set<Day> eventful;
  view.history().Scan(MentionsOf(kWorld), last, [&, from = first](const Trace& trace) {
    if (view.history().Counts(trace, view.moment())) eventful.insert(trace.date);
    return trace.date >= from;
  });

  const CivilDate start = calendar.ToCivil(first);
  report.Heading("{} {}", calendar.span(start.span).name(), calendar.FormatYear(first));
  report.Field("first", "", view.lexicon().Date(first));
  report.Field("last", "", view.lexicon().Date(last));
  std::vector<std::string> headings;
  for (const std::string& weekday : calendar.WeekOf(start.span)) {
    headings.push_back(Shorten(weekday, 3, ""));
  }
  std::vector<Label> columns;
  columns.reserve(headings.size());
  for (const std::string& heading : headings) columns.push_back({"", heading});
  report.Table({"", ""}, columns);
  const std::vector<Cell> blank(columns.size(), Cell::Nothing());
  std::vector<Cell> week = blank;
  int next_column = 0;
  std::vector<Cell> festivals;
  for (Day each = first; each <= last; ++each.number) {
    const CivilDate date = calendar.ToCivil(each);
    if (IsHoliday(calendar, date)) {
      festivals.push_back(view.lexicon().Date(each));
      continue;
    }
    const int column =
        calendar.Weekday(each).value_or(next_column) % calendar.WeekOf(start.span).size();
    if (column < next_column) report.Row(std::exchange(week, blank));
    const int number = calendar.DayNumber(date);
    const char* mark = eventful.contains(each) ? "*" : " ";
    week[column] = Cell::Integer(number, each == view.today() ? fmt::format("[{}]", number)
                                                              : fmt::format("{}{}", number, mark));
    next_column = column + 1;
  }
  report.Row(week);
  report.Say("Today is {}. A * marks the other days with entries.",
             view.lexicon().Date(view.today()));
  report.Field("festivals", LabelIf(!festivals.empty(), "Festivals"), Cell::List(festivals));
  ListEntries(view, {"entries", ""}, entries, {.preview = preview, .principal = true}, report);
}

}  // namespace muster
