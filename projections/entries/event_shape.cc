#include "projections/entries/event_shape.h"

#include <algorithm>
#include <numeric>

#include "rules/dice/expression.h"
#include "rules/types.h"

namespace muster {
namespace {

bool AllWithin(const auto& values, int64_t low, int64_t high) {
  return std::ranges::all_of(values, [&](int64_t value) { return value >= low && value <= high; });
}

bool Fits(const pb::Clashes& clashes) {
  const int rows = clashes.faces_size();
  return clashes.sizes_size() > 0 && clashes.sizes_size() % 2 == 0 &&
         clashes.totals_size() == clashes.sizes_size() && AllWithin(clashes.sizes(), 1, rows) &&
         std::accumulate(clashes.sizes().begin(), clashes.sizes().end(), int64_t{0}) == rows &&
         clashes.party_size() == rows && clashes.numbers_size() == rows &&
         clashes.levels_size() == rows && clashes.slain_size() == rows &&
         AllWithin(clashes.party(), 0, clashes.parties_size() - 1) &&
         AllWithin(clashes.faces(), 1, 4);
}

bool Fits(const pb::Rolled& rolled) {
  return AllWithin(rolled.sides(), 1, kMaxSides) &&
         std::ranges::equal(rolled.faces(), rolled.sides(),
                            [](int face, int sides) { return face >= 1 && face <= sides; });
}

bool Fits(const pb::Experience& experience) {
  const int rows = experience.faces_size();
  return experience.gained_size() == rows && experience.soldiers().numbers_size() == rows &&
         experience.soldiers().levels_size() == rows && AllWithin(experience.faces(), 1, 6);
}

bool Fits(const pb::Soldiers& soldiers) {
  const int rows = soldiers.numbers_size();
  return soldiers.names_size() == rows && AllWithin(soldiers.levels(), 0, kMaxLevel) &&
         (soldiers.levels().empty() || soldiers.levels_size() == rows);
}

bool Fits(const pb::GroupArrived& arrived) {
  const pb::Force& force = arrived.force();
  const int rows = force.army() == kWorld ? 0 : force.count();
  return force.side() <= 1 && force.count() >= 1 && force.count() <= kMaxFighters &&
         arrived.numbers_size() == rows && arrived.levels_size() == rows;
}

}  // namespace

bool IsWellFormed(const pb::Event& event) {
  switch (event.kind_case()) {
    case pb::Event::kClashes: return Fits(event.clashes());
    case pb::Event::kRolled: return Fits(event.rolled());
    case pb::Event::kExperience: return Fits(event.experience());
    case pb::Event::kJoined: return Fits(event.joined().soldiers());
    case pb::Event::kLeft: return Fits(event.left().soldiers());
    case pb::Event::kArrived: return Fits(event.arrived());
    case pb::Event::kRecruitment: return AllWithin(event.recruitment().faces(), 1, 4);
    case pb::Event::kStanding: return event.standing().sides_size() == 2;
    case pb::Event::kMorale:
      return event.morale().faces_size() == 2 && AllWithin(event.morale().faces(), 1, 6);
    default: return true;
  }
}

}  // namespace muster
