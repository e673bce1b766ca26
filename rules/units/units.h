// The state of troop units and assaults.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "proto/units.pb.h"
#include "rules/types.h"
#include "rules/units/enemies.h"

namespace muster {

inline constexpr int kDestroyed = 0;
inline constexpr int kGreen = 1;
inline constexpr int kVeteran = 3;
inline constexpr int kMaxActionPoints = 1'000;

// "destroyed", "green", "seasoned" or "veteran", and back.
std::string_view TierName(int tier);
std::optional<int> TierNamed(std::string_view name);

struct Member {
  std::string name;
  bool dead = false;

  void serialize(auto& archive) { archive(name, dead); }
};

struct Unit {
  static constexpr const char* kNoun = "a troop unit";

  int tier = kGreen;
  int max = kGreen;
  int ap = 0;
  Id party = kWorld;
  std::string won;  // How it was won or hired.
  std::vector<Member> members;
  Id assault = kWorld;  // The open one that it has been sent to.
  bool fought = false;  // In that assault.

  void serialize(auto& archive) { archive(tier, max, ap, party, won, members, assault, fought); }
};

// Only what is public. The hidden part of its strength lies in sealed entries.
struct Position {
  EntryNumber id = 0;
  std::string name;
  Enemies known;
  std::optional<Enemies> believed;  // While the truth is hidden.
  EntryNumber sealed_in = 0;
  std::vector<EntryNumber> uncovered;  // The sealed entries that have taken effect.

  const Enemies& apparent() const { return believed ? *believed : known; }
  void serialize(auto& archive) { archive(id, name, known, believed, sealed_in, uncovered); }
};

struct Assault {
  static constexpr const char* kNoun = "an assault";

  Id party = kWorld;
  std::vector<Position> positions;
  std::vector<Id> sent;
  int rests = 0;  // Short rests that can still be taken under cover.
  std::optional<bool> won;

  const Position* FindPosition(std::string_view name) const;
  // Refuses an unknown name.
  const Position& PositionNamed(std::string_view name) const;
  size_t IndexOf(EntryNumber position) const;

  void serialize(auto& archive) { archive(party, positions, sent, rests, won); }
};

}  // namespace muster
