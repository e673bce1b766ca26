// The end of a battle: who won, who goes home, and what they learned.
#pragma once

#include <vector>

#include "rules/armies/experience.h"
#include "rules/step.h"

namespace muster {

// Each army's soldiers who are alive in the battle, without its hirelings.
std::vector<Veterans> VeteransOf(const Battle& battle);

}  // namespace muster
