#include "rules/skirmish/fighting.h"

#include <fmt/core.h>

#include <algorithm>

#include "proto/failure.h"
#include "rules/armies/orders.h"
#include "rules/kinds.h"
#include "rules/text.h"

namespace muster {
namespace {

void RecordInArmy(Step& step, const Battle& battle, Id army, const std::vector<Death>& deaths) {
  std::vector<uint32_t> killers;
  std::vector<uint32_t> fallen;
  for (const Death& death : deaths) {
    if (death.killer && battle.groups[death.killer->group].army == army) {
      killers.push_back(death.killer->number);
    }
    if (battle.groups[death.victim.group].army == army) fallen.push_back(death.victim.number);
  }
  std::ranges::sort(fallen);
  // Kills come first, since a killer may be among the fallen.
  if (!killers.empty()) {
    step.Emit(army).mutable_kills()->mutable_soldiers()->Add(killers.begin(), killers.end());
  }
  step.Move(kKills, kWorld, army, Amount::Whole(std::ssize(killers)));
  EmitLeft(step, army, fallen, pb::Left::KILLED);
}

void Play(Step& step, Id id, const std::function<void(Skirmish&)>& play) {
  const auto& battle = step.ChangeOpen<Battle>(id);
  for (const Id army : battle.Armies()) step.Change(army);
  BringLeaders(step, id, battle);
  Field field = FieldOf(battle, [&](Id other) -> auto& { return step.Read(other); });
  Skirmish skirmish(field, step.rules(), step.dice(), [&]() -> auto& { return step.Emit(id); });
  play(skirmish);
  for (const Id army : field.battle.Armies()) {
    RecordInArmy(step, field.battle, army, skirmish.deaths());
  }
}

// The places in line of those named, or else of the last in line.
std::vector<uint32_t> PlacesOfVictims(const Group& group, const pb::GroupOrder& command) {
  const bool named = !command.fighters().empty();
  const int count = InRange(named ? command.fighters_size() : command.count(), 1, group.alive(),
                            fmt::format("The number to die in {}", group.name));
  std::vector<uint32_t> places;
  for (int place = 0; place < group.alive(); ++place) {
    if (named ? std::ranges::binary_search(command.fighters(), group.InLine(place).number)
              : place >= group.alive() - count) {
      places.push_back(place);
    }
  }
  if (std::ssize(places) != count) {
    Refuse(fmt::format("Not all of those are standing in {}.", group.name),
           "Name living fighters of that group, or give a count to take the last in line.",
           Code::kUnknown, "soldiers");
  }
  return places;
}

}  // namespace

const Group& StandingGroup(const Battle& battle, GroupIndex index) {
  const Group& group = battle.groups.at(index);
  if (group.standing() == 0) {
    Refuse(fmt::format("{} has nobody standing.", group.name),
           "Name a group that is still on the field.");
  }
  return group;
}

void BringLeaders(Step& step, Id id, const Battle& battle) {
  if (!step.version().has_own_clocks()) return;
  std::map<Id, Id> led_in = battle.led_in;
  for (const Group& group : battle.groups) {
    if (group.army == kWorld || group.standing() == 0 || !group.Has(Tactic::kLed)) continue;
    const Id session = step.Change<Character>(step.Change<Army>(group.army).general).session;
    if (session == kWorld || std::exchange(led_in[group.army], session) == session) continue;
    pb::LedInSession& led = *step.Emit(id).mutable_skirmish()->mutable_led_in_session();
    led.set_army(group.army);
    led.set_session(session);
  }
}

Field FieldOf(Battle battle, const std::function<const Subject&(Id)>& find) {
  Field field{.battle = std::move(battle), .leadership = {}};
  for (const Group& group : field.battle.groups) {
    field.leadership.emplace_back();
    if (group.army == kWorld) continue;
    const auto& army = find(group.army).As<Army>();
    field.leadership.back() = LeadershipOf(army, find(army.general).As<Character>());
  }
  return field;
}

void RefuseStandOff(StandOff cause) {
  switch (cause) {
    case StandOff::kDecided:
      Refuse("The fighting is over: a side has nobody standing.",
             {"End the battle, or bring reinforcements.", Try("battle end")});
    case StandOff::kNoShooters:
      Refuse("Nobody can shoot: no standing group has the tactic `ranged`.",
             {"Order a group to take it up, or close in for a round.", Try("battle round")});
    case StandOff::kPoles: break;
  }
  Refuse("It is a stand-off: one line all have poles, and foes without them will not close.",
         {"Change a group's tactics, shoot a volley, or end the battle.", Try("battle order")});
}

namespace {

void FightRound(Step& step, const pb::FightRound& command) {
  if (const auto cause =
          FindStandOff(step.ChangeOpen<Battle>(command.battle()), command.volley())) {
    RefuseStandOff(*cause);
  }
  Play(step, command.battle(), [&](Skirmish& skirmish) { skirmish.Round(command.volley()); });
}

void Scare(Step& step, const pb::GroupOrder& command) {
  CheckNote(command.reason());
  const auto& battle = step.ChangeOpen<Battle>(command.battle());
  for (const GroupIndex index : command.groups()) StandingGroup(battle, index);
  std::vector<GroupIndex> groups = battle.GroupOrder();
  std::erase_if(groups, [&](GroupIndex index) {
    return std::ranges::count(command.groups(), index) == 0 || battle.groups[index].fearless();
  });
  if (groups.empty()) Refuse("The fearless never check morale.", "Name a group that has a score.");
  Play(step, command.battle(),
       [&](Skirmish& skirmish) { skirmish.Scare(groups, command.reason()); });
}

void KillFighters(Step& step, const pb::GroupOrder& command) {
  InRange(command.groups_size(), 1, 1, "The number of groups");
  const GroupIndex index = command.groups(0);
  const std::vector<uint32_t> places =
      PlacesOfVictims(StandingGroup(step.ChangeOpen<Battle>(command.battle()), index), command);
  Play(step, command.battle(), [&](Skirmish& skirmish) { skirmish.Kill(index, places); });
}

}  // namespace

constexpr CommandKind<pb::FightRound> kRoundCommand{FightRound, "battle"};
constexpr CommandKind<pb::GroupOrder> kScareCommand{Scare, "battle"};
constexpr CommandKind<pb::GroupOrder> kKillCommand{KillFighters, "battle"};

}  // namespace muster
