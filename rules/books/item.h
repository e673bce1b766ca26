#pragma once

#include <optional>
#include <string>

#include "rules/types.h"

namespace muster {

// A kind of item. It has no clock, so that any party can find one on any date. Each of its facts is
// the latest that a live entry gave.
struct Item {
  std::string name;
  std::optional<Amount> value;
  std::optional<Amount> price;  // If it is in the shop.
  std::string text;
  std::string truly;  // Once it is identified.
  EntryNumber found_in = 0;
  std::string revealed;  // Its secret, if the seal is broken.

  // The one entry that can hold its secret.
  EntryNumber sealed_in() const { return found_in + 1; }
};

}  // namespace muster
