#include "projections/views/trend.h"

#include <algorithm>
#include <ranges>

namespace muster {
namespace {

// The value at the end of each date on which it may have changed, in order.
using Points = std::vector<Closing>;

Points StrengthOf(View& view, Id army) {
  Points points;
  view.history().Scan(UsesOf(army), view.moment().at, [&](const Trace& trace) {
    if ((points.empty() || points.back().date != trace.date) &&
        view.history().Counts(trace, view.moment())) {
      points.push_back({.date = trace.date, .balance = Amount::Whole(trace.heads)});
    }
    return true;
  });
  std::ranges::reverse(points);
  return points;
}

Day LatestDateOf(const View& view, const Subject& subject) {
  Day latest = subject.clock;
  view.history().Scan(MentionsOf(subject.id), view.moment().at, [&](const Trace& trace) {
    const bool counts = view.history().Counts(trace, view.moment());
    if (counts) latest = std::max(latest, trace.date);
    return !counts;
  });
  return latest;
}

// Of each of so many equal stretches of time, only the highest and the lowest point.
Points Extremes(const Points& points, int64_t stretches) {
  const int64_t first = points.front().date.number;
  const int64_t days = int64_t{points.back().date.number} - first + 1;
  const auto stretch_of = [&](const Closing& point) {
    return (point.date.number - first) * stretches / days;
  };
  std::map<Day, Amount> kept = {{points.front().date, points.front().balance},
                                {points.back().date, points.back().balance}};
  for (auto from = points.begin(); from != points.end();) {
    const auto to = std::ranges::upper_bound(from, points.end(), stretch_of(*from), {}, stretch_of);
    for (const auto point : {std::ranges::min_element(from, to, {}, &Closing::balance),
                             std::ranges::max_element(from, to, {}, &Closing::balance)}) {
      kept[point->date] = point->balance;
    }
    from = to;
  }
  Points extremes;
  for (const auto& [date, value] : kept) extremes.push_back({.date = date, .balance = value});
  return extremes;
}

}  // namespace

void ShowTrend(View& view, const Subject& subject, int stretches, Report& report) {
  const bool is_army = subject.If<Army>() != nullptr;
  Points points = is_army ? StrengthOf(view, subject.id) : view.ClosingsOf({subject.id, kMoney});
  if (points.empty() || points.front().date > subject.born) {
    points.insert(points.begin(), {.date = subject.born});
  }
  points.erase(std::ranges::unique(points, {}, &Closing::balance).begin(), points.end());
  const Day last = LatestDateOf(view, subject);
  if (last > points.back().date) points.push_back({.date = last, .balance = points.back().balance});
  const int64_t dates = std::ssize(points);
  if (stretches > 0 && dates > int64_t{3} * stretches) points = Extremes(points, stretches);

  const auto most =
      static_cast<double>(std::ranges::max(points, {}, &Closing::balance).balance.hundredths);
  report.Heading("The {} of {}", is_army ? "strength" : "purse", view.lexicon().Name(subject.id));
  report.Table({"points", ""},
               {{"date", "Date"}, {"value", is_army ? "Soldiers" : "Money"}, {"", " "}},
               {.principal = true});
  for (const auto& [day, value] : points) {
    report.Row({view.lexicon().Date(day),
                view.lexicon().Tally(value, is_army ? "soldiers" : kMoney),
                Cell::Bar(static_cast<double>(value.hundredths) / std::max(most, 1.0))});
  }
  if (std::ssize(points) < dates) {
    report.Say("These are the highs and lows among {} dates. Add {} for every one.", dates,
               Cell::Command("--all"));
  }
}

}  // namespace muster
