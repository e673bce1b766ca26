#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "proto/entry.pb.h"
#include "rules/dice/dice.h"
#include "rules/morale.h"
#include "rules/skirmish/clash.h"

namespace muster {

// A battle with all else that its rules need.
struct Field {
  Battle battle;
  std::vector<Leadership> leadership;  // For each group; a band's is unused.
};

// A fearless group has none.
std::optional<Score> MoraleOf(const Field& field, GroupIndex index, const HouseRules& rules);
// How many more must die before the group's next check, if it has one left.
std::optional<int> DeathsUntilCheck(const Group& group);

// Why the next round would roll no die, if it would not.
enum class StandOff : uint8_t { kDecided, kNoShooters, kPoles };
std::optional<StandOff> FindStandOff(const Battle& battle, bool volley_only);

// `battle fight` and `odds` give up after this many rounds in a row without a death.
inline constexpr int kBloodlessRounds = 20;

// Plays rounds until there is no point in another. `round` plays one, and returns the battle.
void FightOut(const Battle& start, const std::function<const Battle&()>& round);

// The steps of a skirmish, in the order of their dice. They change the field as they go. The
// campaign and `odds` both play through this, and differ only in their dice and in keeping events.
class Skirmish {
 public:
  // Gives a new event of the battle's to fill in.
  using Recorder = std::function<pb::Event&()>;

  Skirmish(Field& field, const HouseRules& rules, Dice& dice, Recorder record = nullptr)
      : field_(field),
        battle_(field.battle),
        rules_(rules),
        dice_(dice),
        record_(std::move(record)) {}

  // There must be no stand-off.
  void Round(bool volley_only);
  // The groups must be standing, and in group order.
  void Scare(std::span<const GroupIndex> groups, const std::string& reason);
  void Kill(GroupIndex group, std::span<const uint32_t> places);

  // Of the latest step.
  const std::vector<Death>& deaths() const { return deaths_; }

 private:
  void Begin();
  void CommitReserves();
  void Engage(std::span<const Lines> lines, bool volley);
  void CheckLosses();
  // Returns whether the group still stands.
  bool Check(GroupIndex index, pb::MoraleRoll::Cause cause, int basis, const std::string& detail);
  // Spreads the flights so far, and rides down those who ran.
  void Rout();
  void Pursue(uint32_t side);
  void BuryUnrolled(GroupIndex index, bool ridden_down);

  Field& field_;
  Battle& battle_;
  const HouseRules& rules_;
  Dice& dice_;
  Recorder record_;
  std::vector<int> quarters_before_;
  std::vector<GroupIndex> flights_;
  std::vector<Death> deaths_;
};

}  // namespace muster
