#include "campaign/commands/forces.h"

#include <algorithm>

#include "rules/armies/orders.h"
#include "rules/text.h"

namespace muster {
namespace {

// "Iron Company" or "Iron Company/Vanguard", and then any tactics after a colon.
pb::Force ArmyForce(Call& call, const std::string& text) {
  View& view = call.view();
  const size_t colon = view.FindNamed(text) != nullptr ? std::string::npos : text.rfind(':');
  const std::string who(Trim(text.substr(0, colon)));
  size_t slash = view.FindNamed(who) != nullptr ? std::string::npos : who.rfind('/');
  while (slash != std::string::npos && slash > 0 &&
         view.FindNamed(who.substr(0, slash)) == nullptr &&
         who.rfind('/', slash - 1) != std::string::npos) {
    slash = who.rfind('/', slash - 1);
  }
  const Subject& army = view.Named(who.substr(0, slash));
  army.As<Army>();
  pb::Force force;
  force.set_army(army.id);
  if (slash != std::string::npos) force.set_group(GroupNamed(army, who.substr(slash + 1)));
  Tactics tactics;
  if (colon != std::string::npos) tactics.Set(text.substr(colon + 1));
  *force.mutable_tactics() = tactics.Stored();
  return force;
}

}  // namespace

pb::Deploy Deployment(Call& call) {
  if (call.Has("--led") && !call.Has("--army")) {
    call.Misuse("--led needs an --army for the general to lead.");
  }
  pb::Deploy deploy;
  for (const auto& [option, side] : {std::pair{"--army", 0}, {"--foe-army", 1}}) {
    for (const std::string& text : call.All(option)) {
      pb::Force& force = *deploy.add_forces() = ArmyForce(call, text);
      force.set_side(side);
      Tactics tactics = Tactics::From(force.tactics());
      if (side == 0 && call.Has("--led")) tactics.Set(Tactic::kLed, true);
      *force.mutable_tactics() = tactics.Stored();
    }
  }
  for (const auto& [option, side] : {std::pair{"--ally", 0}, {"--foe", 1}}) {
    for (const std::string& text : call.All(option)) {
      (*deploy.add_forces() = ParseBand(text)).set_side(side);
    }
  }
  if (call.Has("--front")) {
    deploy.mutable_ground()->set_front(InRange(call.Int("--front"), 1, kMaxFighters, "A front"));
  }
  if (call.Has("--no-room")) deploy.mutable_ground()->set_no_room(true);
  return deploy;
}

std::vector<GroupIndex> ChosenGroups(Call& call, const Battle& battle, std::string_view option) {
  std::vector<GroupIndex> groups;
  const auto add = [&](GroupIndex index) {
    if (std::ranges::count(groups, index) == 0) groups.push_back(index);
  };
  for (const std::string& name : call.All(option)) {
    const bool exact = std::ranges::count(battle.groups, Fold(name),
                                          [](const Group& group) { return Fold(group.name); }) > 0;
    const bool of_army =
        name.find('/') != std::string::npos || call.view().FindNamed(name) != nullptr;
    const std::optional<pb::Force> force =
        !exact && of_army ? std::optional(ArmyForce(call, name)) : std::nullopt;
    const size_t before = groups.size();
    for (GroupIndex index = 0; force && index < battle.groups.size(); ++index) {
      const Group& group = battle.groups[index];
      const bool wanted = !force->has_group() ||
                          group.name == GroupName(call.view().Get(force->army()), force->group());
      if (group.army == force->army() && group.standing() > 0 && wanted) add(index);
    }
    if (groups.size() == before) add(battle.GroupNamed(name));
  }
  return groups;
}

}  // namespace muster
