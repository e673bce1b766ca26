// What the heading of a column says that it holds.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rules/books/amount.h"

namespace muster {

// "Character_Name:" and "CharacterName" are "character" and "name".
std::vector<std::string> HeadingWords(std::string_view heading);

// A heading that may be one of money or of XP.
struct AmountHeading {
  enum Sense : uint8_t {
    kNeither,   // Such as "Class", or "XP to next level".
    kPlain,     // "Gold", "XP earned".
    kIncoming,  // "Gold +", which is plain unless something outgoing stands beside it.
    kTotal,     // "Total XP", which is read only if there is no other XP.
    kRunning,   // "Gold balance", which is left unread if there is other money.
    kOpening,   // "Starting gold", which gives way to any other.
    kOutgoing,  // "Gold spent".
    kUnclear,   // "Bonus XP", "Loot".
  };

  Sense sense = kNeither;
  std::string tally;  // kMoney or kXp.
  std::string coin;   // The one that it names, if it does. The campaign may lack it.
};

AmountHeading ReadAmountHeading(std::string_view heading, std::span<const Coin> coins);

// Whether a cell reads like "Total", "Grand total:" or "Ada Total".
bool IsTotalLabel(std::string_view cell);
// Whether it has any such word, or is just "All".
bool HintsAtTotal(std::string_view cell);
// Whether a cell reads like "Retired characters" or "Last updated in May", and not like a name.
bool IsSectionLabel(std::string_view cell);
// The same, or like "Heavy infantry".
bool IsTroopLabel(std::string_view cell);

}  // namespace muster
