#include "projections/views/trend.h"

#include <algorithm>
#include <ranges>

namespace muster {

void ShowTrend(View& view, const Subject& subject, Report& report) {
  constexpr int64_t kSteps = 40;
  const bool is_army = subject.If<Army>() != nullptr;
  Day last = subject.clock;
  view.history().Scan(MentionsOf(subject.id), view.moment().at, [&](const Trace& trace) {
    const bool counts = view.history().Counts(trace, view.moment());
    if (counts) last = std::max(last, trace.date);
    return !counts;
  });
  std::map<Day, Amount> points;
  for (int64_t step = 0; step <= kSteps; ++step) {
    const Day day{static_cast<int32_t>(
        subject.born.number + ((int64_t{last.number} - subject.born.number) * step / kSteps))};
    if (points.contains(day)) continue;
    View then(view.books(), {.at = day, .as_of = view.moment().as_of}, /*sees_sealed=*/false);
    points[day] = is_army ? Amount::Whole(then.Get(subject.id).As<Army>().size())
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
