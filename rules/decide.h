#pragma once

#include "proto/entry.pb.h"
#include "rules/dice/dice.h"
#include "rules/world.h"

namespace muster {

// Decides `body.command()`, and fills in the body's events and the subjects that they touch.
// Throws a refusal, which never depends on a face, or TrainingDue.
void Decide(World& world, const Stamp& stamp, Dice& dice, pb::Body& body);

// Whether the command happens on an in-world date. No rewind voids one that does not.
bool IsDated(const pb::Command& command);

inline bool MustBeSealed(const pb::Command& command) { return command.has_secret_enemies(); }
inline bool CanBeSealed(const pb::Command& command) {
  return command.has_roll() || command.has_note() || MustBeSealed(command);
}

}  // namespace muster
