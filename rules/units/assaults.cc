#include "rules/units/assaults.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "proto/failure.h"
#include "rules/kinds.h"
#include "rules/text.h"
#include "rules/units/unit_orders.h"

namespace muster {
namespace {

Enemies Thinned(const std::string& position, const Enemies& posted, const Enemies& leaving) {
  if (leaving - posted != Enemies{}) {
    Refuse(fmt::format("{} has {}, so {} cannot leave it.", position, posted.ToString(),
                       leaving.ToString()),
           "Name no more than are there.");
  }
  return posted - leaving;
}

std::vector<Troop> SendIn(Step& step, const pb::Engage& command) {
  InRange(command.units_size(), 1, kMaxLevel, "The number of units in an engagement");
  std::vector<Troop> troops;
  for (const Id id : command.units()) {
    const Unit& unit = ChangeLivingUnit(step, id);
    if (std::ranges::count(command.units(), id) > 1) {
      Refuse("A unit is named twice.", "Name each once.");
    }
    if (unit.assault != kWorld && unit.assault != command.assault()) {
      Refuse(
          fmt::format("{} is in another assault, {}.", step.NameOf(id), step.NameOf(unit.assault)),
          {"Close that one first.", Try("assault close", {{"assault", step.NameOf(unit.assault)}})},
          Code::kOccupied, "unit");
    }
    if (unit.assault == kWorld) step.Emit(id).mutable_unit()->set_assault(command.assault());
    troops.push_back({.tier = unit.tier, .ap = unit.ap});
  }
  return troops;
}

Outcome FightAsOrdered(const std::vector<Troop>& troops, int points, const HouseRules& rules,
                       const pb::Engage& command) {
  if (command.prevent() != pb::Engage::ASK) {
    return FightPortions(troops, points, rules, command.prevent());
  }
  int asked = 0;
  return FightPortions(troops, points, rules, [&](const Portion&, const Outcome&) {
    ++asked;
    return asked <= command.answers_size() && command.answers(asked - 1);
  });
}

void EmitPortions(Step& step, const pb::Engage& command, const Enemies& enemies,
                  const Outcome& outcome) {
  int paid = 0;
  for (const Portion& portion : outcome.portions) {
    const Id unit = command.units(static_cast<int>(portion.troop));
    const Enemies killed = enemies.KilledBy(paid + portion.points) - enemies.KilledBy(paid);
    paid += portion.points;
    pb::Portion& event = *step.Emit(unit).mutable_portion();
    event.set_tier(portion.tier);
    event.set_points(portion.points);
    *event.mutable_killed() = killed.Stored();
    event.set_tier_after(portion.tier_after);
    event.set_prevented(portion.prevented);
    step.Move(kKills, kWorld, unit,
              Amount::Whole(std::reduce(killed.counts.begin(), killed.counts.end())));
  }
}

}  // namespace

pb::Uncovered Uncover(const Position& position, std::span<const StrengthChange> secrets, Day date) {
  pb::Uncovered uncovered;
  uncovered.set_position(position.id);
  uncovered.set_name(position.name);
  *uncovered.mutable_believed() = position.apparent().Stored();
  uncovered.set_lost(position.believed &&
                     std::ranges::none_of(secrets, [&](const StrengthChange& secret) {
                       return secret.stamp.entry == position.sealed_in;
                     }));
  Enemies truth = uncovered.lost() ? position.apparent() : position.known;
  for (const auto& [stamp, change] : secrets) {
    if (change.position() != position.id || stamp.date > date ||
        std::ranges::count(position.uncovered, stamp.entry) > 0) {
      continue;
    }
    const Enemies enemies = Enemies::From(change.enemies());
    truth = change.thins() ? truth - enemies : truth + enemies;
    uncovered.add_secrets(stamp.entry);
  }
  *uncovered.mutable_truth() = truth.Stored();
  return uncovered;
}

namespace {

void OpenAssault(Step& step, const pb::OpenAssault& command) {
  const Id id = step.Create(pb::Created::ASSAULT, command.name());
  if (command.party() != kWorld) step.Read<Party>(command.party());
  step.Emit(id).mutable_assault_opened()->set_party(command.party());
}

void PostEnemies(Step& step, const pb::PostEnemies& command) {
  const auto& assault = step.ChangeOpen<Assault>(command.assault());
  const bool adds = command.change() == pb::PostEnemies::ADD;
  CheckName(command.position());
  Position position = adds && assault.FindPosition(command.position()) == nullptr
                          ? Position{.id = step.entry(), .name = command.position()}
                          : assault.PositionNamed(command.position());
  if (command.change() == pb::PostEnemies::SCOUT && !position.believed) {
    Refuse(fmt::format("Nothing at {} is hidden: it has {}.", position.name,
                       position.known.ToString()),
           "To change that, post more enemies there or thin them.");
  }
  if (command.believed() && !position.believed) {
    position.believed = position.known;
    position.sealed_in = step.entry() + 1;
  }
  const Enemies enemies = Enemies::From(command.enemies());
  Enemies& changed = position.believed ? *position.believed : position.known;
  if (command.change() == pb::PostEnemies::SCOUT) {
    changed = enemies;
  } else {
    changed = adds ? changed + enemies : Thinned(position.name, changed, enemies);
  }

  pb::Posted& posted = *step.Emit(command.assault()).mutable_posted();
  posted.set_position(position.id);
  posted.set_name(position.name);
  *posted.mutable_known() = position.known.Stored();
  if (position.believed) *posted.mutable_believed() = position.believed->Stored();
  posted.set_sealed_in(position.sealed_in);
}

// It is sealed, so it may rely on nothing and change nothing.
void KeepSecret(Step& step, const pb::SecretEnemies& command) {
  Enemies::From(command.enemies());
  step.Mention(command.assault());
  step.Emit(kWorld).mutable_noted();
}

// The position's secrets must have been revealed first. Any that were not are taken to be lost.
void Engage(Step& step, const pb::Engage& command) {
  const auto& assault = step.ChangeOpen<Assault>(command.assault());
  const Position& position = assault.positions.at(assault.IndexOf(command.position()));
  const std::vector<Troop> troops = SendIn(step, command);
  const pb::Uncovered uncovered = Uncover(position, step.Revealed(command.assault()), step.date());
  const Enemies enemies = Enemies::From(uncovered.truth());
  if (position.believed || !uncovered.secrets().empty()) {
    *step.Emit(command.assault()).mutable_uncovered() = uncovered;
  } else if (enemies.points() == 0) {
    Refuse(fmt::format("No enemies are left at {}.", position.name),
           "Engage another position, or close the assault.");
  }
  const Outcome outcome = FightAsOrdered(troops, enemies.points(), step.rules(), command);
  EmitPortions(step, command, enemies, outcome);

  pb::Engaged& engaged = *step.Emit(command.assault()).mutable_engaged();
  engaged.set_position(position.id);
  engaged.set_name(position.name);
  *engaged.mutable_left() =
      (enemies - enemies.KilledBy(enemies.points() - outcome.points_left)).Stored();
  *engaged.mutable_units() = command.units();
  engaged.set_gives_cover(std::ranges::max(outcome.troops, {}, &Troop::tier).tier != kDestroyed);
}

void TakeCover(Step& step, const pb::Cover& command) {
  const auto& assault = step.ChangeOpen<Assault>(command.assault());
  InRange(command.surges(), 1, 4, "The healing surges of a short rest");
  if (assault.rests == 0) {
    Refuse("Each engagement that a unit survives covers one short rest, and none is left.",
           {"Send a unit in first.",
            Try("assault engage", {{"assault", step.NameOf(command.assault())}})});
  }
  step.Emit(command.assault()).mutable_covered()->set_surges(command.surges());
}

void CloseAssault(Step& step, const pb::CloseAssault& command) {
  const auto& assault = step.ChangeOpen<Assault>(command.assault());
  pb::CloseAssault& closed = *step.Emit(command.assault()).mutable_assault_closed();
  if (command.has_won()) closed.set_won(command.won());
  step.Emit(command.assault()).mutable_ended();
  for (const Id id : assault.sent) {
    const int points = step.Change<Unit>(id).ap;
    pb::UnitChange& change = *step.Emit(id).mutable_unit();
    change.set_assault(kWorld);
    if (step.rules().keeps_unspent_ap) continue;
    change.set_ap(0);
    change.set_lapsed(points);
  }
  const auto recovers = [&](const Unit& unit) {
    return unit.party == assault.party && unit.assault != command.assault() &&
           unit.tier != kDestroyed && unit.tier < unit.max;
  };
  for (const Id id : step.All<Unit>(pb::Created::UNIT, recovers)) {
    step.Emit(id).mutable_unit()->set_tier(step.Change<Unit>(id).tier + 1);
  }
}

}  // namespace

constexpr CommandKind<pb::OpenAssault> kOpenAssaultCommand{OpenAssault, "assault"};
constexpr CommandKind<pb::PostEnemies> kPostCommand{PostEnemies, "assault"};
constexpr CommandKind<pb::SecretEnemies> kSecretEnemiesCommand{KeepSecret, "assault",
                                                               Timing::kDated, Sealing::kMust};
constexpr CommandKind<pb::Engage> kEngageCommand{Engage, "assault"};
constexpr CommandKind<pb::Cover> kCoverCommand{TakeCover, "assault"};
constexpr CommandKind<pb::CloseAssault> kCloseAssaultCommand{CloseAssault, "assault"};

}  // namespace muster
