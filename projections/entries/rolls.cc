#include "projections/entries/rolls.h"

#include <fmt/core.h>

#include <cmath>

#include "ledger/seeds.h"
#include "projections/entries/entries.h"

namespace muster {
namespace {

constexpr double kMillion = 1e6;

int32_t Fortune(int sides, int face) {
  if (sides < 2) return 0;
  const double deviation = std::sqrt(((static_cast<double>(sides) * sides) - 1) / 12);
  return static_cast<int32_t>(std::lround((face - ((sides + 1) / 2.0)) / deviation * kMillion));
}

// Of each face of a die that the rules roll by the thousand, from 1.
template <int kSides>
int32_t Fortune(int face) {
  static const auto fortunes = [] {
    std::array<int32_t, kSides + 1> table{};
    for (int one = 1; one <= kSides; ++one) table.at(one) = Fortune(kSides, one);
    return table;
  }();
  return fortunes.at(face);
}

void AddClashDice(const pb::Clashes& clashes, int rolls_before, std::vector<Die>& dice) {
  int row = 0;
  for (int half = 0; half < clashes.sizes_size(); ++half) {
    for (int fighter = 0; fighter < clashes.sizes(half); ++fighter, ++row) {
      dice.push_back({.sides = 4,
                      .face = clashes.faces(row),
                      .roll = rolls_before + (half / 2) + 1,
                      .owner = clashes.parties(static_cast<int>(clashes.party(row))).army(),
                      .fortune = Fortune<4>(clashes.faces(row))});
    }
  }
}

void AddDice(const pb::Body& body, const pb::Event& event, int rolls_before,
             std::vector<Die>& dice) {
  int roll = rolls_before + 1;
  Id owner = event.subject();
  const auto add = [&](int sides, int face, int32_t fortune) {
    dice.push_back(
        {.sides = sides, .face = face, .roll = roll, .owner = owner, .fortune = fortune});
  };
  switch (event.kind_case()) {
    case pb::Event::kClashes: return AddClashDice(event.clashes(), rolls_before, dice);
    case pb::Event::kRolled:
      owner = body.command().roll().subject();
      for (int i = 0; i < event.rolled().faces_size(); ++i) {
        const int sides = event.rolled().sides(i);
        add(sides, event.rolled().faces(i), Fortune(sides, event.rolled().faces(i)));
      }
      return;
    case pb::Event::kRecruitment:
      for (const int face : event.recruitment().faces()) add(4, face, Fortune<4>(face));
      return;
    case pb::Event::kExperience:
      for (const int face : event.experience().faces()) {
        add(6, face, Fortune<6>(face));
        ++roll;
      }
      return;
    case pb::Event::kMorale:  // Low is good.
      if (event.morale().cause() != pb::MoraleRoll::DESERTION) owner = event.morale().army();
      for (const int face : event.morale().faces()) add(6, face, -Fortune<6>(face));
      return;
    default: return;
  }
}

}  // namespace

std::vector<Die> DiceOf(const pb::Body& body) {
  std::vector<Die> dice;
  int rolls = 0;
  for (const pb::Event& event : body.events()) {
    if (RollCount(event) == 0) continue;
    if (rolls == 0) dice.reserve(std::max(8, 2 * event.clashes().faces_size()));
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
  CheckSeed(entry, commitment);
  CheckFaces(entry, DiceOf(entry.body()));
}

void CheckSeed(const pb::Entry& entry, std::string_view commitment) {
  const std::optional<Hash> seed = Hash::From(entry.body().draw().seed());
  if (!seed || CommitmentTo(*seed).view() != commitment) {
    BadEntry(entry.number(), "its seed is not the one that the log had committed to");
  }
}

void CheckFaces(const pb::Entry& entry, std::span<const Die> dice) {
  const pb::Draw& draw = entry.body().draw();
  const std::optional<Hash> seed = Hash::From(draw.seed());
  if (!seed || entry.body().table_dice()) return;
  FaceStream faces(*seed, draw.cut());
  for (const Die& die : dice) {
    const int face = faces.Next(die.sides);
    if (face == die.face) continue;
    BadEntry(entry.number(), fmt::format("in roll {}.{} a d{} shows {}, but the seed gives {}",
                                         entry.number(), die.roll, die.sides, die.face, face));
  }
}

double Luck::Score() const {
  return dice == 0 ? 0 : static_cast<double>(millionths) / kMillion / std::sqrt(dice);
}

Lucks LuckIn(std::span<const Die> dice) {
  Lucks lucks;
  for (const Die& die : dice) {
    if (die.owner != kWorld) lucks[die.owner].Add(die);
  }
  return lucks;
}

}  // namespace muster
