#include "rules/units/units.h"

#include <fmt/core.h>

#include <algorithm>

#include "proto/failure.h"
#include "rules/kinds.h"
#include "rules/text.h"

namespace muster {
namespace {

constexpr std::array<std::string_view, 4> kTierNames = {"destroyed", "green", "seasoned",
                                                        "veteran"};

void ChangeUnit(Unit& unit, const pb::UnitChange& change) {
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

void Post(Assault& assault, const pb::Posted& posted) {
  const size_t index = assault.IndexOf(posted.position());
  if (index == assault.positions.size()) {
    assault.positions.push_back({.id = posted.position(), .name = posted.name()});
  }
  Position& position = assault.positions[index];
  position.known = Enemies::From(posted.known());
  if (posted.has_believed()) position.believed = Enemies::From(posted.believed());
  position.sealed_in = posted.sealed_in();
}

void BreakSeals(Assault& assault, const pb::Uncovered& uncovered) {
  Position& position = assault.positions.at(assault.IndexOf(uncovered.position()));
  position.believed.reset();
  position.sealed_in = 0;
  position.uncovered.insert(position.uncovered.end(), uncovered.secrets().begin(),
                            uncovered.secrets().end());
}

void NoteEngagement(Assault& assault, const pb::Engaged& engaged) {
  assault.positions.at(assault.IndexOf(engaged.position())).known = Enemies::From(engaged.left());
  for (const Id unit : engaged.units()) {
    if (std::ranges::count(assault.sent, unit) == 0) assault.sent.push_back(unit);
  }
  if (engaged.gives_cover()) ++assault.rests;
}

void FightPortion(Unit& unit, const pb::Portion& portion) {
  unit.tier = portion.tier_after();
  unit.fought = true;
  if (portion.prevented()) --unit.ap;
}

void Begin(Assault& assault, const pb::OpenAssault& opened) { assault.party = opened.party(); }

void Rest(Assault& assault, const pb::Cover& /*cover*/) { --assault.rests; }

void Conclude(Assault& assault, const pb::CloseAssault& closed) {
  if (closed.has_won()) assault.won = closed.won();
}

}  // namespace

constexpr EventKind<pb::UnitChange> kUnitEvent{kBy<ChangeUnit>, kNoDice};
constexpr EventKind<pb::Portion> kPortionEvent{kBy<FightPortion>, kNoDice};
constexpr EventKind<pb::OpenAssault> kAssaultOpenedEvent{kBy<Begin>, kNoDice};
constexpr EventKind<pb::Posted> kPostedEvent{kBy<Post>, kNoDice};
constexpr EventKind<pb::Uncovered> kUncoveredEvent{kBy<BreakSeals>, kNoDice};
constexpr EventKind<pb::Engaged> kEngagedEvent{kBy<NoteEngagement>, kNoDice};
constexpr EventKind<pb::Cover> kCoveredEvent{kBy<Rest>, kNoDice};
constexpr EventKind<pb::CloseAssault> kAssaultClosedEvent{kBy<Conclude>, kNoDice};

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
         {Suggestion(name, names) + "To make a new one, post enemies there.",
          Try("assault post", {{"position", Shorten(name)}})},
         Code::kUnknown, "position");
}

size_t Assault::IndexOf(EntryNumber position) const {
  return std::ranges::find(positions, position, &Position::id) - positions.begin();
}

}  // namespace muster
