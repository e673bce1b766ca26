// An engagement, portion by portion. It takes no dice, so a forecast is the thing itself.
#pragma once

#include <functional>
#include <vector>

#include "proto/units.pb.h"
#include "rules/house_rules.h"

namespace muster {

inline constexpr int kPointsPerTier = 8;

struct Troop {
  int tier = 0;
  int ap = 0;
  int prevented = 0;
};

struct Portion {
  size_t troop = 0;
  int tier = 0;
  int points = 0;
  int tier_after = 0;
  bool prevented = false;
};

struct Outcome {
  std::vector<Troop> troops;
  std::vector<Portion> portions;
  int points_left = 0;

  bool AllLive() const;
};

// Asked after a portion that would cost a tier, if the troop has a point to prevent that.
using Prevents = std::function<bool(const Portion& portion, const Outcome& so_far)>;

Outcome FightPortions(std::vector<Troop> troops, int points, const HouseRules& rules,
                      const Prevents& prevents);
// `way` is best, always or never.
Outcome FightPortions(const std::vector<Troop>& troops, int points, const HouseRules& rules,
                      pb::Engage::Prevent way);

}  // namespace muster
