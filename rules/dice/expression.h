#pragma once

#include <string_view>

#include "proto/dice.pb.h"
#include "rules/dice/dice.h"
#include "rules/version.h"

namespace muster {

inline constexpr int kMaxDice = 1'000;
inline constexpr int kMaxSides = 1'000'000;
inline constexpr int kMaxNesting = 20;

// Rolls an expression such as "4d6kh3 + 2[blessed]", from left to right. Anything wrong with it,
// or with the worst total that it could give, is refused before the first die.
pb::Rolled RollExpression(std::string_view expression, Dice& dice, RulesVersion version = {});

}  // namespace muster
