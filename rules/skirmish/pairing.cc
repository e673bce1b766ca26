#include "rules/skirmish/pairing.h"

#include <algorithm>

namespace muster {
namespace {

class Pairer {
 public:
  Pairer(const Battle& battle, bool volley, const HouseRules& rules)
      : battle_(battle),
        rules_(rules),
        room_(volley || battle.front == 0 ? kMaxFighters : battle.front) {
    engagement_.volley = volley;
    engagement_.taken.resize(battle.groups.size());
  }

  Engagement Pair(const Lines& lines) && {
    PairTargets(lines, 0);
    if (!engagement_.volley) PairTargets(lines, 1);
    PairOff({lines[0], lines[1]}, {true, !engagement_.volley});
    return std::move(engagement_);
  }

 private:
  void PairTargets(const Lines& lines, size_t half) {
    for (const GroupIndex& group : lines.at(half)) {
      const std::string& name = battle_.groups[group].tactics.target;
      if (name.empty()) continue;
      for (const GroupIndex& foe : lines.at(1 - half)) {
        if (battle_.groups[foe].name != name) continue;
        const std::span<const GroupIndex> own(&group, 1);
        const std::span<const GroupIndex> target(&foe, 1);
        PairOff(half == 0 ? std::array{own, target} : std::array{target, own},
                {half == 0, half == 1});
      }
    }
  }

  void PairOff(std::array<std::span<const GroupIndex>, 2> groups, std::array<bool, 2> spares_join) {
    std::array lines = {Line(battle_, groups[0], engagement_.taken),
                        Line(battle_, groups[1], engagement_.taken)};
    Pairing pairing;
    for (; room_ > 0 && !lines[0].empty() && !lines[1].empty(); --room_, ++pairing.clashes) {
      pairing.halves[0].push_back(lines[0].Take());
      pairing.halves[1].push_back(lines[1].Take());
    }
    if (pairing.clashes == 0) return;
    if (spares_join[0]) AddSpares(lines[0], pairing.halves[0], pairing.clashes);
    if (spares_join[1]) AddSpares(lines[1], pairing.halves[1], pairing.clashes);
    engagement_.pairings.push_back(std::move(pairing));
  }

  // Clashes only grow, so once one fighter has to wait, all of that group do.
  void AddSpares(Line& line, std::vector<Placed>& half, size_t clashes) const {
    while (!line.empty()) {
      if (half.size() / clashes < Limit(line.next_group())) {
        half.push_back(line.Take());
      } else {
        line.SkipGroup();
      }
    }
  }

  size_t Limit(const Group& group) const {
    if (engagement_.volley) return rules_.swarm_limit;
    const int ranks = rules_.rank_limit * (group.Has(Tactic::kSpears) ? 2 : 1);
    return group.Has(Tactic::kSwarm) ? std::max(ranks, rules_.swarm_limit) : ranks;
  }

  const Battle& battle_;
  const HouseRules& rules_;
  int room_;  // For more clashes.
  Engagement engagement_;
};

}  // namespace

Line::Line(const Battle& battle, std::span<const GroupIndex> groups, std::vector<uint32_t>& taken)
    : battle_(battle), taken_(taken) {
  for (const GroupIndex group : groups) Offer(group);
}

void Line::Offer(GroupIndex group) {
  if (taken_[group] == battle_.groups[group].living.size()) return;
  heads_.push_back({.level = battle_.groups[group].InLine(taken_[group]).level, .group = group});
  std::ranges::push_heap(heads_, std::less());
}

Placed Line::Take() {
  const Head head = heads_.front();
  const Group& group = next_group();
  const uint32_t next = ++taken_[head.group];
  if (next == group.living.size() || group.InLine(next).level != head.level) {
    SkipGroup();
    Offer(head.group);
  }
  return {.group = head.group, .place = next - 1};
}

void Line::SkipGroup() {
  std::ranges::pop_heap(heads_, std::less());
  heads_.pop_back();
}

std::vector<Placed> InLineOrder(const Battle& battle, std::span<const GroupIndex> groups) {
  std::vector<uint32_t> taken(battle.groups.size());
  std::vector<Placed> fighters;
  for (Line line(battle, groups, taken); !line.empty();) fighters.push_back(line.Take());
  return fighters;
}

Engagement Pair(const Battle& battle, const Lines& lines, bool volley, const HouseRules& rules) {
  return Pairer(battle, volley, rules).Pair(lines);
}

}  // namespace muster
