#pragma once

#include "projections/view.h"

namespace muster {

struct KnownStrength {
  Enemies enemies;
  bool believed = false;  // Some of it is only what the players believe.
};

// What the players know of a position: what they believe, put right by all that has been revealed.
KnownStrength PublicStrength(View& view, Id assault, const Position& position);

}  // namespace muster
