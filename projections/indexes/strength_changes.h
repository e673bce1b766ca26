#pragma once

#include <vector>

#include "projections/indexes/history.h"
#include "rules/world.h"

namespace muster {

// In order, the changes to an assault's true strengths that are live at the moment. Those that are
// still sealed come only if it `sees_sealed`.
std::vector<StrengthChange> StrengthChangesIn(const History& history, Id assault,
                                              const Moment& moment, bool sees_sealed);

}  // namespace muster
