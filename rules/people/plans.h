// Planning games, and signing up for them.
#pragma once

#include "rules/world.h"

namespace muster {

inline constexpr int kMaxSeats = 1'000;

// The game session that it became, or null.
const Subject* SessionOf(World& world, const Plan& plan);
// The plan of that name, unless it is cancelled or its game has opened.
std::optional<Plan> PendingPlan(World& world, std::string_view name);
// The same, and refuses if there is none.
Plan KnownPlan(World& world, std::string_view name);

}  // namespace muster
