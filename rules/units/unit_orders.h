// Troop units outside the fighting, and action points from gift to spending.
#pragma once

#include "rules/step.h"

namespace muster {

// Refuses one that is destroyed.
const Unit& UseLivingUnit(Step& step, Id id);

void SetUnit(Step& step, const pb::SetUnit& command);
void MoveActionPoints(Step& step, const pb::ActionPoints& command);

}  // namespace muster
