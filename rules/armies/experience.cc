#include "rules/armies/experience.h"

#include "rules/armies/orders.h"
#include "rules/kinds.h"

namespace muster {
namespace {

// Returns those who gained a level.
std::vector<uint32_t> RollForLevels(Step& step, const Veterans& veterans) {
  std::vector<uint32_t> risen;
  if (veterans.soldiers.empty()) return risen;
  const auto& army = step.Change<Army>(veterans.army);
  Dice& dice = step.dice();
  pb::Experience& event = *step.Emit(veterans.army).mutable_experience();
  event.set_besides_owed(step.version().has_own_clocks() && !veterans.owed);
  for (const uint32_t number : veterans.soldiers) {
    const Soldier& soldier = army.soldiers.at(number);
    dice.Announce(1, 6, [&] { return "the experience of " + SoldierLabel(soldier.name, number); });
    const int face = dice.Roll(6);
    event.mutable_soldiers()->add_numbers(number);
    event.mutable_soldiers()->add_levels(soldier.level);
    event.add_faces(face);
    event.add_gained(face > soldier.level);
    if (face > soldier.level) risen.push_back(number);
  }
  return risen;
}

void RollWhatIsOwed(Step& step, const pb::ArmyOrder& command) {
  ChangeArmy(step, command.army());
  const Veterans veterans = OwedExperience(step.Change(command.army()));
  if (veterans.soldiers.empty() || !step.version().has_own_clocks()) {
    Refuse(fmt::format("Nobody in {} is owed a roll for experience.", step.NameOf(command.army())),
           "It is earned in a significant battle, and rolled at the end of that or of the game "
           "session.");
  }
  CheckNotFighting(step, veterans.army, veterans.soldiers, "roll for experience");
  RollExperience(step, std::array{veterans});
}

}  // namespace

constexpr CommandKind<pb::ArmyOrder> kRollExperienceCommand{RollWhatIsOwed, "army"};

int DesertionLevel(const Leadership& leadership) { return (leadership.general_level + 1) / 2; }

Score DesertionMorale(const Leadership& leadership, const HouseRules& rules) {
  const bool led = rules.desertion_is_led && leadership.general_lives;
  return ArmyMorale(leadership, led ? Leader::kGeneral : Leader::kNobody, 0, rules);
}

std::vector<uint32_t> CheckDesertion(Step& step, Id army, std::span<const uint32_t> risen) {
  const auto& state = step.Change<Army>(army);
  const Leadership leadership = ReadLeadership(step, state);
  const Score morale = DesertionMorale(leadership, step.rules());
  std::vector<uint32_t> deserters;
  for (const uint32_t number : risen) {
    const Soldier& soldier = state.soldiers.at(number);
    if (soldier.level + 1 < DesertionLevel(leadership)) continue;
    pb::MoraleRoll& check = *step.Emit(army).mutable_morale();
    check.set_cause(pb::MoraleRoll::DESERTION);
    check.set_basis(soldier.level + 1);
    check.set_who(number);
    if (!CheckMorale(morale, soldier.name, step.dice(), &check)) deserters.push_back(number);
  }
  return deserters;
}

Veterans OwedExperience(const Subject& army) {
  Veterans veterans{.army = army.id, .owed = true};
  for (const auto& [number, soldier] : army.As<Army>().soldiers) {
    if (soldier.owed_experience) veterans.soldiers.push_back(number);
  }
  return veterans;
}

void PayOwedExperience(Step& step, std::span<const Id> armies) {
  std::vector<Veterans> owed;
  for (const Id id : armies) {
    const Army& army = step.Latest(id).As<Army>();
    const std::vector<uint32_t>& soldiers =
        owed.emplace_back(OwedExperience(step.Latest(id))).soldiers;
    const auto is_free = [&](uint32_t number) { return army.soldiers.at(number).battle == kWorld; };
    if (!step.version().has_own_clocks()) {
      CheckNotFighting(step, id, soldiers, "roll for experience");
    } else if (!soldiers.empty() && std::ranges::all_of(soldiers, is_free)) {
      step.Then(id).mutable_armies()->mutable_roll_experience()->set_army(id);
    }
  }
  if (!step.version().has_own_clocks()) RollExperience(step, owed);
}

void RollExperience(Step& step, std::span<const Veterans> armies) {
  for (const Veterans& veterans : armies) step.Change(veterans.army);
  std::vector<std::vector<uint32_t>> risen;
  for (const Veterans& veterans : armies) risen.push_back(RollForLevels(step, veterans));
  for (size_t i = 0; i < armies.size(); ++i) CheckDesertion(step, armies[i].army, risen[i]);
}

}  // namespace muster
