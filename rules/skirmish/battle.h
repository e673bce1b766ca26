// The state of a battle.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rules/skirmish/tactics.h"
#include "rules/types.h"

namespace muster {

using GroupIndex = uint32_t;

struct Fighter {
  uint32_t number = 0;
  int16_t level = 0;
  bool slain = false;  // In the step being rolled; a group's `living` then loses them.

  void serialize(auto& archive) { archive(number, level); }
};

struct Group {
  enum class Posture : uint8_t { kStanding, kFled, kWithdrawn };

  std::string name;
  uint32_t side = 0;
  Id army = kWorld;           // None for a band.
  std::optional<int> morale;  // A band's, unless it is fearless.
  Tactics tactics;
  uint32_t commander = 0;
  int strength = 0;  // At its arrival.
  Posture posture = Posture::kStanding;
  // The first in line is at the back, where deaths are cheap: a round then costs what its clashes
  // do, however many wait behind them.
  std::vector<Fighter> living;

  Fighter& InLine(size_t place) { return living[living.size() - 1 - place]; }
  const Fighter& InLine(size_t place) const { return living[living.size() - 1 - place]; }
  int alive() const { return static_cast<int>(living.size()); }
  int dead() const { return strength - alive(); }
  int CountIf(Posture wanted) const { return posture == wanted ? alive() : 0; }
  int standing() const { return CountIf(Posture::kStanding); }
  bool fearless() const { return army == kWorld && !morale; }
  bool Has(Tactic tactic) const { return tactics.Has(tactic); }

  // Removes the slain from among the first `depth` in line.
  void Bury(size_t depth);

  void serialize(auto& archive) {
    archive(name, side, army, morale, tactics, commander, strength, posture, living);
  }
};

struct Battle {
  static constexpr const char* kNoun = "a battle";

  int round = 0;
  int front = 0;  // 0 for no limit.
  bool no_room = false;
  std::vector<Group> groups;  // In order of arrival.
  std::optional<uint32_t> winner;
  std::map<Id, Id>
      led_in;  // By army, the latest game session during which its general led it here.

  // Each side's groups, in group order.
  std::vector<GroupIndex> Side(uint32_t side) const;
  std::vector<GroupIndex> GroupOrder() const;
  int Standing(uint32_t side) const;
  int Dead(uint32_t side) const;
  bool Decided() const { return Standing(0) == 0 || Standing(1) == 0; }
  // The side that stands alone, if one does.
  std::optional<uint32_t> LastStanding() const;
  // The armies in it, in group order.
  std::vector<Id> Armies() const;
  // Refuses an unknown name.
  GroupIndex GroupNamed(std::string_view name) const;

  void serialize(auto& archive) { archive(round, front, no_room, groups, winner, led_in); }
};

void AddGroup(Battle& battle, const pb::GroupArrived& arrived);
void SetGround(Battle& battle, const pb::BattleChange& change);

}  // namespace muster
