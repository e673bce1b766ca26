#include "projections/views/month.h"

#include <fmt/core.h>

#include <set>

#include "projections/views/log_view.h"
#include "rules/text.h"

namespace muster {
namespace {

// From the month's first day to the last before the next month.
std::pair<Day, Day> MonthAround(const Calendar& calendar, Day day) {
  const auto first_of = [&](Day in_month) {
    const CivilDate date = calendar.ToCivil(in_month);
    return calendar.ToDay({.year = date.year, .span = calendar.FirstSpan(date.span)});
  };
  const Day first = first_of(calendar.AddMonths(day, 0));
  return {first, {first_of(calendar.AddMonths(first, 1)).number - 1}};
}

}  // namespace

void ShowMonth(View& view, Day day, int preview, Report& report) {
  const Calendar& calendar = view.lexicon().calendar();
  const auto [first, last] = MonthAround(calendar, day);
  const std::vector<EntryNumber> entries = SelectEntries(view, {.from = first, .to = last});
  std::set<Day> eventful;
  for (const EntryNumber number : entries) eventful.insert(DateOf(view.Read(number)));

  const CivilDate start = calendar.ToCivil(first);
  report.Heading("{} {}", calendar.span(start.span).name(), std::to_string(start.year));
  report.Field("first", "", view.lexicon().Date(first));
  report.Field("last", "", view.lexicon().Date(last));
  std::vector<std::string> headings;
  for (const std::string& weekday : calendar.data().weekdays())
    headings.push_back(Shorten(weekday, 3, ""));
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
    const bool festival = calendar.span(date.span).festival();
    if (festival && date.day == 1) festivals.push_back(view.lexicon().Date(each));
    if (festival) continue;
    const int column = calendar.Weekday(each).value_or(next_column % calendar.week_length());
    if (column < next_column) report.Row(std::exchange(week, blank));
    const int number = calendar.DaysBefore(date.year, date.span) + date.day;
    const char* mark = eventful.contains(each) ? "*" : " ";
    week[column] = Cell::Integer(number, each == view.today() ? fmt::format("[{}]", number)
                                                              : fmt::format("{}{}", number, mark));
    next_column = column + 1;
  }
  report.Row(week);
  report.Say("Today is in brackets, and * marks the other days with entries.");
  report.Field("festivals", LabelIf(!festivals.empty(), "Festivals"), Cell::List(festivals));
  ListEntries(view, {"entries", ""}, entries, {.preview = preview, .principal = true}, report);
}

}  // namespace muster
