#include "projections/views/month.h"

#include <fmt/core.h>

#include <map>

#include "projections/views/agenda.h"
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

// A day's place on its page. A holiday has none, and stands beside the grid.
struct Square {
  Day day;
  int number = 0;
  int week = 0;
  std::optional<int> column;
};

std::vector<Square> SquaresOf(const Calendar& calendar, Day first, Day last) {
  const auto columns = calendar.WeekOf(calendar.ToCivil(first).span).size();
  std::vector<Square> squares;
  int week = 0;
  int next_column = 0;
  for (Day day = first; day <= last; ++day.number) {
    const CivilDate date = calendar.ToCivil(day);
    Square& square = squares.emplace_back(Square{.day = day, .number = calendar.DayNumber(date)});
    if (IsHoliday(calendar, date)) continue;
    const int column = calendar.Weekday(day).value_or(next_column) % columns;
    if (column < next_column) ++week;
    square.week = week;
    square.column = column;
    next_column = column + 1;
  }
  return squares;
}

std::string TitleOf(const Calendar& calendar, Day first) {
  return fmt::format("{} {}", calendar.span(calendar.ToCivil(first).span).name(),
                     calendar.FormatYear(first));
}

}  // namespace

void ShowMonth(View& view, Day day, int preview, Report& report) {
  const Calendar& calendar = view.lexicon().calendar();
  const auto [first, last] = PageAround(calendar, day);
  const std::vector<EntryNumber> entries =
      SelectEntries(view, {.from = first, .to = last, .latest = view.for_screen() ? preview : 0});
  const TableStyle style{.preview = preview, .principal = true};
  std::map<Day, int> eventful;
  view.history().Scan(MentionsOf(kWorld), last, [&, from = first](const Trace& trace) {
    if (trace.date >= from && view.history().Counts(trace, view.moment())) ++eventful[trace.date];
    return trace.date >= from;
  });
  if (view.for_screen()) {
    ListDays(view, day, report);
    report.Table({"counts", ""}, {{"day", ""}, {"entries", ""}});
    for (const auto& [date, count] : eventful) report.Row({date.number, count});
    return ListEntries(view, {"entries", ""}, entries, style, report);
  }

  const std::vector<Appointment> agenda = AgendaFor(view, first, last);
  const CivilDate start = calendar.ToCivil(first);
  report.Heading("{}", TitleOf(calendar, first));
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
  int weeks = 0;
  std::vector<Cell> festivals;
  for (const auto& [each, number, its_week, column] : SquaresOf(calendar, first, last)) {
    if (!column) {
      festivals.push_back(view.lexicon().Date(each));
      continue;
    }
    if (std::exchange(weeks, its_week) != its_week) report.Row(std::exchange(week, blank));
    const char* mark = std::ranges::count(agenda, each, &Appointment::date) > 0 ? "!" : " ";
    if (eventful.contains(each)) mark = "*";
    week[*column] = Cell::Integer(number, each == view.today() ? fmt::format("[{}]", number)
                                                               : fmt::format("{}{}", number, mark));
  }
  report.Row(week);
  report.Say("Today is {}. A * marks the other days with entries{}.",
             view.lexicon().Date(view.today()),
             agenda.empty() ? "" : ", and a ! those when something falls due");
  report.Field("festivals", LabelIf(!festivals.empty(), "Festivals"), Cell::List(festivals));
  ListAppointments(view, agenda, {"due", "Falls due"}, {.preview = preview}, report);
  ListEntries(view, {"entries", ""}, entries, style, report);
}

void ListDays(View& view, Day day, Report& report) {
  const Calendar& calendar = view.lexicon().calendar();
  const auto [first, last] = PageAround(calendar, day);
  const auto& weekdays = calendar.WeekOf(calendar.ToCivil(first).span);
  report.Field("month", "Month", TitleOf(calendar, first));
  report.Field("first", "", view.lexicon().Date(first));
  report.Field("last", "", view.lexicon().Date(last));
  report.Field("weekdays", "Weekdays", Cell::List({weekdays.begin(), weekdays.end()}));
  report.Table({"days", ""},
               {{"date", "Date"}, {"number", ""}, {"week", "Week"}, {"column", "Day of it"}},
               {.principal = true});
  for (const Square& square : SquaresOf(calendar, first, last)) {
    report.Row({view.lexicon().Date(square.day), square.number,
                square.column ? square.week + 1 : Cell::Nothing(),
                square.column ? *square.column + 1 : Cell::Nothing()});
  }
}

void ShowSpan(View& view, Report& report) {
  const Day today = view.books().today();
  const Day founded = view.books().TodayAsOf(kCampaign);
  // The date of the latest live entry up to a day.
  const auto latest_by = [&](Day limit) {
    std::optional<Day> latest;
    view.history().Scan(MentionsOf(kWorld), limit, [&](const Trace& trace) {
      if (!trace.is_void) latest = trace.date;
      return !latest;
    });
    return latest;
  };
  const Day last = std::max(today, latest_by(kLastDay).value_or(today));
  // Entries may be dated before the founding, as an old sheet's are.
  Day first = std::min(today, founded);
  while (const std::optional<Day> earlier = latest_by({first.number - 1})) first = *earlier;
  report.Field("campaign", "", view.Get(kCampaign).name);
  report.Field("today", "", view.lexicon().Date(today));
  report.Field("first", "", view.lexicon().Date(first));
  report.Field("last", "", view.lexicon().Date(last));
}

}  // namespace muster
