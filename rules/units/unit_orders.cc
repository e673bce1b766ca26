#include "rules/units/unit_orders.h"

#include <fmt/core.h>

#include <algorithm>

#include "proto/failure.h"
#include "rules/kinds.h"
#include "rules/people/people_edits.h"
#include "rules/text.h"

namespace muster {
namespace {

void CheckNewUnit(const pb::UnitChange& change) {
  InRange(change.tier(), kGreen, kVeteran, "A new unit's tier");
  if (InRange(change.max(), kGreen, kVeteran, "A maximum tier") < change.tier()) {
    Refuse("A unit's tier cannot be above its maximum.", "Give a higher maximum, or a lower tier.",
           Code::kRule, "max");
  }
}

void CheckTransfer(Step& step, Id id, Id party) {
  const Unit& unit = ChangeLivingUnit(step, id);
  if (unit.party == party) {
    Refuse(fmt::format("{} is with them already.", step.NameOf(id)), "Name another party.");
  }
  if (unit.assault != kWorld) {
    Refuse(fmt::format("{} cannot change parties during the assault {}.", step.NameOf(id),
                       step.NameOf(unit.assault)),
           {"Close that first.", Try("assault close", {{"assault", step.NameOf(unit.assault)}})},
           Code::kOccupied);
  }
}

// Gives a member who is there already their own spelling.
void CheckMember(const std::vector<Member>& members, pb::UnitChange::Member& member) {
  CheckName(member.name());
  const auto found = std::ranges::find(members, Fold(member.name()),
                                       [](const Member& one) { return Fold(one.name); });
  const bool living = found != members.end() && !found->dead;
  if (living != member.dead()) {
    Refuse(fmt::format("{} is {} living member of the unit{}.", member.name(), living ? "a" : "no",
                       living ? " already" : ""),
           "The unit's status lists its members.");
  }
  if (found != members.end()) member.set_name(found->name);
}

pb::CharacterChange& SpendOwn(Step& step, Id id, int points) {
  const int held = ChangeActiveCharacter(step, id, "use action points").ap;
  if (held < points) {
    Refuse(fmt::format("That takes {}, and {} has {}.", Count(points, "action point"),
                       step.NameOf(id), held),
           {"A character gains one at each milestone.",
            Try("ap milestone", {{"character", step.NameOf(id)}})},
           Code::kShort);
  }
  pb::CharacterChange& change = *step.Emit(id).mutable_character();
  change.set_ap(held - points);
  return change;
}

void Give(Step& step, Id giver, Id id, int points) {
  const Unit& unit = ChangeLivingUnit(step, id);
  SpendOwn(step, giver, InRange(points, 1, kMaxActionPoints, "A gift of action points"))
      .set_gave_ap(true);
  step.Emit(id).mutable_unit()->set_ap(
      InRange(unit.ap + points, 0, kMaxActionPoints, "A unit's action points"));
}

void CheckCanRaise(const std::string& name, const Unit& unit) {
  if (!unit.fought) {
    Refuse(fmt::format("A unit's maximum can be raised only once it has fought in this assault, "
                       "and {} has not.",
                       name),
           {"Send it in first. The point is kept.", Try("assault engage", {{"unit", name}})});
  }
  if (unit.max == kVeteran) {
    Refuse(fmt::format("No tier is above veteran, the maximum of {}.", name), "The point is kept.");
  }
}

void CheckCanHeal(Step& step, const std::string& name, const Unit& unit) {
  if (unit.tier == unit.max) {
    Refuse(fmt::format("A unit heals only up to its maximum, and {} is {} already.", name,
                       TierName(unit.max)),
           "Raise its maximum first, once it has fought. The point is kept.");
  }
  const auto its_own = [&](const Assault& assault) { return assault.party == unit.party; };
  if (unit.assault != kWorld) return;
  const std::vector<Id> assaults = step.All<Assault>(pb::Created::ASSAULT, its_own);
  for (const Id assault : assaults) step.Read(assault);
  if (assaults.empty()) {
    Refuse(fmt::format("A point heals a unit only during an assault, and {} is in none.", name),
           "It recovers by sitting out one of its party's assaults. The point is kept.");
  }
}

void Spend(Step& step, Id id, bool raises) {
  const Unit& unit = ChangeLivingUnit(step, id);
  const std::string& name = step.NameOf(id);
  if (unit.ap == 0) {
    Refuse(fmt::format("{} has no action point to spend.", name),
           {"A character can give it one.", Try("ap give", {{"unit", name}})}, Code::kShort);
  }
  pb::UnitChange change;
  change.set_ap(unit.ap - 1);
  if (raises) {
    CheckCanRaise(name, unit);
    change.set_max(unit.max + 1);
  } else {
    CheckCanHeal(step, name, unit);
    change.set_tier(unit.tier + 1);
  }
  *step.Emit(id).mutable_unit() = change;
}

void Recover(Step& step, Id id, bool milestone) {
  const Character& character = ChangeActiveCharacter(step, id, "gain action points");
  pb::CharacterChange& change = *step.Emit(id).mutable_character();
  if (milestone) {
    change.set_ap(InRange(character.ap + 1, 0, kMaxActionPoints, "A character's action points"));
    change.set_gave_ap(false);
  } else {
    change.set_ap(character.gave_ap ? std::min(character.ap, 1) : 1);
  }
}

}  // namespace

const Unit& ChangeLivingUnit(Step& step, Id id) {
  const auto& unit = step.Change<Unit>(id);
  if (unit.tier == kDestroyed) {
    Refuse(fmt::format("{} was destroyed, and destruction is final.", step.NameOf(id)),
           "Name a living unit.");
  }
  return unit;
}

namespace {

void SetUnit(Step& step, const pb::SetUnit& command) {
  pb::UnitChange change = command.change();
  const bool is_new = command.unit() == kWorld;
  const Unit before = is_new ? Unit{} : step.Change<Unit>(command.unit());
  const Id id = is_new ? step.Create(pb::Created::UNIT, command.name()) : command.unit();
  if (change.has_ap() || change.has_assault() || change.lapsed() != 0 ||
      (!is_new && (change.has_tier() || change.has_max()))) {
    Refuse("A unit's tiers and action points change only by the rules.", "Use a ruling.");
  }
  if (is_new) CheckNewUnit(change);
  if (!is_new && change.has_party()) CheckTransfer(step, id, change.party());
  if (change.party() != kWorld) step.Mention(change.party()).As<Party>();
  if (change.has_won()) CheckNote(change.won());
  for (pb::UnitChange::Member& member : *change.mutable_members()) {
    CheckMember(before.members, member);
  }
  *step.Emit(id).mutable_unit() = std::move(change);
}

void MoveActionPoints(Step& step, const pb::ActionPoints& command) {
  using Use = pb::ActionPoints;
  if (command.use() == Use::RAISE || command.use() == Use::HEAL) {
    return Spend(step, command.unit(), command.use() == Use::RAISE);
  }
  InRange(command.characters_size(), 1, command.use() == Use::GIVE ? 1 : kMaxFighters,
          "The number of characters");
  for (const Id id : command.characters()) {
    if (command.use() == Use::GIVE) {
      Give(step, id, command.unit(), command.points());
    } else if (command.use() == Use::USE) {
      SpendOwn(step, id, 1);
    } else {
      Recover(step, id, command.use() == Use::MILESTONE);
    }
  }
}

}  // namespace

constexpr CommandKind<pb::SetUnit> kUnitCommand{SetUnit, "unit"};
constexpr CommandKind<pb::ActionPoints> kActionPointsCommand{MoveActionPoints, "ap"};

}  // namespace muster
