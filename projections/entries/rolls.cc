#include "projections/entries/rolls.h"

#include <fmt/core.h>

#include <cmath>

#include "ledger/seeds.h"
#include "projections/entries/entries.h"
#include "proto/with_kind.h"
#include "rules/kinds.h"

namespace muster {
namespace {

constexpr double kMillion = 1e6;

int32_t Fortune(int sides, int face) {
  if (sides < 2) return 0;
  const double deviation = std::sqrt(((static_cast<double>(sides) * sides) - 1) / 12);
  return static_cast<int32_t>(std::lround((face - ((sides + 1) / 2.0)) / deviation * kMillion));
}

// The rules roll the small dice by the thousand.
int32_t QuickFortune(int sides, int face) {
  constexpr int kSmall = 6;
  static const auto fortunes = [] {
    std::array<std::array<int32_t, kSmall + 1>, kSmall + 1> table{};
    for (int die = 1; die <= kSmall; ++die) {
      for (int one = 1; one <= die; ++one) table.at(die).at(one) = Fortune(die, one);
    }
    return table;
  }();
  return sides <= kSmall ? fortunes.at(sides).at(face) : Fortune(sides, face);
}

}  // namespace

std::vector<Die> DiceOf(const pb::Body& body) {
  std::vector<Die> dice;
  int rolls = 0;
  for (const pb::Event& event : body.events()) {
    const auto list = [&](const auto& kind, const auto& message, auto) {
      if (kind.rolls.list == nullptr) return;
      if (rolls == 0) dice.reserve(8);
      const Id owner =
          event.subject() != kWorld ? event.subject() : body.command().roll().subject();
      // NOLINTNEXTLINE(misc-const-correctness): only the events that roll change it.
      DiceList listed{.dice = dice, .owner = owner, .roll = rolls + 1};
      kind.rolls.list(message, listed);
      rolls += kind.rolls.count(message);
    };
    WithKind(event, list, [] {});
  }
  return dice;
}

int RollCount(const pb::Event& event) {
  return WithKind(
      event,
      [](const auto& kind, const auto& message, auto) {
        return kind.rolls.count == nullptr ? 0 : kind.rolls.count(message);
      },
      [] { return 0; });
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

void Luck::Add(const Die& die) {
  dice += die.sides > 1 ? 1 : 0;
  millionths +=
      die.low_is_good ? -QuickFortune(die.sides, die.face) : QuickFortune(die.sides, die.face);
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
