// The dice in an entry's events, and their check against its seed.
#pragma once

#include <boost/container/flat_map.hpp>
#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "proto/entry.proto.h"
#include "rules/dice/dice_list.h"

namespace muster {

// In the order drawn.
std::vector<Die> DiceOf(const pb::Body& body);
// The clashes, checks or expressions in an event.
int RollCount(const pb::Event& event);
int RollCount(const pb::Body& body);

// Fails unless the entry's seed answers `commitment` and gives its faces.
void CheckDraw(const pb::Entry& entry, std::string_view commitment);
// The same in two parts. A seed that is malformed is the first one's to find.
void CheckSeed(const pb::Entry& entry, std::string_view commitment);
void CheckFaces(const pb::Entry& entry, std::span<const Die> dice);

struct Luck {
  int64_t dice = 0;
  int64_t millionths = 0;  // Of a standard deviation: how far they fell to their owner's good.

  void Add(const Die& die);
  // How many standard deviations above fair dice the sum is.
  double Score() const;
};

// By owner. Dice that are nobody's are left out.
using Lucks = boost::container::small_flat_map<Id, Luck, 2>;
Lucks LuckIn(std::span<const Die> dice);

}  // namespace muster
