// An army's groups, their commanders, and its single soldiers.
#pragma once

#include "rules/step.h"

namespace muster {

// The rule for a commander's +1: `troops` are the living others of the group.
constexpr bool CommandHolds(int commander_level, int troops, int best_troop_level) {
  return troops <= kMaxCommanded && (troops == 0 || commander_level > best_troop_level);
}

// The living of a group, without `commander`.
struct Troops {
  int count = 0;
  int best_level = 0;
};
Troops TroopsOf(const Army& army, uint32_t group, uint32_t commander);

}  // namespace muster
