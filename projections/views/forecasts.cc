#include "projections/views/forecasts.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "projections/story/teller.h"
#include "rules/armies/orders.h"
#include "rules/text.h"

namespace muster {
namespace {

// The chance of each count, from 0 up.
using Distribution = std::vector<double>;

double MeanOf(const Distribution& chances) {
  double mean = 0;
  for (size_t count = 0; count < chances.size(); ++count) {
    mean += static_cast<double>(count) * chances[count];
  }
  return mean;
}

// Draws the counts that can happen, in a dozen rows at most.
void Chart(const Label& title, std::string_view what, const Distribution& chances, Report& report) {
  constexpr int kRows = 12;
  const auto possible = [](double chance) { return chance > 0; };
  const auto first = static_cast<int>(std::ranges::find_if(chances, possible) - chances.begin());
  auto end = static_cast<int>(chances.size());
  while (!possible(chances[end - 1])) --end;
  const int step = (end - first + kRows - 1) / kRows;
  std::vector<double> rows;
  for (int from = first; from < end; from += step) {
    rows.push_back(
        std::accumulate(chances.begin() + from, chances.begin() + std::min(end, from + step), 0.0));
  }
  report.Table(title, {{"from", ""}, {"to", ""}, {"", what}, {"chance", "Chance"}, {"", " "}});
  int from = first;
  for (const double chance : rows) {
    const int to = std::min(end, from + step) - 1;
    report.Row({from, to,
                Cell::Integer(from, from == to ? Grouped(from) : fmt::format("{}-{}", from, to)),
                Cell::Chance(chance), Cell::Bar(chance / std::ranges::max(rows))});
    from += step;
  }
}

// What becomes of the soldiers of one army when they gain levels.
struct Risk {
  int level = 0;  // The first at which they check.
  Score morale;

  Risk(View& view, const Subject& army) {
    const Leadership leadership = view.LeadershipOf(army);
    level = DesertionLevel(leadership);
    morale = DesertionMorale(leadership, view.rules());
  }
  int Checks(int from, int to) const { return std::max(0, to - std::max(from, level - 1)); }
  double Leaves(int from, int to) const {
    return 1 - std::pow(WaysToHold(morale.total()) / 36.0, Checks(from, to));
  }
};

std::map<int, int> CountByLevel(const Army& army, std::span<const uint32_t> numbers) {
  std::map<int, int> levels;
  for (const uint32_t number : numbers) {
    if (army.soldiers.contains(number)) ++levels[army.soldiers.at(number).level];
  }
  return levels;
}

std::string SideNames(const Battle& battle, uint32_t side) {
  std::vector<std::string> names;
  for (const GroupIndex index : battle.Side(side)) {
    if (battle.groups[index].standing() > 0) names.push_back(battle.groups[index].name);
  }
  return fmt::format("{} ({})", Some(names, 3), Grouped(battle.Standing(side)));
}

// Half the width of Wilson's 95% interval, which stays honest near 0 and 1.
double Margin(double chance, int trials) {
  constexpr double kZ = 1.96;
  const double z2n = kZ * kZ / trials;
  return kZ * std::sqrt(((chance * (1 - chance)) + (z2n / 4)) / trials) / (1 + z2n);
}

}  // namespace

void ForecastRecruits(const Levy& levy, Report& report) {
  Distribution sums = {1};
  for (int die = 0; die < levy.dice; ++die) {
    Distribution next(sums.size() + 4);
    for (size_t sum = 0; sum < sums.size(); ++sum) {
      for (size_t face = 1; face <= 4; ++face) next[sum + face] += sums[sum] / 4;
    }
    sums = std::move(next);
  }
  Distribution joining(levy.Joining(levy.Total(4 * levy.dice)) + 1);
  for (int sum = levy.dice; sum <= 4 * levy.dice; ++sum) {
    joining[levy.Joining(levy.Total(sum))] += sums[sum];
  }
  report.Field("dice", "The roll", fmt::format("{}d4{:+}", levy.dice, levy.dice * levy.modifier));
  report.Field("size", LabelIf(levy.size > 0, "To beat"), levy.size);
  report.Field("beds", LabelIf(levy.beds.has_value(), "Beds"),
               levy.beds ? *levy.beds : Cell::Nothing());
  report.Field("chance_of_any", "Anyone joins", Cell::Chance(1 - joining[0]));
  report.Field("expected_recruits", "On average", Cell::Mean(MeanOf(joining)));
  Chart({"recruits", ""}, "Joining", joining, report);
}

void ForecastCourse(View& view, Id army, const pb::CourseBegan& course, bool in_full,
                    Report& report) {
  const auto& state = view.Get(army).As<Army>();
  const Risk risk(view, view.Get(army));
  const std::map<int, int> levels = CountByLevel(state, Numbers(course.soldiers()));
  const auto goal = [&](int level) { return std::max(course.target(), level + 1); };
  double leaving = 0;
  int checks = 0;
  for (const auto& [level, count] : levels) {
    leaving += count * risk.Leaves(level, goal(level));
    checks += count * risk.Checks(level, goal(level));
  }
  report.Field("price", "", view.lexicon().Money({course.price()}));
  report.Field("months", "", course.months());
  report.Field("expected_desertions", "", Cell::Mean(leaving));
  if (checks > 0) {
    report.Say(
        "Beware: this course brings desertion checks. At each level from {} up, a trainee checks "
        "against morale {}. Expect to lose about {} of the {}.",
        std::max(1, risk.level), MoraleCell(risk.morale, false), Cell::Mean(leaving),
        course.soldiers_size());
  } else if (in_full) {
    report.Say("It brings no desertion checks: those begin at level {}.", risk.level);
  }
  if (!in_full) return;
  report.Table({"trainees", ""}, {{"soldiers", "Soldiers"},
                                  {"level", "From level"},
                                  {"target", "To level"},
                                  {"checks", "Checks each"},
                                  {"chance_to_desert", "Each deserts"}});
  for (const auto& [level, count] : levels) {
    report.Row({count, level, goal(level), risk.Checks(level, goal(level)),
                Cell::Chance(risk.Leaves(level, goal(level)))});
  }
}

void ForecastExperience(View& view, std::span<const Veterans> armies, Report& report) {
  report.Table({"experience", ""}, {{"army", "Army"},
                                    {"soldiers", "Soldiers"},
                                    {"level", "Level"},
                                    {"chance_to_gain", "Each gains one"},
                                    {"chance_to_desert", "Each gains and deserts"}});
  double gains = 0;
  double desertions = 0;
  for (const Veterans& veterans : armies) {
    const auto& army = view.Get(veterans.army).As<Army>();
    const Risk risk(view, view.Get(veterans.army));
    for (const auto& [level, count] : CountByLevel(army, veterans.soldiers)) {
      const double gain = WaysToGain(level) / 6.0;
      const double desertion = gain * risk.Leaves(level, level + 1);
      gains += count * gain;
      desertions += count * desertion;
      report.Row({view.lexicon().Name(veterans.army), count, level, Cell::Chance(gain),
                  Cell::Chance(desertion)});
    }
  }
  report.Field("expected_levels", "Levels, on average", Cell::Mean(gains));
  report.Field("expected_desertions", "Desertions, on average", Cell::Mean(desertions));
}

void ShowOdds(const Battle& battle, const Odds& odds, Report& report) {
  const auto share = [&](int64_t count) { return static_cast<double>(count) / odds.trials; };
  report.Heading("{} against {}", SideNames(battle, 0), SideNames(battle, 1));
  const auto outcome = [&](const std::string& key, std::string_view label, int count) {
    const double margin = Margin(share(count), odds.trials);
    report.Field(key, "", Cell::Chance(share(count)));
    report.Field(key + "_margin", "", Cell::Chance(margin));
    report.Field(
        "", label,
        fmt::format("{:5.1f}% ± {:.1f}", 100 * share(count), std::ceil(1000 * margin) / 10));
  };
  outcome("win", "We win", odds.wins[0]);
  outcome("lose", "We lose", odds.wins[1]);
  outcome("both_flee", "Both flee", odds.nobody_left);
  outcome("undecided", LabelIf(odds.undecided > 0, "Undecided"), odds.undecided);
  std::array<Distribution, 2> losses;
  for (const size_t side : {0, 1}) {
    std::ranges::transform(odds.losses.at(side), std::back_inserter(losses.at(side)), share);
  }
  report.Gap();
  report.Field("mean_losses", "Our dead, on average", Cell::Mean(MeanOf(losses[0])));
  report.Field("mean_foe_losses", "Their dead", Cell::Mean(MeanOf(losses[1])));
  report.Field("mean_rounds", "Rounds", Cell::Mean(share(odds.rounds)));
  Chart({"losses", ""}, "Our dead", losses[0], report);
  report.Field("trials", "", odds.trials);
  report.Say("From {}, with dice that are not the campaign's. Margins are at 95% confidence.",
             Count(odds.trials, "trial"));
}

}  // namespace muster
