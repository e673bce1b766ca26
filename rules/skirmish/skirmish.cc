#include "rules/skirmish/skirmish.h"

#include <algorithm>

#include "rules/armies/groups.h"

namespace muster {
namespace {

constexpr int kQuarters = 4;

int QuartersLost(const Group& group) {
  return std::min(kQuarters - 1, kQuarters * group.dead() / group.strength);
}

std::vector<GroupIndex> StandingGroups(const Battle& battle, uint32_t side, const auto& chosen) {
  std::vector<GroupIndex> indexes;
  for (GroupIndex index = 0; index < battle.groups.size(); ++index) {
    const Group& group = battle.groups[index];
    if (group.side == side && group.standing() > 0 && chosen(group)) indexes.push_back(index);
  }
  return indexes;
}

bool AnyGroup(const Group& /*group*/) { return true; }
bool InFront(const Group& group) { return !group.Has(Tactic::kReserve); }

// A side that has only reserves standing commits them at the start of a full round.
bool HoldsReserves(const Battle& battle, uint32_t side) {
  return !StandingGroups(battle, side, InFront).empty();
}

Lines VolleyLines(const Battle& battle, uint32_t side, bool volley_only) {
  const bool held = HoldsReserves(battle, side);
  const auto shoots = [&](const Group& group) {
    return group.Has(Tactic::kRanged) && (volley_only || (held && !InFront(group)));
  };
  return {StandingGroups(battle, side, shoots), StandingGroups(battle, 1 - side, AnyGroup)};
}

// Keeps those without poles from closing with a line that all have them.
Lines FacePoles(const Battle& battle, Lines lines) {
  const auto lacks_poles = [&](GroupIndex index) {
    return !battle.groups[index].Has(Tactic::kPoles);
  };
  const std::array all_poles = {std::ranges::none_of(lines[0], lacks_poles),
                                std::ranges::none_of(lines[1], lacks_poles)};
  if (all_poles[0]) std::erase_if(lines[1], lacks_poles);
  if (all_poles[1]) std::erase_if(lines[0], lacks_poles);
  return lines;
}

bool Meet(const Lines& lines) { return !lines[0].empty() && !lines[1].empty(); }

bool CommanderLeads(const Group& group) {
  // Only the first in line can outrank all the others.
  if (group.commander == 0 || group.alive() == 0 || group.InLine(0).number != group.commander) {
    return false;
  }
  return CommandHolds(group.InLine(0).level, group.alive() - 1,
                      group.alive() > 1 ? group.InLine(1).level : 0);
}

}  // namespace

std::optional<Score> MoraleOf(const Field& field, GroupIndex index, const HouseRules& rules) {
  const Group& group = field.battle.groups[index];
  const Leadership& leadership = field.leadership[index];
  Leader leader = CommanderLeads(group) ? Leader::kCommander : Leader::kNobody;
  if (group.Has(Tactic::kLed) && leadership.general_lives) leader = Leader::kGeneral;
  if (group.army != kWorld) {
    return ArmyMorale(leadership, leader, group.tactics.morale_bonus, rules);
  }
  if (!group.morale) return std::nullopt;
  return BandMorale(*group.morale, leader, group.tactics.morale_bonus);
}

std::optional<int> DeathsUntilCheck(const Group& group) {
  const int quarter = QuartersLost(group) + 1;
  const int dead = ((quarter * group.strength) + kQuarters - 1) / kQuarters;
  if (group.fearless() || group.standing() == 0 || dead >= group.strength) return std::nullopt;
  return dead - group.dead();
}

std::optional<StandOff> FindStandOff(const Battle& battle, bool volley_only) {
  if (battle.Decided()) return StandOff::kDecided;
  if (Meet(VolleyLines(battle, 0, volley_only)) || Meet(VolleyLines(battle, 1, volley_only))) {
    return {};
  }
  if (volley_only) return StandOff::kNoShooters;
  const auto line = [&](uint32_t side) {
    return StandingGroups(battle, side, HoldsReserves(battle, side) ? InFront : AnyGroup);
  };
  if (Meet(FacePoles(battle, {line(0), line(1)}))) return {};
  return StandOff::kPoles;
}

void FightOut(const Battle& start, const std::function<const Battle&()>& round) {
  const auto dead = [](const Battle& battle) { return battle.Dead(0) + battle.Dead(1); };
  int dead_before = dead(start);
  for (int bloodless = 0; bloodless < kBloodlessRounds;) {
    const Battle& battle = round();
    if (FindStandOff(battle, /*volley_only=*/false)) return;
    bloodless = dead(battle) == dead_before ? bloodless + 1 : 0;
    dead_before = dead(battle);
  }
}

void Skirmish::Round(bool volley_only) {
  Begin();
  ++battle_.round;
  if (record_) {
    pb::BattleRound& round = *record_().mutable_round();
    round.set_round(battle_.round);
    round.set_volley(volley_only);
  }
  if (!volley_only) CommitReserves();
  Engage(std::array{VolleyLines(battle_, 0, volley_only), VolleyLines(battle_, 1, volley_only)},
         /*volley=*/true);
  if (!volley_only) {
    const Lines lines = {StandingGroups(battle_, 0, InFront), StandingGroups(battle_, 1, InFront)};
    Engage(std::array<Lines, 1>{FacePoles(battle_, lines)}, /*volley=*/false);
  }
  CheckLosses();
  Rout();
}

void Skirmish::Scare(std::span<const GroupIndex> groups, const std::string& reason) {
  Begin();
  for (const GroupIndex index : groups) Check(index, pb::MoraleRoll::SCARE, 0, reason);
  Rout();
}

void Skirmish::Kill(GroupIndex group, std::span<const uint32_t> places) {
  Begin();
  for (const uint32_t place : places) {
    Fighter& victim = battle_.groups[group].InLine(place);
    victim.slain = true;
    deaths_.push_back({.victim = {group, victim.number}, .killer = std::nullopt});
  }
  BuryUnrolled(group, /*ridden_down=*/false);
  CheckLosses();
  Rout();
}

void Skirmish::Begin() {
  flights_.clear();
  deaths_.clear();
  quarters_before_.clear();
  for (const Group& group : battle_.groups) quarters_before_.push_back(QuartersLost(group));
}

void Skirmish::CommitReserves() {
  for (const uint32_t side : {0, 1}) {
    if (HoldsReserves(battle_, side)) continue;
    for (const GroupIndex index : StandingGroups(battle_, side, AnyGroup)) {
      Group& group = battle_.groups[index];
      group.tactics.Set(Tactic::kReserve, false);
      if (!record_) continue;
      pb::GroupChange& change = *record_().mutable_group();
      change.set_group(index);
      change.set_name(group.name);
      *change.mutable_tactics() = group.tactics.Stored();
    }
  }
}

// Deaths count only once all of `lines` have been rolled.
void Skirmish::Engage(std::span<const Lines> lines, bool volley) {
  std::vector<uint32_t> depths;
  for (const Lines& facing : lines) {
    if (!Meet(facing)) continue;
    const Engagement engagement = Pair(battle_, facing, volley, rules_);
    RollClashes(battle_, engagement, rules_, dice_, deaths_,
                record_ ? record_().mutable_clashes() : nullptr);
    depths.resize(engagement.taken.size());
    std::ranges::transform(depths, engagement.taken, depths.begin(), std::ranges::max);
  }
  for (size_t index = 0; index < depths.size(); ++index) battle_.groups[index].Bury(depths[index]);
}

void Skirmish::CheckLosses() {
  if (battle_.Decided()) return;
  for (const uint32_t side : {0, 1}) {
    for (const GroupIndex index : StandingGroups(battle_, side, AnyGroup)) {
      const int lost = QuartersLost(battle_.groups[index]);
      for (int quarter = quarters_before_[index] + 1; quarter <= lost; ++quarter) {
        if (!Check(index, pb::MoraleRoll::LOSSES, quarter, "")) break;
      }
    }
  }
}

bool Skirmish::Check(GroupIndex index, pb::MoraleRoll::Cause cause, int basis,
                     const std::string& detail) {
  const std::optional<Score> morale = MoraleOf(field_, index, rules_);
  if (!morale) return true;
  pb::MoraleRoll* roll = record_ ? record_().mutable_morale() : nullptr;
  if (roll != nullptr) {
    roll->set_cause(cause);
    roll->set_basis(basis);
    roll->set_detail(detail);
    roll->set_who(index);
    roll->set_army(battle_.groups[index].army);
  }
  Group& group = battle_.groups[index];
  if (CheckMorale(*morale, group.name, dice_, roll)) return true;
  group.posture = Group::Posture::kFled;
  flights_.push_back(index);
  return false;
}

void Skirmish::Rout() {
  const auto in_sight = [](const Group& group) { return !group.Has(Tactic::kOutOfSight); };
  // Each new flight joins the end of this queue.
  for (size_t next = 0; next < flights_.size();) {
    const Group& runners = battle_.groups[flights_[next++]];
    if (!in_sight(runners)) continue;
    for (const GroupIndex index : StandingGroups(battle_, runners.side, in_sight)) {
      Check(index, pb::MoraleRoll::FLIGHT, 0, runners.name);
    }
  }
  Pursue(0);
  Pursue(1);
  if (!record_) return;
  pb::Standing& standing = *record_().mutable_standing();
  standing.add_sides(battle_.Standing(0));
  standing.add_sides(battle_.Standing(1));
}

void Skirmish::Pursue(uint32_t side) {
  std::vector<GroupIndex> fled = flights_;
  std::erase_if(fled, [&](GroupIndex index) {
    return battle_.groups[index].side == side || battle_.groups[index].Has(Tactic::kUncatchable);
  });
  if (fled.empty()) return;
  const std::vector<GroupIndex> mounted = StandingGroups(battle_, side, [](const Group& group) {
    return group.Has(Tactic::kMounted) && !group.Has(Tactic::kMerciful);
  });
  if (mounted.empty()) return;
  std::vector<Placed> runners = InLineOrder(battle_, fled);
  for (const Placed& rider : InLineOrder(battle_, mounted)) {
    if (runners.empty()) break;
    const Placed caught = runners.back();
    runners.pop_back();
    Fighter& victim = battle_.groups[caught.group].InLine(caught.place);
    victim.slain = true;
    const Death::Who killer{rider.group, battle_.groups[rider.group].InLine(rider.place).number};
    deaths_.push_back({.victim = {caught.group, victim.number}, .killer = killer});
  }
  for (const GroupIndex index : fled) BuryUnrolled(index, /*ridden_down=*/true);
}

void Skirmish::BuryUnrolled(GroupIndex index, bool ridden_down) {
  Group& group = battle_.groups[index];
  if (record_ && std::ranges::any_of(group.living, &Fighter::slain)) {
    pb::Slain& slain = *record_().mutable_slain();
    slain.set_group(index);
    slain.set_name(group.name);
    slain.set_ridden_down(ridden_down);
    for (const Fighter& fighter : group.living) {
      if (fighter.slain) slain.add_fighters(fighter.number);
    }
  }
  group.Bury(group.living.size());
}

}  // namespace muster
