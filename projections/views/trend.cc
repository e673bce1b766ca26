#include "projections/views/trend.h"

#include <algorithm>
#include <ranges>

namespace muster {

namespace {

std::optional<Trace> Latest(const View& view, const Feed& feed) {
  std::optional<Trace> latest;
  view.history().Scan(feed, view.moment().at, [&](const Trace& trace) {
    if (view.history().Counts(trace, view.moment())) latest = trace;
    return !latest;
  });
  return latest;
}

}  // namespace

void ShowTrend(View& view, const Subject& subject, Report& report) {
  constexpr int64_t kSteps = 40;
  const bool is_army = subject.If<Army>() != nullptr;
  const auto mention = Latest(view, MentionsOf(subject.id));
  const Day last = std::max(subject.clock, mention ? mention->date : kFirstDay);
  std::map<Day, Amount> points;
  for (int64_t step = 0; step <= kSteps; ++step) {
    const Day day{static_cast<int32_t>(
        subject.born.number + ((int64_t{last.number} - subject.born.number) * step / kSteps))};
    if (points.contains(day)) continue;
    View then(view.books(), {.at = day, .as_of = view.moment().as_of}, /*sees_sealed=*/false);
    points[day] = is_army ? Amount::Whole(Latest(then, UsesOf(subject.id)).value().heads)
                          : then.Balance({subject.id, kMoney});
  }
  const auto most = static_cast<double>(std::ranges::max(points | std::views::values).hundredths);
  report.Heading("The {} of {}", is_army ? "strength" : "purse", view.lexicon().Name(subject.id));
  report.Table({"points", ""},
               {{"date", "Date"}, {"value", is_army ? "Soldiers" : "Money"}, {"", " "}},
               {.principal = true});
  for (const auto& [day, value] : points) {
    report.Row({view.lexicon().Date(day),
                view.lexicon().Tally(value, is_army ? "soldiers" : kMoney),
                Cell::Bar(static_cast<double>(value.hundredths) / std::max(most, 1.0))});
  }
}

}  // namespace muster
