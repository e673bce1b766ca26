#pragma once

#include <vector>

#include "rules/types.h"

namespace muster {

struct Die {
  int sides = 0;
  int face = 0;
  int roll = 0;  // Its clash, check or expression, counted from 1 within the entry.
  Id owner = kWorld;
  bool low_is_good = false;
};

// Takes the dice of one event.
struct DiceList {
  std::vector<Die>& dice;
  Id owner;  // At first the event's subject, or whoever a plain roll was for.
  int roll;

  void Add(int sides, int face, bool low_is_good = false) {
    dice.push_back(
        {.sides = sides, .face = face, .roll = roll, .owner = owner, .low_is_good = low_is_good});
  }
};

}  // namespace muster
