// Amounts as text, and the names of tallies.
#pragma once

#include <map>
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
inline constexpr const char* kDebt = "debt";

// No name has a control character in it, so one at its start sets a tally apart. A hidden one is
// the books' own, and is never shown or held to zero. The other kind counts an item.
inline bool IsHiddenTally(std::string_view tally) { return tally.starts_with('\1'); }
inline bool IsItemTally(std::string_view tally) { return tally.starts_with('\2'); }
inline bool IsPlainTally(std::string_view tally) {
  return !IsHiddenTally(tally) && !IsItemTally(tally);
}
std::string ItemTally(std::string_view item);
// The item's name, folded.
inline std::string_view ItemOf(std::string_view tally) { return tally.substr(1); }

// What is owed of a tally: "debt" for money, and such as "rations debt" for another.
std::string DebtTally(std::string_view tally);
bool IsDebtTally(std::string_view tally);
std::string_view OwedIn(std::string_view debt_tally);

using Balances = std::map<std::string, Amount>;  // By tally.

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

// "gp" for "gold", and so on, unless the campaign has a coin of that very name. Empty if the word
// names no coin at all; the campaign may lack the one that it does name.
std::string CoinMeant(std::string_view word, std::span<const Coin> coins);

// Reads 1200, 1,200, -5, 1.5gp and "3 gp 5 sp". Refuses what is finer than a hundredth.
Amount ParseAmount(std::string_view text, std::span<const Coin> coins = {});

void CheckBalanceLimit(Amount balance);
// Refuses one past that limit.
Amount CheckedProduct(Amount each, int64_t count);

// "1,200.5".
std::string FormatAmount(Amount amount);
// "1200.5".
std::string PlainAmount(Amount amount);
// "3 × Torch".
std::string FormatItems(Amount count, std::string_view item);
// "1,200 sp", "300 xp", "14 rations".
std::string FormatTally(Amount amount, std::string_view tally, std::span<const Coin> coins);

}  // namespace muster
