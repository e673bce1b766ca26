#include "rules/skirmish/ending.h"

#include <algorithm>

#include "proto/failure.h"
#include "rules/armies/orders.h"
#include "rules/kinds.h"
#include "rules/skirmish/fighting.h"

namespace muster {
namespace {

std::vector<uint32_t> SurvivorsOf(const Battle& battle, Id army) {
  std::vector<uint32_t> numbers;
  for (const Group& group : battle.groups) {
    if (group.army != army) continue;
    for (const Fighter& fighter : group.living) numbers.push_back(fighter.number);
  }
  std::ranges::sort(numbers);
  return numbers;
}

// Whether the army's experience waits for the close of its general's game session.
bool InSession(Step& step, Id id, Id army) {
  const auto& battle = step.Change<Battle>(id);
  if (!step.version().has_own_clocks()) {
    return step.Read<Character>(step.Read<Army>(army).general).session != kWorld;
  }
  if (battle.led_in.contains(army)) return !step.Latest(battle.led_in.at(army)).ended;

  // Entries of version 1 did not note who led during a session.
  const Id session = step.Latest(step.Latest(army).As<Army>().general).As<Character>().session;
  const auto is_led = [&](const Group& group) {
    return group.army == army && group.standing() > 0 && group.Has(Tactic::kLed);
  };
  return session != kWorld && session < step.Latest(id).clock_entry &&
         std::ranges::any_of(battle.groups, is_led);
}

// While both sides stand, it is the referee's to say. Calling it notable says the first side.
std::optional<uint32_t> WinnerOf(const Battle& battle, const pb::EndBattle& command) {
  if (command.has_winner() && battle.Standing(command.winner()) == 0) {
    Refuse("A side with nobody standing cannot have won.", "Name no winner.", Code::kRule,
           "winner");
  }
  if (battle.Decided()) return battle.LastStanding();
  if (command.has_winner() || command.notable()) return command.winner();
  return std::nullopt;
}

}  // namespace

std::vector<Veterans> VeteransOf(const Battle& battle) {
  std::vector<Veterans> armies;
  for (const Id army : battle.Armies()) {
    armies.push_back({.army = army, .soldiers = SurvivorsOf(battle, army)});
    std::erase_if(armies.back().soldiers, IsHireling);
  }
  return armies;
}

namespace {

void EndBattle(Step& step, const pb::EndBattle& command) {
  const auto& battle = step.ChangeOpen<Battle>(command.battle());
  const std::optional<uint32_t> winner = WinnerOf(battle, command);
  pb::BattleEnded& ended = *step.Emit(command.battle()).mutable_battle_ended();
  std::set<Id> victors;
  if (winner) {
    ended.set_winner(*winner);
    for (const GroupIndex index : battle.Side(*winner)) {
      ended.add_victors(battle.groups[index].name);
      victors.insert(battle.groups[index].army);
    }
    victors.erase(kWorld);
  }
  if (command.notable() && victors.empty()) {
    Refuse("Only an army's victory can be notable, and no army won this battle.",
           "End it as an ordinary battle.", Code::kRule, "notable");
  }
  step.Emit(command.battle()).mutable_ended();

  for (const Id army : battle.Armies()) {
    const std::vector<uint32_t> survivors = SurvivorsOf(battle, army);
    pb::Deployed& home = *step.Emit(army).mutable_deployed();
    home.mutable_soldiers()->Add(survivors.begin(), survivors.end());
    home.set_owed_experience(command.significant() && InSession(step, command.battle(), army));
    if (!victors.contains(army)) continue;
    step.Move(kVictories, kWorld, army, Amount::Whole(1));
    if (command.notable()) {
      step.Emit(army).mutable_army()->set_rerolls(step.Change<Army>(army).rerolls + 1);
    }
  }
  if (!command.significant()) return;
  std::vector<Veterans> veterans = VeteransOf(battle);
  std::erase_if(veterans,
                [&](const Veterans& some) { return InSession(step, command.battle(), some.army); });
  RollExperience(step, veterans);
}

}  // namespace

constexpr CommandKind<pb::EndBattle> kEndBattleCommand{EndBattle, "battle"};

}  // namespace muster
