#include "projections/rolls.h"

#include <fmt/core.h>

#include <cmath>

#include "ledger/seeds.h"
#include "projections/entries.h"

namespace muster {
namespace {

constexpr double kMillion = 1e6;

void AddClashDice(const pb::Clashes& clashes, int rolls_before, std::vector<Die>& dice) {
  int row = 0;
  for (int half = 0; half < clashes.sizes_size(); ++half) {
    for (int fighter = 0; fighter < clashes.sizes(half); ++fighter, ++row) {
      dice.push_back({.sides = 4,
                      .face = clashes.faces(row),
                      .roll = rolls_before + (half / 2) + 1,
                      .owner = clashes.parties(static_cast<int>(clashes.party(row))).army()});
    }
  }
}

void AddDice(const pb::Body& body, const pb::Event& event, int rolls_before,
             std::vector<Die>& dice) {
  Die die{.roll = rolls_before + 1, .owner = event.subject()};
  const auto add = [&](int sides, int face) {
    die.sides = sides;
    die.face = face;
    dice.push_back(die);
  };
  switch (event.kind_case()) {
    case pb::Event::kClashes: return AddClashDice(event.clashes(), rolls_before, dice);
    case pb::Event::kRolled:
      die.owner = body.command().roll().subject();
      for (int i = 0; i < event.rolled().faces_size(); ++i) {
        add(event.rolled().sides(i), event.rolled().faces(i));
      }
      return;
    case pb::Event::kRecruitment:
      for (const int face : event.recruitment().faces()) add(4, face);
      return;
    case pb::Event::kExperience:
      for (const int face : event.experience().faces()) {
        add(6, face);
        ++die.roll;
      }
      return;
    case pb::Event::kMorale:
      die.low_is_good = true;
      if (event.morale().cause() != pb::MoraleRoll::DESERTION) die.owner = event.morale().army();
      for (const int face : event.morale().faces()) add(6, face);
      return;
    default: return;
  }
}

}  // namespace

std::vector<Die> DiceOf(const pb::Body& body) {
  std::vector<Die> dice;
  int rolls = 0;
  for (const pb::Event& event : body.events()) {
    AddDice(body, event, rolls, dice);
    rolls += RollCount(event);
  }
  return dice;
}

int RollCount(const pb::Event& event) {
  switch (event.kind_case()) {
    case pb::Event::kClashes: return event.clashes().sizes_size() / 2;
    case pb::Event::kExperience: return event.experience().faces_size();
    case pb::Event::kRolled:
    case pb::Event::kRecruitment:
    case pb::Event::kMorale: return 1;
    default: return 0;
  }
}

int RollCount(const pb::Body& body) {
  int rolls = 0;
  for (const pb::Event& event : body.events()) rolls += RollCount(event);
  return rolls;
}

void CheckDraw(const pb::Entry& entry, std::string_view commitment) {
  const pb::Draw& draw = entry.body().draw();
  const std::optional<Hash> seed = Hash::From(draw.seed());
  if (!seed || CommitmentTo(*seed).view() != commitment) {
    BadEntry(entry.number(), "its seed is not the one that the log had committed to");
  }
  if (entry.body().table_dice()) return;
  FaceStream faces(*seed, draw.cut());
  for (const Die& die : DiceOf(entry.body())) {
    const int face = faces.Next(die.sides);
    if (face == die.face) continue;
    BadEntry(entry.number(), fmt::format("in roll {}.{} a d{} shows {}, but the seed gives {}",
                                         entry.number(), die.roll, die.sides, die.face, face));
  }
}

void Luck::Add(int sides, int face, bool low_is_good) {
  if (sides < 2) return;
  const double deviation = std::sqrt(((static_cast<double>(sides) * sides) - 1) / 12);
  const double fortune = (face - ((sides + 1) / 2.0)) / deviation;
  ++dice;
  millionths += std::llround((low_is_good ? -fortune : fortune) * kMillion);
}

double Luck::Score() const {
  return dice == 0 ? 0 : static_cast<double>(millionths) / kMillion / std::sqrt(dice);
}

std::map<Id, Luck> LuckIn(const pb::Body& body) {
  std::map<Id, Luck> luck;
  for (const Die& die : DiceOf(body)) {
    if (die.owner != kWorld) luck[die.owner].Add(die.sides, die.face, die.low_is_good);
  }
  return luck;
}

}  // namespace muster
