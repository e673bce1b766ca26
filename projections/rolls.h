// The dice in an entry's events, and their check against its seed.
#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "proto/entry.pb.h"
#include "rules/types.h"

namespace muster {

struct Die {
  int sides = 0;
  int face = 0;
  int roll = 0;  // Its clash, check or expression, counted from 1 within the entry.
  Id owner = kWorld;
  bool low_is_good = false;
};

// In the order drawn.
std::vector<Die> DiceOf(const pb::Body& body);
// The clashes, checks or expressions in an event.
int RollCount(const pb::Event& event);
int RollCount(const pb::Body& body);

// Fails unless the entry's seed answers `commitment` and gives its faces.
void CheckDraw(const pb::Entry& entry, std::string_view commitment);

struct Luck {
  int64_t dice = 0;
  int64_t millionths = 0;  // The sum of each die's fortune, in standard deviations.

  void Add(int sides, int face, bool low_is_good);
  // How many standard deviations above fair dice the sum is.
  double Score() const;
};

// By owner. Dice that are nobody's are left out.
std::map<Id, Luck> LuckIn(const pb::Body& body);

}  // namespace muster
