#include "campaign/commands/forces.h"

#include <algorithm>

#include "rules/armies/orders.h"
#include "rules/text.h"

namespace muster {
namespace {

pb::Force ArmyForce(Query& query, const std::string& text) {
  View& view = query.view();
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

pb::Force ForceParam::Read(Query& query, const Argument& argument) {
  return ArmyForce(query, TextOf(argument));
}

pb::Deploy Forces::Deployment(Query& query) const {
  if (query[led] && !query.Has(armies)) {
    query.Misuse("--led needs an --army for the general to lead.");
  }
  pb::Deploy deploy;
  const auto add = [&](const std::vector<pb::Force>& forces, uint32_t side) {
    for (const pb::Force& force : forces) (*deploy.add_forces() = force).set_side(side);
  };
  add(query.All(armies), 0);
  for (pb::Force& force : *deploy.mutable_forces()) {
    Tactics tactics = Tactics::From(force.tactics());
    if (query[led]) tactics.Set(Tactic::kLed, true);
    *force.mutable_tactics() = tactics.Stored();
  }
  add(query.All(foe_armies), 1);
  add(query.All(allies), 0);
  add(query.All(foes), 1);
  if (query.Has(front)) deploy.mutable_ground()->set_front(query[front]);
  if (query[no_room]) deploy.mutable_ground()->set_no_room(true);
  return deploy;
}

std::vector<GroupIndex> ChosenGroups(Query& query, const Battle& battle, const NameParam& param) {
  std::vector<GroupIndex> groups;
  const auto add = [&](GroupIndex index) {
    if (std::ranges::count(groups, index) == 0) groups.push_back(index);
  };
  for (const std::string& name : query.All(param)) {
    const bool exact = std::ranges::count(battle.groups, Fold(name),
                                          [](const Group& group) { return Fold(group.name); }) > 0;
    const bool of_army =
        name.find('/') != std::string::npos || query.view().FindNamed(name) != nullptr;
    const std::optional<pb::Force> force =
        !exact && of_army ? std::optional(ArmyForce(query, name)) : std::nullopt;
    const size_t before = groups.size();
    for (GroupIndex index = 0; force && index < battle.groups.size(); ++index) {
      const Group& group = battle.groups[index];
      const bool wanted = !force->has_group() ||
                          group.name == GroupName(query.view().Get(force->army()), force->group());
      if (group.army == force->army() && group.standing() > 0 && wanted) add(index);
    }
    if (groups.size() == before) add(battle.GroupNamed(name));
  }
  return groups;
}

}  // namespace muster
