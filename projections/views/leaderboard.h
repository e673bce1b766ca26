#pragma once

#include <array>
#include <string_view>

#include "projections/report/report.h"
#include "projections/view.h"

namespace muster {

inline constexpr std::array kLeaderboards = {"xp",        "money",    "kills",    "victories",
                                             "army-size", "soldiers", "sessions", "luck"};

// `board` is one of those, or any tally.
void ShowLeaderboard(View& view, std::string_view board, bool all, Report& report);

}  // namespace muster
