#include "rules/armies/groups.h"

#include <fmt/core.h>

#include <algorithm>

#include "proto/failure.h"
#include "rules/armies/orders.h"
#include "rules/armies/training.h"
#include "rules/kinds.h"
#include "rules/text.h"

namespace muster {
namespace {

void CheckCommandSize(const std::string& group, int troops) {
  if (troops <= kMaxCommanded) return;
  Refuse(fmt::format("A commander can lead at most {} soldiers, and {} would have {}.",
                     kMaxCommanded, group, troops),
         {"Put the others in a group of their own.", Try("group form")}, Code::kLimit);
}

void CheckOutranks(const std::string& name, int level, const Troops& troops) {
  if (CommandHolds(level, troops.count, troops.best_level)) return;
  Refuse(fmt::format("A commander must outrank the whole group by a level. {} is level {}, and the "
                     "group's best is level {}.",
                     name, level, troops.best_level),
         {fmt::format("Hire a commander of level {} or more, or train one.", troops.best_level + 1),
          Try("train", {{"commander", ""}})});
}

// The other half of each level above the group's best that was bought at a troop's price.
Amount AppointmentPrice(const Soldier& soldier, const Troops& troops, const HouseRules& rules) {
  Amount price;
  for (int level = troops.best_level + 1; level <= soldier.level; ++level) {
    if (soldier.troop_levels.test(level)) price += LevelPrice(level, /*commander=*/false, rules);
  }
  return price;
}

void Hire(Step& step, const pb::Appoint& command, uint32_t number) {
  pb::Joined& joined = *step.Emit(command.army()).mutable_joined();
  joined.set_group(command.group());
  joined.mutable_soldiers()->add_numbers(number);
  joined.mutable_soldiers()->add_names(command.hireling());
  joined.mutable_soldiers()->add_levels(command.level());
}

}  // namespace

Troops TroopsOf(const Army& army, uint32_t group, uint32_t commander) {
  Troops troops;
  for (const auto& [number, soldier] : army.soldiers) {
    if (soldier.group != group || number == commander || IsHireling(number)) continue;
    ++troops.count;
    troops.best_level = std::max(troops.best_level, soldier.level);
  }
  return troops;
}

namespace {

// Moves soldiers into the named group, which is made if it is new.
void FormGroup(Step& step, const pb::SoldierOrder& command) {
  const Army& army = ChangeArmy(step, command.army());
  const Subject& subject = step.Change(command.army());
  CheckName(command.name());
  CheckNotFighting(step, command.army(), Numbers(command.soldiers()), "change groups");
  pb::Grouped grouped;
  grouped.set_group(FindGroup(subject, command.name()).value_or(army.groups.size()));
  const bool is_new = grouped.group() == army.groups.size();
  grouped.set_name(is_new ? command.name() : GroupName(subject, grouped.group()));
  for (const uint32_t number : command.soldiers()) {
    if (IsHireling(number)) {
      Refuse("A hired commander stays with their group.", "Move only numbered soldiers.");
    }
    if (army.soldiers.at(number).group != grouped.group()) grouped.add_soldiers(number);
  }
  if (grouped.soldiers().empty()) {
    Refuse(fmt::format("They are all in {} already.", grouped.name()), "Name other soldiers.");
  }
  if (const uint32_t commander = is_new ? 0 : army.groups[grouped.group()].commander;
      commander != 0) {
    CheckCommandSize(grouped.name(),
                     TroopsOf(army, grouped.group(), commander).count + grouped.soldiers_size());
  }
  *step.Emit(command.army()).mutable_grouped() = std::move(grouped);
}

void Appoint(Step& step, const pb::Appoint& command) {
  const Army& army = ChangeArmy(step, command.army());
  const Subject& subject = step.Change(command.army());
  const std::string& group = GroupName(subject, command.group());
  CheckNotFighting(step, command.army(), army.Members(command.group()), "change commanders");
  const Troops troops = TroopsOf(army, command.group(), command.soldier());
  const bool hires = !command.hireling().empty();
  if (hires || command.soldier() != 0) CheckCommandSize(group, troops.count);

  pb::Appointed appointed;
  appointed.set_group(command.group());
  appointed.set_group_name(group);
  appointed.set_paid_above(troops.best_level);
  Amount price;
  if (hires) {
    CheckName(command.hireling());
    CheckOutranks(command.hireling(), InRange(command.level(), 1, kMaxLevel, "A level"), troops);
    appointed.set_soldier(kFirstHireling + army.hired);
    appointed.set_name(command.hireling());
    Hire(step, command, appointed.soldier());
  } else if (command.soldier() != 0) {
    CheckNotFighting(step, command.army(), std::array{command.soldier()}, "take a command");
    const Soldier& soldier = SoldierOf(subject, command.soldier());
    CheckOutranks(SoldierLabel(soldier.name, command.soldier()), soldier.level, troops);
    appointed.set_soldier(command.soldier());
    appointed.set_name(soldier.name);
    price = AppointmentPrice(soldier, troops, step.rules());
  }
  // A hireling has no place in the ranks to step down to.
  const uint32_t former = army.groups.at(command.group()).commander;
  if (IsHireling(former) && former != appointed.soldier()) {
    EmitLeft(step, command.army(), std::array{former}, pb::Left::DISMISSED);
  }
  *step.Emit(command.army()).mutable_appointed() = std::move(appointed);
  step.Move(kMoney, army.general, kWorld, price);
}

void NameSoldier(Step& step, const pb::SoldierOrder& command) {
  ChangeArmy(step, command.army());
  CheckName(command.name());
  for (const uint32_t number : command.soldiers()) {
    SoldierOf(step.Change(command.army()), number);
    pb::SoldierChange& change = *step.Emit(command.army()).mutable_soldier();
    change.set_soldier(number);
    change.set_name(command.name());
  }
}

void Dismiss(Step& step, const pb::SoldierOrder& command) {
  ChangeArmy(step, command.army());
  CheckNotFighting(step, command.army(), Numbers(command.soldiers()), "be dismissed");
  EmitLeft(step, command.army(), Numbers(command.soldiers()), pb::Left::DISMISSED);
}

}  // namespace

constexpr CommandKind<pb::SoldierOrder> kFormGroupCommand{FormGroup, "army"};
constexpr CommandKind<pb::Appoint> kAppointCommand{Appoint, "army"};
constexpr CommandKind<pb::SoldierOrder> kNameSoldierCommand{NameSoldier, "army"};
constexpr CommandKind<pb::SoldierOrder> kDismissCommand{Dismiss, "army"};

}  // namespace muster
