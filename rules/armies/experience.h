// Levels won in battle, and the desertion that any new level can bring.
#pragma once

#include <span>
#include <vector>

#include "rules/morale.h"
#include "rules/step.h"

namespace muster {

// A soldier who reaches this level, or one above it, checks for desertion.
int DesertionLevel(const Leadership& leadership);
Score DesertionMorale(const Leadership& leadership, const HouseRules& rules);

// Rolls the checks of soldiers who have each just gained a level. Returns those who left.
std::vector<uint32_t> CheckDesertion(Step& step, Id army, std::span<const uint32_t> risen);

// Of the six faces, those on which a soldier of that level gains one.
constexpr int WaysToGain(int level) { return level < 6 ? 6 - level : 0; }

// An army's soldiers who fought and live, in order of number.
struct Veterans {
  Id army = kWorld;
  std::vector<uint32_t> soldiers;
  bool owed = false;  // The roll is the one that they were owed.
};

// The soldiers who have been in a significant battle since they last rolled.
Veterans OwedExperience(const Subject& army);

// For the armies of generals whose game session closes. Soldiers who are in a battle stay owed.
void PayOwedExperience(Step& step, std::span<const Id> armies);

// Rolls for every army's levels, and then for every army's desertions.
void RollExperience(Step& step, std::span<const Veterans> armies);

}  // namespace muster
