#include "rules/armies/experience.h"

#include "rules/armies/orders.h"

namespace muster {
namespace {

// Returns those who gained a level.
std::vector<uint32_t> RollForLevels(Step& step, const Veterans& veterans) {
  std::vector<uint32_t> risen;
  if (veterans.soldiers.empty()) return risen;
  const auto& army = step.Use<Army>(veterans.army);
  Dice& dice = step.dice();
  pb::Experience& event = *step.Emit(veterans.army).mutable_experience();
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

}  // namespace

int DesertionLevel(const Leadership& leadership) { return (leadership.general_level + 1) / 2; }

Score DesertionMorale(const Leadership& leadership, const HouseRules& rules) {
  const bool led = rules.desertion_is_led && leadership.general_lives;
  return ArmyMorale(leadership, led ? Leader::kGeneral : Leader::kNobody, 0, rules);
}

std::vector<uint32_t> CheckDesertion(Step& step, Id army, std::span<const uint32_t> risen) {
  const auto& state = step.Use<Army>(army);
  const Leadership leadership = UseLeadership(step, state);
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

void RollExperience(Step& step, std::span<const Veterans> armies) {
  for (const Veterans& veterans : armies) step.Use(veterans.army);
  std::vector<std::vector<uint32_t>> risen;
  for (const Veterans& veterans : armies) risen.push_back(RollForLevels(step, veterans));
  for (size_t i = 0; i < armies.size(); ++i) CheckDesertion(step, armies[i].army, risen[i]);
}

}  // namespace muster
