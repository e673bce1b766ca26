// The dice of an entry: drawn from the campaign's seed, or rolled on the table.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "campaign/caller.h"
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

// Table dice that do not fit their rolls. Unlike other refusals, it leaves nothing written at all.
class WrongDice : public Failure {
 public:
  WrongDice(const std::string& cause, std::string next_step)
      : Failure(Kind::kRefused, cause, std::move(next_step)) {}
};

// Faces typed in, all at once or as each roll is asked for. They serve a whole request.
class TableDice : public Dice {
 public:
  explicit TableDice(const std::vector<int>& faces)
      : Dice(/*by_hand=*/true), faces_(faces.begin(), faces.end()) {}
  explicit TableDice(Ask ask) : Dice(/*by_hand=*/true), ask_(std::move(ask)) {}

  int Roll(int sides) override;
  bool all_used() const { return faces_.empty(); }
  void CheckAllUsed() const;

 private:
  void Prepare(int count, int sides, const std::string& purpose) override;

  std::deque<int> faces_;
  Ask ask_;
  int used_ = 0;
  std::string purpose_;
};

// "3,4,1" or "3 4 1". Empty if anything else is there.
std::optional<std::vector<int>> ParseFaces(std::string_view text);

}  // namespace muster
