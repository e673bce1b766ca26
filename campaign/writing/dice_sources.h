// The dice of an entry: drawn from the campaign's seed, or rolled on the table.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "ledger/seeds.h"
#include "proto/failure.h"
#include "rules/dice/dice.h"

namespace muster {

class SeededDice : public Dice {
 public:
  // Most entries roll nothing, so the seed is fetched only for a first die.
  SeededDice(std::function<Hash()> seed, std::string cut)
      : seed_(std::move(seed)), cut_(std::move(cut)) {}

  int Roll(int sides) override;

 private:
  std::function<Hash()> seed_;
  std::string cut_;
  std::optional<FaceStream> faces_;
};

// Faces typed in. They serve a whole request. If they run out, the refusal asks for the next roll.
class TableDice : public Dice {
 public:
  explicit TableDice(const std::vector<int>& faces)
      : Dice(/*by_hand=*/true), faces_(faces.begin(), faces.end()) {}

  int Roll(int sides) override;
  bool all_used() const { return faces_.empty(); }
  void CheckAllUsed() const;

 private:
  void Prepare(int count, int sides, const std::string& purpose) override;

  std::deque<int> faces_;
  int used_ = 0;
  std::string purpose_;
};

}  // namespace muster
