#pragma once

#include <functional>
#include <vector>

#include "tests/support/game.h"

namespace muster {

using Entries = std::vector<pb::Entry>;

// Plays a referee who rewrites the log and holds the keys: the entries are numbered again, and the
// tree and the signed head are made good.
void Forge(Game& game, const std::function<void(Entries&)>& change);

}  // namespace muster
