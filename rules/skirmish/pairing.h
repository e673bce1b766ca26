// Line order, and who meets whom.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "rules/house_rules.h"
#include "rules/skirmish/battle.h"

namespace muster {

// A fighter, by their place in their group's line. It holds until that group buries its dead.
struct Placed {
  GroupIndex group;
  uint32_t place;
};

// The fighters of some groups, handed out in line order. Each group gives them from its front, so
// `taken` (a count for each of the battle's groups) says who is still free for a later line.
class Line {
 public:
  Line(const Battle& battle, std::span<const GroupIndex> groups, std::vector<uint32_t>& taken);

  bool empty() const { return heads_.empty(); }
  const Group& next_group() const { return battle_.groups[heads_.front().group]; }
  Placed Take();
  // Passes over all of the next fighter's group.
  void SkipGroup();

 private:
  // A group's next fighter. The greatest is first in line.
  struct Head {
    int level;
    GroupIndex group;
    bool operator<(const Head& other) const {
      return level != other.level ? level < other.level : group > other.group;
    }
  };
  void Offer(GroupIndex group);

  const Battle& battle_;
  std::vector<uint32_t>& taken_;
  std::vector<Head> heads_;  // A heap.
};

// Every fighter of the groups, in line order.
std::vector<Placed> InLineOrder(const Battle& battle, std::span<const GroupIndex> groups);

// Spare fighters always join the earliest of the smallest clashes, so they go round in turn:
// fighter i of a half is in clash i % clashes.
struct Pairing {
  size_t clashes = 0;
  std::array<std::vector<Placed>, 2> halves;
};

// Two lines of groups. In a volley the first shoots at the second.
using Lines = std::array<std::vector<GroupIndex>, 2>;

struct Engagement {
  bool volley = false;
  std::vector<Pairing> pairings;  // In the order that they are rolled.
  std::vector<uint32_t> taken;    // How many of each group are in a clash.
};

Engagement Pair(const Battle& battle, const Lines& lines, bool volley, const HouseRules& rules);

}  // namespace muster
