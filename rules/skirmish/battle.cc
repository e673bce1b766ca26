#include "rules/skirmish/battle.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "proto/entry.pb.h"
#include "proto/failure.h"
#include "rules/text.h"

namespace muster {
namespace {

void FormLine(Group& group) {
  std::ranges::sort(group.living, [](const Fighter& a, const Fighter& b) {
    return std::tie(a.level, b.number) < std::tie(b.level, a.number);
  });
}

void Kill(Group& group, std::vector<uint32_t>& numbers) {
  std::ranges::sort(numbers);
  size_t depth = 0;
  for (size_t found = 0; found < numbers.size() && depth < group.living.size(); ++depth) {
    Fighter& fighter = group.InLine(depth);
    fighter.slain = std::ranges::binary_search(numbers, fighter.number);
    if (fighter.slain) ++found;
  }
  group.Bury(depth);
}

void Apply(Battle& battle, const pb::GroupArrived& arrived) {
  const pb::Force& force = arrived.force();
  Group& group = battle.groups.emplace_back();
  group.name = force.name();
  group.side = force.side();
  group.army = force.army();
  if (force.has_morale()) group.morale = force.morale();
  group.tactics = Tactics::From(force.tactics());
  group.commander = arrived.commander();
  group.strength = force.count();
  group.living.reserve(force.count());
  const bool band = force.army() == kWorld;
  for (int i = force.count() - 1; i >= 0; --i) {
    group.living.push_back(
        {.number = band ? i + 1 : arrived.numbers(i),
         .level = static_cast<int16_t>(band ? force.level() : arrived.levels(i))});
  }
  if (!band) FormLine(group);
}

void Apply(Group& group, const pb::GroupChange& change) {
  if (change.has_tactics()) group.tactics = Tactics::From(change.tactics());
  if (change.has_morale()) group.morale = change.morale();
  if (change.withdrawn()) group.posture = Group::Posture::kWithdrawn;
  if (!change.has_level()) return;
  for (Fighter& fighter : group.living) fighter.level = static_cast<int16_t>(change.level());
  FormLine(group);
}

void Apply(Battle& battle, const pb::Clashes& clashes) {
  std::vector<std::vector<uint32_t>> slain(clashes.parties_size());
  for (int row = 0; row < clashes.slain_size(); ++row) {
    if (clashes.slain(row)) slain.at(clashes.party(row)).push_back(clashes.numbers(row));
  }
  for (int party = 0; party < clashes.parties_size(); ++party) {
    Kill(battle.groups.at(clashes.parties(party).group()), slain[party]);
  }
}

}  // namespace

void Group::Bury(size_t depth) {
  const auto front = living.end() - static_cast<ptrdiff_t>(depth);
  living.erase(std::remove_if(front, living.end(), [](const Fighter& one) { return one.slain; }),
               living.end());
}

std::vector<GroupIndex> Battle::Side(uint32_t side) const {
  std::vector<GroupIndex> indexes;
  for (GroupIndex index = 0; index < groups.size(); ++index) {
    if (groups[index].side == side) indexes.push_back(index);
  }
  return indexes;
}

std::vector<GroupIndex> Battle::GroupOrder() const {
  std::vector<GroupIndex> order = Side(0);
  std::ranges::copy(Side(1), std::back_inserter(order));
  return order;
}

int Battle::Standing(uint32_t side) const {
  int count = 0;
  for (const Group& group : groups) count += group.side == side ? group.standing() : 0;
  return count;
}

int Battle::Dead(uint32_t side) const {
  int count = 0;
  for (const Group& group : groups) count += group.side == side ? group.dead() : 0;
  return count;
}

std::optional<uint32_t> Battle::LastStanding() const {
  if ((Standing(0) == 0) == (Standing(1) == 0)) return std::nullopt;
  return Standing(0) > 0 ? 0 : 1;
}

std::vector<Id> Battle::Armies() const {
  std::vector<Id> armies;
  for (const GroupIndex index : GroupOrder()) {
    const Id army = groups[index].army;
    if (army != kWorld && std::ranges::count(armies, army) == 0) armies.push_back(army);
  }
  return armies;
}

GroupIndex Battle::GroupNamed(std::string_view name) const {
  const std::string folded = Fold(name);
  std::vector<std::string> names;
  for (const Group& group : groups) {
    if (Fold(group.name) == folded) return names.size();
    names.push_back(group.name);
  }
  Refuse(fmt::format("No group in this battle is called \"{}\".", Shorten(name)),
         fmt::format("{}It has {}.", Suggestion(name, names), Shorten(Listed(names), 300)));
}

void Apply(Battle& battle, const pb::Event& event) {
  switch (event.kind_case()) {
    case pb::Event::kArrived: return Apply(battle, event.arrived());
    case pb::Event::kGroup: return Apply(battle.groups.at(event.group().group()), event.group());
    case pb::Event::kClashes: return Apply(battle, event.clashes());
    case pb::Event::kRound: battle.round = event.round().round(); return;
    case pb::Event::kBattle:
      if (event.battle().has_front()) battle.front = event.battle().front();
      if (event.battle().has_no_room()) battle.no_room = event.battle().no_room();
      return;
    case pb::Event::kMorale:
      if (!event.morale().held()) {
        battle.groups.at(event.morale().who()).posture = Group::Posture::kFled;
      }
      return;
    case pb::Event::kSlain: {
      std::vector<uint32_t> numbers(event.slain().fighters().begin(),
                                    event.slain().fighters().end());
      return Kill(battle.groups.at(event.slain().group()), numbers);
    }
    case pb::Event::kBattleEnded:
      if (event.battle_ended().has_winner()) battle.winner = event.battle_ended().winner();
      return;
    default: return;
  }
}

}  // namespace muster
