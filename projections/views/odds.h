#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "projections/view.h"
#include "rules/skirmish/skirmish.h"

namespace muster {

inline constexpr int kMaxTrials = 10'000'000;

// What came of fighting a battle out many times.
struct Odds {
  int trials = 0;
  std::array<int, 2> wins{};
  int nobody_left = 0;  // Both sides fled or fell.
  int undecided = 0;    // A stand-off, or too many rounds without a death.
  int64_t rounds = 0;
  // For each side, how many trials cost it 0, 1, 2 ... more dead.
  std::array<std::vector<int>, 2> losses;
};

// Uses every core, and dice that have nothing to do with any campaign's. The same question always
// gets the same answer. `progress` gets the trials done, on the calling thread.
Odds Simulate(const Field& field, const HouseRules& rules, int trials,
              const std::function<void(int)>& progress);

// The battle as it would be with those forces in it too, as they stand in the view.
Battle Imagine(View& view, Battle battle, const pb::Deploy& deploy);

// With its generals as they stand on the date on which it would be fought.
Field FieldIn(View& view, const Battle& battle);

}  // namespace muster
