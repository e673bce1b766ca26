// Raising an army, replacing its losses, and giving it up.
#pragma once

#include <optional>

#include "rules/step.h"

namespace muster {

// What a roll for recruits depends on.
struct Levy {
  int dice = 0;      // A d4 for each of the general's levels.
  int modifier = 0;  // For each die.
  int size = 0;      // What the roll must beat.
  std::optional<int> beds;

  int Total(int sum_of_faces) const { return std::max(0, sum_of_faces + (dice * modifier)); }
  int Willing(int total) const { return std::max(0, total - size); }
  int Joining(int total) const;
};

Levy LevyOf(const Character& general, const Place& stronghold, int size, const HouseRules& rules);

// Each level that a general gains earns their army a new roll for recruits.
void GrantRerolls(Step& step, const Character& general, pb::CharacterChange& new_level);

// With those for its general's levels, even if the entry that passed one on has been taken back.
inline int RerollsOf(const Army& army, const Character& general) {
  return army.rerolls + general.levels_gained - army.levels_counted;
}

}  // namespace muster
