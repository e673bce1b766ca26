// Adding and changing characters, parties and places.
#pragma once

#include "rules/step.h"

namespace muster {

// Refuses one who is dead or retired. `deed` ends "... and cannot ...".
const Character& ChangeActiveCharacter(Step& step, Id id, std::string_view deed);

}  // namespace muster
