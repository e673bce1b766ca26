#include "rules/skirmish/clash.h"

#include <fmt/format.h>

#include <algorithm>

#include "rules/armies/army.h"

namespace muster {
namespace {

constexpr int kRangedPenalty = -2;

// One side of one clash: every `stride`-th fighter of a pairing's half, from `first` on.
struct Half {
  std::span<const Placed> fighters;
  size_t first = 0;
  size_t stride = 1;
  int total = 0;
  int first_row = 0;  // In the record.

  size_t size() const { return (fighters.size() - first + stride - 1) / stride; }
  const Placed& operator[](size_t i) const { return fighters[first + (i * stride)]; }
};

class Clasher {
 public:
  Clasher(Battle& battle, const Engagement& engagement, const HouseRules& rules, Dice& dice,
          std::vector<Death>& deaths, pb::Clashes* record)
      : battle_(battle),
        volley_(engagement.volley),
        rules_(rules),
        dice_(dice),
        deaths_(deaths),
        record_(record),
        parties_(battle.groups.size()) {
    if (record != nullptr) record->set_volley(volley_);
    for (GroupIndex group = 0; group < parties_.size(); ++group) {
      if (engagement.taken[group] > 0) AddParty(group);
    }
  }

  void Roll(const Pairing& pairing, size_t clash) {
    Half first{.fighters = pairing.halves[0], .first = clash, .stride = pairing.clashes};
    Half second{.fighters = pairing.halves[1], .first = clash, .stride = pairing.clashes};
    dice_.Announce(static_cast<int>(first.size() + second.size()), 4, [&] {
      return fmt::format("{} against {}, a die each in that order", Names(first), Names(second));
    });
    RollTotal(first);
    RollTotal(second);
    if (first.total > second.total) Strike(first, second);
    if (second.total > first.total && !volley_) Strike(second, first);
  }

 private:
  struct Party {
    int modifier = 0;
    uint32_t index = 0;  // In the record.
  };

  void AddParty(GroupIndex index) {
    const Group& group = battle_.groups[index];
    const Score modifiers = ClashModifiers(battle_, group, volley_);
    parties_[index].modifier = modifiers.total();
    if (record_ == nullptr) return;
    parties_[index].index = record_->parties_size();
    pb::Clashes::Party& party = *record_->add_parties();
    party.set_group(index);
    party.set_name(group.name);
    party.set_army(group.army);
    modifiers.StoreIn(*party.mutable_parts());
    party.set_flanked(group.Has(Tactic::kFlanked));
    party.set_defended(group.Has(Tactic::kDefended));
  }

  Fighter& FighterAt(const Placed& placed) {
    return battle_.groups[placed.group].InLine(placed.place);
  }

  void RollTotal(Half& half) {
    if (record_ != nullptr) half.first_row = record_->faces_size();
    int best_level = 0;
    for (size_t i = half.first; i < half.fighters.size(); i += half.stride) {
      const Placed& placed = half.fighters[i];
      const Fighter& fighter = FighterAt(placed);
      const int face = dice_.Roll(4);
      half.total += face + parties_[placed.group].modifier;
      if (!battle_.groups[placed.group].Has(Tactic::kFlanked)) {
        best_level = std::max<int>(best_level, fighter.level);
      }
      if (record_ == nullptr) continue;
      record_->add_party(parties_[placed.group].index);
      record_->add_numbers(fighter.number);
      record_->add_levels(fighter.level);
      record_->add_faces(face);
      record_->add_slain(false);
    }
    half.total += best_level;
    if (record_ == nullptr) return;
    record_->add_sizes(record_->faces_size() - half.first_row);
    record_->add_totals(half.total);
  }

  void Strike(const Half& winners, const Half& losers) {
    const Death::Who killer{.group = winners[0].group, .number = FighterAt(winners[0]).number};
    const size_t count = losers.size();
    for (size_t i = rules_.whole_gang_dies ? 0 : count - 1; i < count; ++i) {
      const bool defended = battle_.groups[losers[i].group].Has(Tactic::kDefended);
      if (defended && winners.total - losers.total == 1) continue;
      Fighter& victim = FighterAt(losers[i]);
      victim.slain = true;
      deaths_.push_back({.victim = {losers[i].group, victim.number}, .killer = killer});
      if (record_ != nullptr) record_->set_slain(losers.first_row + static_cast<int>(i), true);
    }
  }

  std::string Names(const Half& half) {
    std::vector<std::string> names;
    names.reserve(half.size());
    for (size_t i = 0; i < half.size(); ++i) {
      names.push_back(SoldierLabel(battle_.groups[half[i].group].name, FighterAt(half[i]).number));
    }
    return fmt::to_string(fmt::join(names, ", "));
  }

  Battle& battle_;
  bool volley_;
  const HouseRules& rules_;
  Dice& dice_;
  std::vector<Death>& deaths_;
  pb::Clashes* record_;
  std::vector<Party> parties_;  // By group.
};

}  // namespace

Score ClashModifiers(const Battle& battle, const Group& group, bool volley) {
  Score score;
  if (group.Has(Tactic::kMounted) && !battle.no_room) {
    score.Add(pb::Part::MOUNTED, std::max(1, group.tactics.mount / 2), group.tactics.mount);
  }
  if (group.Has(Tactic::kRanged) && !volley) score.Add(pb::Part::RANGED, kRangedPenalty);
  score.Add(pb::Part::REFEREE, group.tactics.bonus);
  return score;
}

void RollClashes(Battle& battle, const Engagement& engagement, const HouseRules& rules, Dice& dice,
                 std::vector<Death>& deaths, pb::Clashes* record) {
  Clasher clasher(battle, engagement, rules, dice, deaths, record);
  for (const Pairing& pairing : engagement.pairings) {
    for (size_t clash = 0; clash < pairing.clashes; ++clash) clasher.Roll(pairing, clash);
  }
}

}  // namespace muster
