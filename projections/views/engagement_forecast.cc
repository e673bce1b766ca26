#include "projections/views/engagement_forecast.h"

#include <fmt/core.h>

#include "rules/text.h"

namespace muster {
namespace {

// The first of 1 to `most` for which `holds`. Fortunes turn only where a portion begins or ends,
// but they can turn both ways, so it tries each in turn.
std::optional<int> First(int most, const std::function<bool(int)>& holds) {
  for (int count = 1; count <= most; ++count) {
    if (holds(count)) return count;
  }
  return std::nullopt;
}

class Forecaster {
 public:
  Forecaster(std::vector<Troop> troops, int points, const HouseRules& rules,
             pb::Engage::Prevent way)
      : troops_(std::move(troops)),
        points_(points),
        rules_(rules),
        way_(way == pb::Engage::ASK ? pb::Engage::BEST : way) {}

  Outcome Fight(int more_points = 0) const {
    return FightPortions(troops_, points_ + more_points, rules_, way_);
  }

  // More enemy points that a troop which lives could face and still live.
  int Room(size_t troop) const {
    int low = 0;  // It lives through `low` more, and not through `high`.
    int high = 1;
    const auto lives = [&](int more) { return Fight(more).troops[troop].tier != kDestroyed; };
    while (lives(high)) low = std::exchange(high, high * 2);
    while (high - low > 1) {
      const int middle = (low + high) / 2;
      (lives(middle) ? low : high) = middle;
    }
    return low;
  }

  // More action points with which a troop that dies would live.
  std::optional<int> Ransom(size_t troop) const {
    std::vector<Troop> troops = troops_;
    const pb::Engage::Prevent way = way_ == pb::Engage::NEVER ? pb::Engage::BEST : way_;
    const auto lives = [&](int more, pb::Engage::Prevent how) {
      troops[troop].ap = troops_[troop].ap + more;
      return FightPortions(troops, points_, rules_, how).troops[troop].tier != kDestroyed;
    };
    if (lives(0, way)) return 0;
    const int most = std::min(kMostOffered, (points_ / kPointsPerTier) + 1);
    return First(most, [&](int more) { return lives(more, way); });
  }

 private:
  static constexpr int kMostOffered = 100;

  std::vector<Troop> troops_;
  int points_;
  const HouseRules& rules_;
  pb::Engage::Prevent way_;
};

// "11 points (1 elite, or 11 minions)".
Cell RoomCell(int points) {
  const int elites = points / Enemies::kPoints[2];
  if (points == 0) return Cell::Integer(0, "no more");
  return Cell::Integer(
      points, Count(points, "minion") + (elites == 0 ? "" : ", or " + Count(elites, "elite")));
}

}  // namespace

std::vector<Troop> TroopsIn(View& view, const pb::Engage& order) {
  std::vector<Troop> troops;
  for (const Id id : order.units()) {
    const auto& unit = view.Get(id).As<Unit>();
    troops.push_back({.tier = unit.tier, .ap = unit.ap});
  }
  return troops;
}

void ForecastEngagement(View& view, const pb::Engage& order, const Enemies& enemies,
                        Report& report) {
  const std::vector<Troop> troops = TroopsIn(view, order);
  const Forecaster forecaster(troops, enemies.points(), view.rules(), order.prevent());
  const Outcome outcome = forecaster.Fight();
  report.Field("enemies", "Against", enemies.ToString());
  report.Field("left", "Left for the characters",
               (enemies - enemies.KilledBy(enemies.points() - outcome.points_left)).ToString());
  report.Table({"units", ""}, {{"name", "Unit"},
                               {"tier_before", "Now"},
                               {"tier", "Ends as"},
                               {"ap_spent", "Points spent"},
                               {"could_take_more", "Could also take"},
                               {"ap_to_save", "To save it"}});
  for (size_t i = 0; i < troops.size(); ++i) {
    const Troop& end = outcome.troops[i];
    const bool lives = end.tier != kDestroyed;
    const int ransom = lives ? 0 : forecaster.Ransom(i).value_or(-1);
    const std::string remedy =
        ransom == 0 ? "spend its own points" : Count(ransom, "more action point");
    report.Row(
        {view.lexicon().Name(order.units(static_cast<int>(i))), TierName(troops[i].tier),
         TierName(end.tier), end.prevented, lives ? RoomCell(forecaster.Room(i)) : Cell::Nothing(),
         ransom < 0 ? Cell::Nothing("out of reach") : Cell::Integer(ransom, lives ? "" : remedy)});
  }
}

}  // namespace muster
