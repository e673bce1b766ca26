#include "rules/skirmish/deploying.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "proto/failure.h"
#include "rules/armies/orders.h"
#include "rules/kinds.h"
#include "rules/skirmish/fighting.h"
#include "rules/text.h"

namespace muster {
namespace {

// Gives a target its group's own spelling, and refuses one that is not a foe.
void AimAt(pb::Tactics& tactics, uint32_t side, const Battle& battle) {
  if (tactics.target().empty()) return;
  const Group& target = battle.groups[battle.GroupNamed(tactics.target())];
  if (target.side == side) {
    Refuse(fmt::format("A target must be a foe, and {} is on the same side.", target.name),
           "Name a group of the other side.");
  }
  tactics.set_target(target.name);
}

// Turns forces into arrivals, on a copy of the battle that grows as they come.
class Deployment {
 public:
  Deployment(Step& step, Id id, Battle battle) : step_(step), id_(id), battle_(std::move(battle)) {
    for (const Group& group : battle_.groups) {
      names_.insert(Fold(group.name));
      fighters_ += group.strength;
    }
  }

  void Add(const pb::Force& force) {
    InRange(force.side(), 0, 1, "A side");
    if (force.army() != kWorld) return AddArmy(force);
    CheckName(force.name());
    pb::GroupArrived band;
    *band.mutable_force() = force;
    Arrive(std::move(band));
  }

  Battle Finish() && {
    if (battle_.Side(0).empty() || battle_.Side(1).empty()) {
      Refuse("A battle needs two sides.",
             "Give an army or an ally for our side, and a foe for the other.", Code::kRule,
             battle_.Side(0).empty() ? "army" : "foe");
    }
    auto group = battle_.groups.end() - std::ssize(arrived_);
    for (pb::Force* force : arrived_) {
      AimAt(*force->mutable_tactics(), force->side(), battle_);
      (group++)->tactics.target = force->tactics().target();
    }
    return std::move(battle_);
  }

 private:
  void AddArmy(const pb::Force& force) {
    const Army& army = ChangeArmy(step_, force.army());
    const std::string& name = step_.NameOf(force.army());
    if (std::ranges::any_of(battle_.groups, [&](const Group& group) {
          return group.army == force.army() && group.side != force.side();
        })) {
      Refuse(fmt::format("{} cannot be on both sides.", name), "Send it to one of them.");
    }
    if (Tactics::From(force.tactics()).Has(Tactic::kLed) &&
        !ReadLeadership(step_, army).general_lives) {
      Refuse(fmt::format("{} is dead, and cannot lead.", step_.NameOf(army.general)),
             "Send the army without them.", Code::kRule, "led");
    }
    std::map<uint32_t, std::vector<uint32_t>> groups;
    for (const auto& [number, soldier] : army.soldiers) {
      // Sending a whole army again brings up those of it who are not here yet.
      if (force.has_group() ? soldier.group != force.group() : soldier.battle == id_) continue;
      groups[soldier.group].push_back(number);
    }
    if (groups.empty()) {
      Refuse(fmt::format("{} has no soldiers to send.",
                         GroupName(step_.Change(force.army()), force.group())),
             {"Look at how the army stands.", Try("status", {{"name", name}})});
    }
    for (const auto& [group, members] : groups) AddGroup(force, army, group, members);
  }

  void AddGroup(const pb::Force& force, const Army& army, uint32_t group,
                const std::vector<uint32_t>& members) {
    const Subject& subject = step_.Change(force.army());
    const std::string& name = GroupName(subject, group);
    if (!sent_.emplace(force.army(), group).second) {
      Refuse(fmt::format("{} is sent twice.", name), "Name each army or group once.");
    }
    CheckNotTraining(step_, force.army(), members, "fight");
    CheckNotFighting(step_, force.army(), members, "join a battle");
    pb::GroupArrived arrived;
    *arrived.mutable_force() = force;
    arrived.mutable_force()->set_group(group);
    arrived.mutable_force()->set_count(static_cast<int>(members.size()));
    const bool taken = group != 0 && names_.contains(Fold(name));
    arrived.mutable_force()->set_name(taken ? subject.name + "/" + name : name);
    arrived.set_commander(army.groups[group].commander);
    for (const uint32_t number : members) {
      arrived.add_numbers(number);
      arrived.add_levels(army.soldiers.at(number).level);
    }
    pb::Deployed& deployed = *step_.Emit(force.army()).mutable_deployed();
    deployed.set_battle(id_);
    *deployed.mutable_soldiers() = arrived.numbers();
    Arrive(std::move(arrived));
  }

  void Arrive(pb::GroupArrived arrived) {
    pb::Force& force = *arrived.mutable_force();
    fighters_ =
        InRange(int64_t{fighters_} + force.count(), 1, kMaxFighters, "The fighters in a battle");
    // A second band of Orcs is Orcs 2.
    const std::string name = force.name();
    for (int copy = 2; !names_.insert(Fold(force.name())).second; ++copy) {
      force.set_name(fmt::format("{} {}", name, copy));
    }
    pb::Event& event = step_.Emit(id_);
    *event.mutable_arrived() = std::move(arrived);
    arrived_.push_back(event.mutable_arrived()->mutable_force());
    muster::AddGroup(battle_, event.arrived());
  }

  Step& step_;
  Id id_;
  Battle battle_;
  std::set<std::string> names_;
  int fighters_ = 0;
  std::set<std::pair<Id, uint32_t>> sent_;
  std::vector<pb::Force*> arrived_;
};

pb::GroupChange& EmitGroupChange(Step& step, Id id, GroupIndex index) {
  const Group& group = StandingGroup(step.ChangeOpen<Battle>(id), index);
  pb::GroupChange& change = *step.Emit(id).mutable_group();
  change.set_group(index);
  change.set_name(group.name);
  return change;
}

}  // namespace

Battle Reinforce(Step& step, Id id, Battle battle, const pb::Deploy& command) {
  if (command.has_ground()) {
    InRange(command.ground().front(), 0, kMaxFighters, "A front");
    *step.Emit(id).mutable_battle() = command.ground();
    SetGround(battle, command.ground());
  }
  Deployment deployment(step, id, std::move(battle));
  std::vector<pb::Force> forces(command.forces().begin(), command.forces().end());
  std::ranges::stable_sort(forces, {}, [](const pb::Force& force) {
    return std::pair(force.side(), force.army() == kWorld);
  });
  for (const pb::Force& force : forces) deployment.Add(force);
  return std::move(deployment).Finish();
}

namespace {

// Starts a battle, or reinforces one.
void Deploy(Step& step, const pb::Deploy& command) {
  const bool is_new = command.battle() == kWorld;
  const Id id = is_new ? step.Create(pb::Created::BATTLE, command.name()) : command.battle();
  BringLeaders(step, id,
               Reinforce(step, id, is_new ? Battle{} : step.ChangeOpen<Battle>(id), command));
}

void OrderGroups(Step& step, const pb::OrderGroups& command) {
  Battle battle = step.ChangeOpen<Battle>(command.battle());
  for (const pb::GroupChange& order : command.changes()) {
    pb::Tactics& tactics =
        *EmitGroupChange(step, command.battle(), order.group()).mutable_tactics();
    tactics = order.tactics();
    AimAt(tactics, battle.groups[order.group()].side, battle);
    battle.groups[order.group()].tactics = Tactics::From(tactics);
  }
  BringLeaders(step, command.battle(), battle);
}

void Withdraw(Step& step, const pb::GroupOrder& command) {
  for (const GroupIndex index : command.groups()) {
    EmitGroupChange(step, command.battle(), index).set_withdrawn(true);
  }
}

}  // namespace

constexpr CommandKind<pb::Deploy> kDeployCommand{Deploy, "battle"};
constexpr CommandKind<pb::OrderGroups> kOrderCommand{OrderGroups, "battle"};
constexpr CommandKind<pb::GroupOrder> kWithdrawCommand{Withdraw, "battle"};

}  // namespace muster
