// Courses of training: ordering them, their months as they fall due, and cancelling.
#pragma once

#include "rules/step.h"

namespace muster {

// What one month costs for one head who reaches `level` in it.
Amount LevelPrice(int level, bool commander, const HouseRules& rules);

}  // namespace muster
