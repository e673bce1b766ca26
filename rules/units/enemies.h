#pragma once

#include <array>
#include <string>
#include <string_view>

#include "proto/units.pb.h"

namespace muster {

// The enemies at a position.
struct Enemies {
  // Minions, standards, elites and solos: the order in which they die.
  static constexpr std::array<int, 4> kPoints = {1, 4, 8, 20};
  std::array<int, 4> counts{};

  // Reads "2 elites, 1 standard, 6 minions", or "none".
  static Enemies Parse(std::string_view text);
  // Refuses counts past the limit.
  static Enemies From(const pb::Enemies& stored);
  pb::Enemies Stored() const;
  std::string ToString() const;

  int points() const;
  // Those who die when that many points are taken out. One only partly paid for is unhurt.
  Enemies KilledBy(int points) const;
  Enemies operator+(const Enemies& other) const;
  // Never below none.
  Enemies operator-(const Enemies& other) const;
  bool operator==(const Enemies&) const = default;

  void serialize(auto& archive) { archive(counts); }
};

}  // namespace muster
