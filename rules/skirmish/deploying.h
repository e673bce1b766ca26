// Bringing groups to a battle, giving them orders, and taking them out of it.
#pragma once

#include "rules/step.h"

namespace muster {

// Brings the forces to the battle `id`, and returns it as it will then be.
Battle Reinforce(Step& step, Id id, Battle battle, const pb::Deploy& command);

}  // namespace muster
