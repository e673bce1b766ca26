// Rolling clashes.
#pragma once

#include <optional>
#include <vector>

#include "rules/dice/dice.h"
#include "rules/morale.h"
#include "rules/skirmish/pairing.h"

namespace muster {

struct Death {
  struct Who {
    GroupIndex group;
    uint32_t number;
  };
  Who victim;
  std::optional<Who> killer;
};

// What each fighter of the group adds to their die.
Score ClashModifiers(const Battle& battle, const Group& group, bool volley);

// Rolls every clash, marks the slain and adds them to `deaths`. They are not yet buried. `record`
// may be null.
void RollClashes(Battle& battle, const Engagement& engagement, const HouseRules& rules, Dice& dice,
                 std::vector<Death>& deaths, pb::Clashes* record);

}  // namespace muster
