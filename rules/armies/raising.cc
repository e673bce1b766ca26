#include "rules/armies/raising.h"

#include <fmt/core.h>

#include "proto/failure.h"
#include "rules/armies/orders.h"
#include "rules/kinds.h"
#include "rules/text.h"

namespace muster {
namespace {

const Character& ChangeNewGeneral(Step& step, Id id) {
  const auto& general = step.Change<Character>(id);
  const std::string& name = step.NameOf(id);
  if (!step.rules().MayLeadAnArmy(general.class_name)) {
    Refuse(
        fmt::format("Only a {} can have an army, and {}'s class is {}.",
                    Listed(step.rules().general_classes, "or"), name, general.class_name),
        {"Name another general, change the house rule general-classes or, if the books are wrong, "
         "correct their class.",
         Try("character set", {{"name", name}, {"class", step.rules().general_classes.front()}})},
        Code::kRule, "general");
  }
  if (general.dead()) Refuse(fmt::format("{} is dead.", name), "Name a living fighter.");
  if (general.army != kWorld) {
    Refuse(
        fmt::format("A fighter can have one army, and {} has {}.", name, step.NameOf(general.army)),
        {"Recruit for that one, or give it up by a transfer or by disbanding it.",
         Try("recruit", {{"army", step.NameOf(general.army)}})},
        Code::kRule, "general");
  }
  return general;
}

const Place& ReadStronghold(Step& step, Id id, Id general) {
  const auto& place = step.Read<Place>(id);
  const std::string& name = step.NameOf(id);
  const auto refuse = [&](std::string_view fault, const char* key, const std::string& value = "") {
    Refuse(fmt::format("Recruits need a stronghold that their general or the general's party owns "
                       "and has cleared, and {} {}.",
                       name, fault),
           {"When that changes, record it.", Try("stronghold set", {{"name", name}, {key, value}})},
           Code::kRule, "stronghold");
  };
  if (place.lost) refuse("is lost", "held");
  if (place.owner == kWorld ||
      (place.owner != general && place.owner != step.Read<Character>(general).party)) {
    refuse(fmt::format("is not {}'s", step.NameOf(general)), "owner", step.NameOf(general));
  }
  if (!place.cleared) refuse("is not cleared", "cleared");
  return place;
}

void SetRerolls(Step& step, Id id, const Character& general, int rerolls) {
  const bool behind = step.Change<Army>(id).levels_counted != general.levels_gained;
  pb::ArmyChange& change = *step.Emit(id).mutable_army();
  change.set_rerolls(rerolls);
  if (behind) change.set_levels_counted(general.levels_gained);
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

void GrantRerolls(Step& step, const Character& general, pb::CharacterChange& new_level) {
  const int levels = new_level.level() - general.level;
  if (!step.version().has_own_clocks()) {
    return SetRerolls(step, general.army, general,
                      step.Change<Army>(general.army).rerolls + levels);
  }
  new_level.set_levels_gained(general.levels_gained + levels);
  step.Then(general.army).mutable_armies()->mutable_earn_rerolls()->set_army(general.army);
}

Levy LevyOf(const Character& general, const Place& stronghold, int size, const HouseRules& rules) {
  return {.dice = general.level,
          .modifier = rules.charisma_modifiers.at(general.charisma),
          .size = size,
          .beds = stronghold.beds};
}

namespace {

void RaiseArmy(Step& step, const pb::RaiseArmy& command) {
  const Character& general = ChangeNewGeneral(step, command.general());
  const Place& stronghold = ReadStronghold(step, command.stronghold(), command.general());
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

void Recruit(Step& step, const pb::ArmyOrder& command) {
  const Id id = command.army();
  const Army& army = ChangeArmy(step, id);
  const auto& general = step.Read<Character>(army.general);
  if (general.dead()) {
    Refuse(fmt::format("An army whose general is dead cannot recruit, and {} is dead.",
                       step.NameOf(army.general)),
           {"Hand it to another fighter.", Try("army transfer", {{"army", step.NameOf(id)}})});
  }
  const Place& stronghold = ReadStronghold(step, army.stronghold, army.general);
  if (RerollsOf(army, general) == 0) {
    Refuse(fmt::format("Replacements cannot be bought, and {} has earned no new roll.",
                       step.NameOf(id)),
           "Each level that the general gains earns one, and so does each notable victory.");
  }
  SetRerolls(step, id, general, RerollsOf(army, general) - 1);
  const Levy levy = LevyOf(general, stronghold, army.size(), step.rules());
  Enlist(step, id, step.NameOf(id), army.joined, {}, RollForRecruits(step, id, general, levy));
}

void EarnRerolls(Step& step, const pb::ArmyOrder& command) {
  const Army& army = ChangeArmy(step, command.army());
  const auto& general = step.Read<Character>(army.general);
  if (general.levels_gained == army.levels_counted) {
    Refuse("Its general has gained no level.", "Give them one first.");
  }
  SetRerolls(step, command.army(), general, RerollsOf(army, general));
}

void TransferArmy(Step& step, const pb::TransferArmy& command) {
  const Army& army = ChangeArmy(step, command.army());
  CheckNotFighting(step, command.army(), EveryHead(army), "change generals or strongholds");
  pb::ArmyChange change;
  if (command.general() != army.general) {
    ChangeNewGeneral(step, command.general());
    change.set_general(command.general());
    step.Emit(army.general).mutable_character()->set_army(kWorld);
    step.Emit(command.general()).mutable_character()->set_army(command.army());
  } else if (command.stronghold() == kWorld) {
    Refuse(fmt::format("{} is its general already.", step.NameOf(army.general)),
           "Name another general, or a new stronghold.", Code::kRule, "general");
  }
  if (command.stronghold() != kWorld) {
    ReadStronghold(step, command.stronghold(), command.general());
    change.set_stronghold(command.stronghold());
  }
  *step.Emit(command.army()).mutable_army() = change;
}

void Disband(Step& step, const pb::ArmyOrder& command) {
  const Id id = command.army();
  const Army& army = ChangeArmy(step, id);
  const std::vector<uint32_t> everyone = EveryHead(army);
  CheckNotFighting(step, id, everyone, "be sent home");
  EmitLeft(step, id, everyone, pb::Left::DISBANDED);
  step.Emit(id).mutable_ended();
  step.Emit(army.general).mutable_character()->set_army(kWorld);
}

}  // namespace

constexpr CommandKind<pb::RaiseArmy> kRaiseCommand{RaiseArmy, "recruit"};
constexpr CommandKind<pb::ArmyOrder> kRecruitCommand{Recruit, "recruit"};
constexpr CommandKind<pb::ArmyOrder> kEarnRerollsCommand{EarnRerolls, "army"};
constexpr CommandKind<pb::TransferArmy> kTransferArmyCommand{TransferArmy, "army"};
constexpr CommandKind<pb::ArmyOrder> kDisbandCommand{Disband, "army"};

}  // namespace muster
