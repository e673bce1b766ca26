#pragma once

#include <vector>

#include "rules/kinds.h"
#include "rules/step.h"

namespace muster {

// Decides `body.command()`, and fills in the body's events and the subjects that they touch. It
// returns the entries that must follow. It throws a refusal, which never depends on a face, or
// FallsDueFirst.
std::vector<Sequel> Decide(World& world, const Stamp& stamp, Dice& dice, pb::Body& body);

// A sealed entry's command, which cannot be seen, is dated and has the word "sealed".
CommandTraits TraitsOf(const pb::Command& command);
inline bool IsDated(const pb::Command& command) {
  return TraitsOf(command).timing >= Timing::kDated;
}
inline bool FallsDue(const pb::Command& command) {
  return TraitsOf(command).timing == Timing::kDue;
}

// The word of every kind of command, once each.
std::vector<std::string> CommandWords();

// Whether this Muster knows its kind.
bool IsKnown(const pb::Command& command);

}  // namespace muster
