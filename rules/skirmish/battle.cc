#include "rules/skirmish/battle.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "proto/failure.h"
#include "rules/kinds.h"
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

void ChangeGroup(Battle& battle, const pb::GroupChange& change) {
  Group& group = battle.groups.at(change.group());
  if (change.has_tactics()) group.tactics = Tactics::From(change.tactics());
  if (change.has_morale()) group.morale = change.morale();
  if (change.withdrawn()) group.posture = Group::Posture::kWithdrawn;
  if (!change.has_level()) return;
  for (Fighter& fighter : group.living) fighter.level = static_cast<int16_t>(change.level());
  FormLine(group);
}

void BuryFallen(Battle& battle, const pb::Clashes& clashes) {
  std::vector<std::vector<uint32_t>> slain(clashes.parties_size());
  for (int row = 0; row < clashes.slain_size(); ++row) {
    if (clashes.slain(row)) slain.at(clashes.party(row)).push_back(clashes.numbers(row));
  }
  for (int party = 0; party < clashes.parties_size(); ++party) {
    Kill(battle.groups.at(clashes.parties(party).group()), slain[party]);
  }
}

void Slay(Battle& battle, const pb::Slain& slain) {
  std::vector<uint32_t> numbers(slain.fighters().begin(), slain.fighters().end());
  Kill(battle.groups.at(slain.group()), numbers);
}

void BeginRound(Battle& battle, const pb::BattleRound& round) { battle.round = round.round(); }

void NoteLeader(Battle& battle, const pb::LedInSession& led) {
  battle.led_in[led.army()] = led.session();
}

void NoteWinner(Battle& battle, const pb::BattleEnded& ended) {
  if (ended.has_winner()) battle.winner = ended.winner();
}

int CountClashes(const pb::Clashes& clashes) { return clashes.sizes_size() / 2; }

void ListClashes(const pb::Clashes& clashes, DiceList& dice) {
  dice.dice.reserve(2 * static_cast<size_t>(clashes.faces_size()));
  int row = 0;
  for (int half = 0; half < clashes.sizes_size(); dice.roll += half++ % 2) {
    for (int fighter = 0; fighter < clashes.sizes(half); ++fighter, ++row) {
      dice.owner = clashes.parties(static_cast<int>(clashes.party(row))).army();
      dice.Add(4, clashes.faces(row));
    }
  }
}

bool ClashesFit(const pb::Clashes& clashes) {
  const int rows = clashes.faces_size();
  return clashes.sizes_size() > 0 && clashes.sizes_size() % 2 == 0 &&
         clashes.totals_size() == clashes.sizes_size() && AllWithin(clashes.sizes(), 1, rows) &&
         std::accumulate(clashes.sizes().begin(), clashes.sizes().end(), int64_t{0}) == rows &&
         clashes.party_size() == rows && clashes.numbers_size() == rows &&
         clashes.levels_size() == rows && clashes.slain_size() == rows &&
         AllWithin(clashes.party(), 0, clashes.parties_size() - 1) &&
         AllWithin(clashes.faces(), 1, 4);
}

bool GroupFits(const pb::GroupArrived& arrived) {
  const pb::Force& force = arrived.force();
  const int rows = force.army() == kWorld ? 0 : force.count();
  return force.side() <= 1 && force.count() >= 1 && force.count() <= kMaxFighters &&
         arrived.numbers_size() == rows && arrived.levels_size() == rows;
}

bool StandingFits(const pb::Standing& standing) { return standing.sides_size() == 2; }

}  // namespace

void AddGroup(Battle& battle, const pb::GroupArrived& arrived) {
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

void SetGround(Battle& battle, const pb::BattleChange& change) {
  if (change.has_front()) battle.front = change.front();
  if (change.has_no_room()) battle.no_room = change.no_room();
}

constexpr EventKind<pb::BattleChange> kBattleEvent{kBy<SetGround>, kNoDice};
constexpr EventKind<pb::GroupArrived> kArrivedEvent{kBy<AddGroup>, kNoDice, GroupFits};
constexpr EventKind<pb::GroupChange> kGroupEvent{kBy<ChangeGroup>, kNoDice};
constexpr EventKind<pb::LedInSession> kLedInSessionEvent{kBy<NoteLeader>, kNoDice};
constexpr EventKind<pb::BattleRound> kRoundEvent{kBy<BeginRound>, kNoDice};
constexpr EventKind<pb::Clashes> kClashesEvent{
    kBy<BuryFallen>, {CountClashes, ListClashes}, ClashesFit};
constexpr EventKind<pb::Slain> kSlainEvent{kBy<Slay>, kNoDice};
constexpr EventKind<pb::Standing> kStandingEvent{kNoChange, kNoDice, StandingFits};
constexpr EventKind<pb::BattleEnded> kBattleEndedEvent{kBy<NoteWinner>, kNoDice};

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
         fmt::format("{}It has {}.", Suggestion(name, names), Shorten(Listed(names), 300)),
         Code::kUnknown, "group");
}

}  // namespace muster
