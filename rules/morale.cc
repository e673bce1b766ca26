#include "rules/morale.h"

#include <algorithm>

#include "rules/kinds.h"

namespace muster {
namespace {

constexpr int kLedBonus = 3;
constexpr int kCommanderBonus = 1;

void AddLeader(Score& score, Leader leader) {
  if (leader == Leader::kGeneral) score.Add(pb::Part::LED, kLedBonus);
  if (leader == Leader::kCommander) score.Add(pb::Part::COMMANDER, kCommanderBonus);
}

}  // namespace

void Score::Add(pb::Part::Source source, int value, int basis) {
  const bool base = source == pb::Part::GENERAL || source == pb::Part::BAND;
  if (value == 0 && !base) return;
  parts_.push_back({.source = source, .value = value, .basis = basis});
  total_ += value;
}

void Score::StoreIn(Parts& parts) const {
  for (const Part& part : parts_) {
    pb::Part& stored = *parts.Add();
    stored.set_source(part.source);
    stored.set_value(part.value);
    stored.set_basis(part.basis);
  }
}

int EarnedMorale(int general_level, const HouseRules& rules) {
  return (general_level + (rules.morale_rounds_up ? 1 : 0)) / 2;
}

Score ArmyMorale(const Leadership& leadership, Leader leader, int bonus, const HouseRules& rules) {
  const int level = leadership.general_level;
  Score score;
  score.Add(pb::Part::GENERAL, EarnedMorale(level, rules), level);
  AddLeader(score, leader);
  score.Add(pb::Part::RULING, leadership.modifier);
  score.Add(pb::Part::REFEREE, bonus);
  score.Add(pb::Part::BOUNDS, std::clamp(score.total(), 0, kMaxArmyMorale) - score.total());
  return score;
}

Score BandMorale(int morale, Leader leader, int bonus) {
  Score score;
  score.Add(pb::Part::BAND, morale);
  AddLeader(score, leader);
  score.Add(pb::Part::REFEREE, bonus);
  return score;
}

int WaysToHold(int score) {
  int ways = 0;
  for (int first = 1; first <= 6; ++first) ways += std::clamp(score - first, 0, 6);
  return ways;
}

bool CheckMorale(const Score& score, const std::string& name, Dice& dice, pb::MoraleRoll* record) {
  dice.Announce(2, 6, [&] { return "the morale of " + name; });
  const int first = dice.Roll(6);
  const int second = dice.Roll(6);
  const bool held = first + second <= score.total();
  if (record != nullptr) {
    record->set_name(name);
    score.StoreIn(*record->mutable_parts());
    record->add_faces(first);
    record->add_faces(second);
    record->set_held(held);
  }
  return held;
}

namespace {

void FailCheck(Subject& subject, const pb::MoraleRoll& check, const Stamp& /*stamp*/) {
  if (check.held()) return;
  if (check.cause() == pb::MoraleRoll::DESERTION) return StateOf<Army>(subject).Desert(check.who());
  StateOf<Battle>(subject).groups.at(check.who()).posture = Group::Posture::kFled;
}

void ListCheck(const pb::MoraleRoll& check, DiceList& dice) {
  if (check.cause() != pb::MoraleRoll::DESERTION) dice.owner = check.army();
  for (const int face : check.faces()) dice.Add(6, face, /*low_is_good=*/true);
}

bool CheckFits(const pb::MoraleRoll& check) {
  return check.faces_size() == 2 && AllWithin(check.faces(), 1, 6);
}

}  // namespace

constexpr EventKind<pb::MoraleRoll> kMoraleEvent{FailCheck, {kOneRoll, ListCheck}, CheckFits};

}  // namespace muster
