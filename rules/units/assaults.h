// Assaults: posting enemies, hiding their strength, engaging them, and closing.
#pragma once

#include <span>
#include <vector>

#include "rules/step.h"
#include "rules/units/portions.h"

namespace muster {

// A position's true strength on a date, going by these secrets.
pb::Uncovered Uncover(const Position& position, std::span<const StrengthChange> secrets, Day date);

}  // namespace muster
