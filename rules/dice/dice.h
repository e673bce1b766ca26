#pragma once

#include <string>

namespace muster {

// Where the rules get their faces: a seed, dice on a table, or a simulation.
class Dice {
 public:
  Dice() = default;
  Dice(const Dice&) = delete;
  Dice& operator=(const Dice&) = delete;
  virtual ~Dice() = default;

  // Comes before the dice of each clash, check or term. `purpose` returns words such as "the
  // morale of Orcs", and is called only if a person is rolling.
  void Announce(int count, int sides, const auto& purpose) {
    if (by_hand_) Prepare(count, sides, purpose());
  }
  virtual int Roll(int sides) = 0;

 protected:
  explicit Dice(bool by_hand) : by_hand_(by_hand) {}

 private:
  virtual void Prepare(int /*count*/, int /*sides*/, const std::string& /*purpose*/) {}

  bool by_hand_ = false;
};

// Stands in where nothing may be rolled, as in a dry run. Every morale check that can hold, does.
class StandInDice : public Dice {
 public:
  int Roll(int /*sides*/) override { return 1; }
};

}  // namespace muster
