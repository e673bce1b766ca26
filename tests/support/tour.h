#pragma once

#include <string>
#include <vector>

#include "tests/support/game.h"

namespace muster {

// The lines of tests/data/tour.muster.
std::vector<std::string> TourLines();
// One of them, as it is typed in that round of that game. The files that it names are made.
std::string TourLine(std::string line, Game& game, int round);

}  // namespace muster
