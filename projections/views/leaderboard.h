#pragma once

#include <string_view>

#include "projections/report/report.h"
#include "projections/view.h"

namespace muster {

// `board` is xp, money, kills, victories, army-size, soldiers, sessions, luck, or any tally.
void ShowLeaderboard(View& view, std::string_view board, bool all, Report& report);

}  // namespace muster
