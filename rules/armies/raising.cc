#include "rules/armies/raising.h"

#include <fmt/core.h>

#include "proto/failure.h"
#include "rules/armies/orders.h"
#include "rules/text.h"

namespace muster {
namespace {

const Character& UseNewGeneral(Step& step, Id id) {
  const auto& general = step.Use<Character>(id);
  const std::string& name = step.NameOf(id);
  if (!general.MayBeFighter()) {
    Refuse(
        fmt::format("Only a fighter can have an army, and {}'s class is {}.", name,
                    general.class_name),
        fmt::format("Name a fighter or, if the books are wrong: `muster character set {} --class "
                    "fighter`.",
                    Quoted(name)));
  }
  if (general.dead()) Refuse(fmt::format("{} is dead.", name), "Name a living fighter.");
  if (general.army != kWorld) {
    Refuse(
        fmt::format("A fighter can have one army, and {} has {}.", name, step.NameOf(general.army)),
        "Add to it with `muster recruit`, or give it up with `muster army transfer` or `muster "
        "army disband`.");
  }
  return general;
}

const Place& UseStronghold(Step& step, Id id, Id general) {
  const auto& place = step.Use<Place>(id);
  const std::string& name = step.NameOf(id);
  const auto refuse = [&](std::string_view fault, std::string_view option) {
    Refuse(fmt::format("Recruits need a stronghold that their general or the general's party owns "
                       "and has cleared, and {} {}.",
                       name, fault),
           fmt::format("When that changes: `muster stronghold set {} {}`.", Quoted(name), option));
  };
  if (place.lost) refuse("is lost", "--held");
  if (place.owner == kWorld ||
      (place.owner != general && place.owner != step.Use<Character>(general).party)) {
    refuse(fmt::format("is not {}'s", step.NameOf(general)),
           "--owner " + Quoted(step.NameOf(general)));
  }
  if (!place.cleared) refuse("is not cleared", "--cleared");
  return place;
}

// Returns how many join.
int RollForRecruits(Step& step, Id army, const Character& general, const Levy& levy) {
  Dice& dice = step.dice();
  pb::Recruitment& roll = *step.Emit(army).mutable_recruitment();
  if (levy.dice > 0) dice.Announce(levy.dice, 4, [] { return "recruits"; });
  int sum = 0;
  for (int die = 0; die < levy.dice; ++die) {
    roll.add_faces(dice.Roll(4));
    sum += roll.faces(die);
  }
  roll.set_charisma(general.charisma);
  roll.set_modifier(levy.modifier);
  roll.set_total(levy.Total(sum));
  roll.set_size(levy.size);
  roll.set_joined(levy.Joining(roll.total()));
  roll.set_turned_away(levy.Willing(roll.total()) - roll.joined());
  return roll.joined();
}

}  // namespace

int Levy::Joining(int total) const {
  return std::min(Willing(total), std::max(0, beds.value_or(kMaxFighters) - size));
}

Levy LevyOf(const Character& general, const Place& stronghold, int size, const HouseRules& rules) {
  return {.dice = general.level,
          .modifier = rules.charisma_modifiers.at(general.charisma),
          .size = size,
          .beds = stronghold.beds};
}

void RaiseArmy(Step& step, const pb::RaiseArmy& command) {
  const Character& general = UseNewGeneral(step, command.general());
  const Place& stronghold = UseStronghold(step, command.stronghold(), command.general());
  const Id id = step.Create(pb::Created::ARMY, command.name());
  pb::ArmyChange& change = *step.Emit(id).mutable_army();
  change.set_general(command.general());
  change.set_stronghold(command.stronghold());
  change.set_place(command.stronghold());
  step.Emit(command.general()).mutable_character()->set_army(id);

  const int count =
      command.has_roster()
          ? InRange(command.roster().names_size(), 1, kMaxFighters, "The soldiers in an army")
          : RollForRecruits(step, id, general, LevyOf(general, stronghold, 0, step.rules()));
  Enlist(step, id, command.name(), 0, command.roster(), count);
}

void Recruit(Step& step, Id id) {
  const Army& army = UseArmy(step, id);
  const auto& general = step.Use<Character>(army.general);
  if (general.dead()) {
    Refuse(fmt::format("An army whose general is dead cannot recruit, and {} is dead.",
                       step.NameOf(army.general)),
           "Hand it to another fighter with `muster army transfer`.");
  }
  const Place& stronghold = UseStronghold(step, army.stronghold, army.general);
  if (army.rerolls == 0) {
    Refuse(fmt::format("Replacements cannot be bought, and {} has earned no new roll.",
                       step.NameOf(id)),
           "Each level that the general gains earns one (`muster character set --level`), and so "
           "does each notable victory (`muster battle end --notable`).");
  }
  step.Emit(id).mutable_army()->set_rerolls(army.rerolls - 1);
  const Levy levy = LevyOf(general, stronghold, army.size(), step.rules());
  Enlist(step, id, step.NameOf(id), army.joined, {}, RollForRecruits(step, id, general, levy));
}

void TransferArmy(Step& step, const pb::TransferArmy& command) {
  const Army& army = UseArmy(step, command.army());
  CheckNotFighting(step, command.army(), EveryHead(army), "change generals or strongholds");
  pb::ArmyChange change;
  if (command.general() != army.general) {
    UseNewGeneral(step, command.general());
    change.set_general(command.general());
    step.Emit(army.general).mutable_character()->set_army(kWorld);
    step.Emit(command.general()).mutable_character()->set_army(command.army());
  } else if (command.stronghold() == kWorld) {
    Refuse(fmt::format("{} is its general already.", step.NameOf(army.general)),
           "Name another with --general, or a new home with --stronghold.");
  }
  if (command.stronghold() != kWorld) {
    UseStronghold(step, command.stronghold(), command.general());
    change.set_stronghold(command.stronghold());
  }
  *step.Emit(command.army()).mutable_army() = change;
}

void Disband(Step& step, Id id) {
  const Army& army = UseArmy(step, id);
  const std::vector<uint32_t> everyone = EveryHead(army);
  CheckNotFighting(step, id, everyone, "be sent home");
  EmitLeft(step, id, everyone, pb::Left::DISBANDED);
  step.Emit(id).mutable_ended();
  step.Emit(army.general).mutable_character()->set_army(kWorld);
}

void March(Step& step, const pb::March& command) {
  const int days = InRange(command.days(), 1, kMaxYear, "The days of a march");
  step.Takes(days);
  const Army& army = UseArmy(step, command.army());
  const std::vector<uint32_t> everyone = EveryHead(army);
  CheckNotTraining(step, command.army(), everyone, "march");
  CheckNotFighting(step, command.army(), everyone, "march");
  if (command.place() != kWorld && step.Use<Place>(command.place()).cramped) {
    Refuse(fmt::format("An army cannot enter a cramped place, and {} is one.",
                       step.NameOf(command.place())),
           "March to somewhere near it, and let the characters go in alone.");
  }
  step.Emit(command.army()).mutable_army()->set_place(command.place());
  step.Move(kRations, army.general, kWorld, Amount::Whole(std::ssize(everyone) * days));
}

}  // namespace muster
