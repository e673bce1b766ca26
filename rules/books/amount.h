// Amounts as text, and the names of tallies.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "rules/types.h"

namespace muster {

// The tallies that the rules themselves move. A referee can name any other.
inline constexpr const char* kMoney = "money";
inline constexpr const char* kXp = "xp";
inline constexpr const char* kRations = "rations";
inline constexpr const char* kKills = "kills";
inline constexpr const char* kVictories = "victories";
inline constexpr const char* kSessions = "sessions";

struct Account {
  Id holder = kWorld;
  std::string tally;

  auto operator<=>(const Account&) const = default;
};

// Money is counted in the coin whose worth is 1.
struct Coin {
  std::string name;
  Amount worth;

  void serialize(auto& archive) { archive(name, worth); }
};

// Reads 1200, 1,200, -5, 1.5gp and "3 gp 5 sp". Refuses what is finer than a hundredth.
Amount ParseAmount(std::string_view text, std::span<const Coin> coins = {});

void CheckBalanceLimit(Amount balance);

// "1,200.5".
std::string FormatAmount(Amount amount);
// "1200.5".
std::string PlainAmount(Amount amount);
// "1,200 sp", "300 xp", "14 rations".
std::string FormatTally(Amount amount, std::string_view tally, std::span<const Coin> coins);

}  // namespace muster
