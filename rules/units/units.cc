#include "rules/units/units.h"

#include <fmt/core.h>

#include <algorithm>

#include "proto/failure.h"
#include "rules/text.h"

namespace muster {
namespace {

constexpr std::array<std::string_view, 4> kTierNames = {"destroyed", "green", "seasoned",
                                                        "veteran"};

void Apply(Unit& unit, const pb::UnitChange& change) {
  if (change.has_tier()) unit.tier = change.tier();
  if (change.has_max()) unit.max = change.max();
  if (change.has_ap()) unit.ap = change.ap();
  if (change.has_party()) unit.party = change.party();
  if (change.has_won()) unit.won = change.won();
  if (change.has_assault()) {
    unit.assault = change.assault();
    unit.fought = false;
  }
  for (const pb::UnitChange::Member& member : change.members()) {
    auto found = std::ranges::find(unit.members, member.name(), &Member::name);
    if (found == unit.members.end()) found = unit.members.insert(found, {.name = member.name()});
    found->dead = member.dead();
  }
}

void Apply(Assault& assault, const pb::Posted& posted) {
  const size_t index = assault.IndexOf(posted.position());
  if (index == assault.positions.size()) {
    assault.positions.push_back({.id = posted.position(), .name = posted.name()});
  }
  Position& position = assault.positions[index];
  position.known = Enemies::From(posted.known());
  if (posted.has_believed()) position.believed = Enemies::From(posted.believed());
  position.sealed_in = posted.sealed_in();
}

void Apply(Assault& assault, const pb::Uncovered& uncovered) {
  Position& position = assault.positions.at(assault.IndexOf(uncovered.position()));
  position.believed.reset();
  position.sealed_in = 0;
  position.uncovered.insert(position.uncovered.end(), uncovered.secrets().begin(),
                            uncovered.secrets().end());
}

void Apply(Assault& assault, const pb::Engaged& engaged) {
  assault.positions.at(assault.IndexOf(engaged.position())).known = Enemies::From(engaged.left());
  for (const Id unit : engaged.units()) {
    if (std::ranges::count(assault.sent, unit) == 0) assault.sent.push_back(unit);
  }
  if (engaged.gives_cover()) ++assault.rests;
}

}  // namespace

std::string_view TierName(int tier) { return kTierNames.at(tier); }

std::optional<int> TierNamed(std::string_view name) {
  const auto* const found = std::ranges::find(kTierNames, Fold(name));
  return found == kTierNames.end() ? std::nullopt : std::optional<int>(found - kTierNames.begin());
}

const Position* Assault::FindPosition(std::string_view name) const {
  const auto found =
      std::ranges::find(positions, Fold(name), [](const Position& one) { return Fold(one.name); });
  return found == positions.end() ? nullptr : &*found;
}

const Position& Assault::PositionNamed(std::string_view name) const {
  if (const Position* position = FindPosition(name)) return *position;
  std::vector<std::string> names;
  names.reserve(positions.size());
  for (const Position& position : positions) names.push_back(position.name);
  Refuse(fmt::format("This assault has no position called \"{}\".", Shorten(name)),
         Suggestion(name, names) + "`muster assault post` puts enemies at a new one.");
}

size_t Assault::IndexOf(EntryNumber position) const {
  return std::ranges::find(positions, position, &Position::id) - positions.begin();
}

void Apply(Unit& unit, const pb::Event& event) {
  Apply(unit, event.unit());
  if (!event.has_portion()) return;
  unit.tier = event.portion().tier_after();
  unit.fought = true;
  if (event.portion().prevented()) --unit.ap;
}

void Apply(Assault& assault, const pb::Event& event) {
  if (event.has_assault_opened()) assault.party = event.assault_opened().party();
  if (event.has_posted()) Apply(assault, event.posted());
  if (event.has_uncovered()) Apply(assault, event.uncovered());
  if (event.has_engaged()) Apply(assault, event.engaged());
  if (event.has_covered()) --assault.rests;
  if (event.assault_closed().has_won()) assault.won = event.assault_closed().won();
}

}  // namespace muster
