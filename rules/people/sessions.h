// Game sessions: who came, the days spent, and what they brought home.
#pragma once

#include <vector>

#include "rules/step.h"

namespace muster {

// Equal shares in the smallest coin. The first few get a coin more, so that nothing is left over.
std::vector<Amount> ShareOut(Amount loot, int shares, std::span<const Coin> coins);

}  // namespace muster
