#include "projections/views/odds.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <random>
#include <thread>

#include "rules/skirmish/deploying.h"
#include "rules/skirmish/fighting.h"

namespace muster {
namespace {

class SimulatedDice : public Dice {
 public:
  explicit SimulatedDice(uint64_t seed) : engine_(seed) {}

  // Scales 32 bits to the die. For a d4 or a d6 the bias is below one in a billion.
  int Roll(int sides) override {
    bits_ = spare_ ? bits_ >> 32U : engine_();
    spare_ = !spare_;
    return static_cast<int>(((bits_ & UINT32_MAX) * sides) >> 32U) + 1;
  }

 private:
  std::mt19937_64 engine_;
  uint64_t bits_ = 0;
  bool spare_ = false;
};

// A view as the rules see it. Deploying asks only for subjects.
class ViewedWorld : public World {
 public:
  explicit ViewedWorld(View& view) : view_(view) {}

  const Subject* Find(Id id) override { return view_.Find(id); }
  const Subject* Named(std::string_view name) override { return view_.FindNamed(name); }
  std::vector<Id> All(Kind kind) override { return view_.All(kind); }
  std::vector<StrengthChange> Revealed(Id /*assault*/) override { return {}; }
  Outlook OutlookOf(const Account& /*account*/, Day /*from*/) override { return {}; }
  const Calendar& calendar() override { return view_.books().calendar(); }
  Day today() override { return view_.today(); }

 private:
  View& view_;
};

// Each batch has its own dice, so the answer does not depend on how threads share them out.
constexpr int kTrialsPerBatch = 50;
// With more fighters, a whole batch is too long to go without a chance to be stopped.
constexpr int kMostInASmallBattle = 1000;

Odds NoTrials(const Battle& battle) {
  Odds odds;
  for (const uint32_t side : {0, 1}) odds.losses.at(side).resize(battle.Standing(side) + 1);
  return odds;
}

void AddTrial(const Battle& start, const Battle& end, Odds& odds) {
  ++odds.trials;
  odds.rounds += end.round - start.round;
  for (const uint32_t side : {0, 1}) ++odds.losses.at(side).at(end.Dead(side) - start.Dead(side));
  if (const std::optional<uint32_t> winner = end.LastStanding()) {
    ++odds.wins.at(*winner);
  } else {
    ++(end.Decided() ? odds.nobody_left : odds.undecided);
  }
}

void Merge(const Odds& part, Odds& odds) {
  odds.trials += part.trials;
  odds.nobody_left += part.nobody_left;
  odds.undecided += part.undecided;
  odds.rounds += part.rounds;
  for (const size_t side : {0, 1}) {
    odds.wins.at(side) += part.wins.at(side);
    std::vector<int>& losses = odds.losses.at(side);
    std::ranges::transform(losses, part.losses.at(side), losses.begin(), std::plus());
  }
}

}  // namespace

Field FieldIn(View& view, const Battle& battle) {
  Day date = view.today();
  for (const Group& group : battle.groups) {
    if (group.army == kWorld) continue;
    const Subject& army = view.Get(group.army);
    date = std::max(date, army.clock);
    if (group.Has(Tactic::kLed)) date = std::max(date, view.Get(army.As<Army>().general).clock);
  }
  return FieldOf(battle, [&](Id id) -> auto& { return view.On(id, date); });
}

Battle Imagine(View& view, Battle battle, const pb::Deploy& deploy) {
  ViewedWorld world(view);
  StandInDice dice;
  pb::Body unwritten;
  Step step(world, {.entry = kLastEntry, .date = view.today()}, dice, unwritten);
  return Reinforce(step, step.entry(), std::move(battle), deploy);
}

Odds Simulate(const Field& field, const HouseRules& rules, int trials,
              const std::function<void(int)>& progress) {
  std::atomic<int> next = 0;
  std::atomic<bool> stopped = false;
  const bool is_large = field.battle.Standing(0) + field.battle.Standing(1) > kMostInASmallBattle;
  const auto work = [&](bool reports) {
    Odds odds = NoTrials(field.battle);
    Field trial = field;
    for (int first = 0; (first = next.fetch_add(kTrialsPerBatch)) < trials;) {
      SimulatedDice dice(first);
      Skirmish skirmish(trial, rules, dice);
      for (int i = first; i < std::min(trials, first + kTrialsPerBatch) && !stopped; ++i) {
        if (reports && (i == first || is_large)) progress(i);
        trial.battle = field.battle;
        FightOut(trial.battle, [&]() -> const Battle& {
          skirmish.Round(/*volley_only=*/false);
          return trial.battle;
        });
        AddTrial(field.battle, trial.battle, odds);
      }
    }
    return odds;
  };
  std::vector<std::future<Odds>> helpers;
  while (helpers.size() + 1 < std::thread::hardware_concurrency()) {
    helpers.push_back(std::async(std::launch::async, work, false));
  }
  Odds odds;
  try {
    odds = work(true);
  } catch (...) {
    stopped = true;
    next = trials;  // As when `progress` finds the time is up. The helpers must stop too.
    throw;
  }
  for (std::future<Odds>& helper : helpers) Merge(helper.get(), odds);
  return odds;
}

}  // namespace muster
