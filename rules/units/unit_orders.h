// Troop units outside the fighting, and action points from gift to spending.
#pragma once

#include "rules/step.h"

namespace muster {

// Refuses one that is destroyed.
const Unit& ChangeLivingUnit(Step& step, Id id);

}  // namespace muster
