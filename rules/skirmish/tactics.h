// Tactics and bands, and how they are typed.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "proto/skirmish.pb.h"

namespace muster {

// Bits of the stored format.
enum class Tactic : uint16_t {
  kLed = 1U << 0U,
  kSpears = 1U << 1U,
  kSwarm = 1U << 2U,
  kFlanked = 1U << 3U,
  kPoles = 1U << 4U,
  kDefended = 1U << 5U,
  kMounted = 1U << 6U,
  kMerciful = 1U << 7U,
  kRanged = 1U << 8U,
  kReserve = 1U << 9U,
  kOutOfSight = 1U << 10U,
  kUncatchable = 1U << 11U,
};

struct Tactics {
  uint32_t flags = 0;
  int mount = 0;  // Hit dice.
  int bonus = 0;
  int morale_bonus = 0;
  std::string target;

  static Tactics From(const pb::Tactics& stored);
  pb::Tactics Stored() const;

  bool Has(Tactic tactic) const { return (flags & static_cast<uint32_t>(tactic)) != 0; }
  void Set(Tactic tactic, bool on);
  // From text such as "spears mounted 3 target Wolf Riders". To unset needs no values.
  void Set(std::string_view text);
  void Unset(std::string_view text);
  // As Set reads them: one by one, and together.
  std::vector<std::string> Each() const;
  std::string ToString() const;

  void serialize(auto& archive) { archive(flags, mount, bonus, morale_bonus, target); }
};

// Reads "COUNT NAME level L morale M TACTIC...", with "fearless" in place of "morale M".
pb::Force ParseBand(std::string_view text);

}  // namespace muster
