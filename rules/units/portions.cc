#include "rules/units/portions.h"

#include <algorithm>

#include "rules/units/units.h"

namespace muster {

bool Outcome::AllLive() const { return std::ranges::count(troops, kDestroyed, &Troop::tier) == 0; }

Outcome FightPortions(std::vector<Troop> troops, int points, const HouseRules& rules,
                      const Prevents& prevents) {
  Outcome outcome{.troops = std::move(troops), .portions = {}, .points_left = points};
  while (outcome.points_left > 0) {
    const auto troop = std::ranges::max_element(outcome.troops, {}, &Troop::tier);
    if (troop == outcome.troops.end() || troop->tier == kDestroyed) break;
    const int whole = troop->tier * kPointsPerTier;
    Portion portion{.troop = static_cast<size_t>(troop - outcome.troops.begin()),
                    .tier = troop->tier,
                    .points = std::min(whole, outcome.points_left)};
    outcome.points_left -= portion.points;
    const bool costs = portion.points == whole || !rules.partial_portion_is_free;
    portion.prevented = costs && troop->ap > 0 && prevents(portion, outcome);
    if (portion.prevented) {
      --troop->ap;
      ++troop->prevented;
    } else if (costs) {
      --troop->tier;
    }
    portion.tier_after = troop->tier;
    outcome.portions.push_back(portion);
  }
  return outcome;
}

Outcome FightPortions(const std::vector<Troop>& troops, int points, const HouseRules& rules,
                      pb::Engage::Prevent way) {
  const auto preventing = [&](int drops) {
    return FightPortions(troops, points, rules,
                         [drops](const Portion& portion, const Outcome& so_far) {
                           return so_far.troops[portion.troop].prevented < drops;
                         });
  };
  if (way == pb::Engage::NEVER) return preventing(0);
  const int most = troops.empty() ? 0 : std::ranges::max(troops, {}, &Troop::ap).ap;
  for (int drops = 0; way == pb::Engage::BEST && drops < most; ++drops) {
    if (Outcome outcome = preventing(drops); outcome.AllLive()) return outcome;
  }
  return preventing(most);
}

}  // namespace muster
