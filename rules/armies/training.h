// Courses of training: ordering them, their months as they fall due, and cancelling.
#pragma once

#include "rules/step.h"

namespace muster {

// What one month costs for one head who reaches `level` in it.
Amount LevelPrice(int level, bool commander, const HouseRules& rules);

void Train(Step& step, const pb::Train& command);
// The step is dated on the day that the army's next month falls due.
void FinishMonth(Step& step, Id id);
void CancelTraining(Step& step, const pb::SoldierOrder& command);

}  // namespace muster
