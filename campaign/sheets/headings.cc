#include "campaign/sheets/headings.h"

#include <algorithm>
#include <utility>

#include "campaign/sheets/numbers.h"
#include "rules/text.h"

namespace muster {
namespace {

constexpr std::string_view kXpWords = "xp exp experience";
constexpr std::string_view kMoneyWords = "money cash coin coins currency funds purse wealth";
// These are often money, and often not.
constexpr std::string_view kLootWords =
    "loot treasure amount reward rewards share pay payment income gem gems jewelry jewellery bank "
    "or argent oro plata silber kupfer geld";
constexpr std::string_view kIdleWords =
    "piece pieces point points pts earned gained gain awarded award awards found received change "
    "net each per of in the this session character pc player value";
constexpr std::string_view kOutgoingWords =
    "out spent spend spending lost loss paid cost costs expense expenses debit upkeep wages";
constexpr std::string_view kTotalWords = "total totals subtotal sum";
constexpr std::string_view kRunningWords =
    "balance running cumulative current held hand date new far";
constexpr std::string_view kOpeningWords = "starting start initial opening previous before";
// These make it a measure of something else.
constexpr std::string_view kOtherWords =
    "next need needed required until threshold modifier mod multiplier rate percent passive";

bool IsAmong(std::string_view word, std::string_view words) {
  for (size_t at = words.find(word); at != std::string_view::npos; at = words.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) {
      return true;
    }
  }
  return false;
}

// Takes out of `words` those among `wanted`, and says whether there were any.
bool TakeWords(std::vector<std::string>& words, std::string_view wanted) {
  return std::erase_if(words, [&](const std::string& word) { return IsAmong(word, wanted); }) > 0;
}

// Takes out of `words` those that name coins, and gives the coins, once each.
std::vector<std::string> TakeCoins(std::vector<std::string>& words, std::span<const Coin> coins) {
  std::vector<std::string> named;
  std::erase_if(words, [&](const std::string& word) {
    const std::string coin = CoinMeant(word, coins);
    if (!coin.empty() && std::ranges::count(named, coin) == 0) named.push_back(coin);
    return !coin.empty();
  });
  return named;
}

// "XP %" or "XP to level", but not "XP (+10%)".
bool IsRateOrGoal(std::string_view folded) {
  return (folded.find('%') != std::string_view::npos &&
          folded.find_first_of(kDigits) == std::string_view::npos) ||
         folded.find(" to l") != std::string_view::npos;
}

// "Gold -" or "Gold (-)", but not "Gold - party".
bool HasMinusSign(std::string_view folded) {
  return folded.starts_with('-') || folded.ends_with('-') ||
         folded.find("-)") != std::string_view::npos ||
         folded.find("- (") != std::string_view::npos;
}

}  // namespace

std::vector<std::string> HeadingWords(std::string_view heading) {
  std::string spaced = Shorten(heading, 100, "");
  const auto is_small = [&](size_t at) {
    return at < spaced.size() && spaced[at] >= 'a' && spaced[at] <= 'z';
  };
  for (size_t at = spaced.size(); at-- > 1;) {
    const bool is_capital = spaced[at] >= 'A' && spaced[at] <= 'Z';
    if (is_capital && (is_small(at - 1) || (is_small(at + 1) && is_small(at + 2)))) {
      spaced.insert(at, " ");
    }
  }
  return Split(Fold(spaced), " \t\n_-+:;*#/.,?!'\"()[]$");
}

AmountHeading ReadAmountHeading(std::string_view heading, std::span<const Coin> coins) {
  std::vector<std::string> words = HeadingWords(heading);
  const std::string folded = Fold(heading);
  if (words.empty() || TakeWords(words, kOtherWords) || IsRateOrGoal(folded)) return {};
  const bool plus = folded.find('+') != std::string::npos || words.back() == "in";
  const bool minus = HasMinusSign(folded);

  AmountHeading read;
  const std::vector<std::string> named = TakeCoins(words, coins);
  if (!named.empty()) read.coin = named.back();
  const bool xp = TakeWords(words, kXpWords);
  const bool money = TakeWords(words, kMoneyWords) || !named.empty();
  const bool loot = TakeWords(words, kLootWords);
  const bool outgoing = TakeWords(words, kOutgoingWords);
  const bool total = TakeWords(words, kTotalWords);
  const bool running = TakeWords(words, kRunningWords);
  const bool opening = TakeWords(words, kOpeningWords);
  TakeWords(words, kIdleWords);
  read.tally = xp ? kXp : kMoney;
  if (!xp && !money && !((loot || outgoing) && words.empty())) return {};
  if (outgoing || (minus && !plus)) {
    read.sense = AmountHeading::kOutgoing;
  } else if ((opening || running) && xp != money) {
    read.sense = opening ? AmountHeading::kOpening : AmountHeading::kRunning;
  } else if (xp == money || named.size() > 1 || !words.empty()) {
    read.sense = AmountHeading::kUnclear;
  } else if (total) {
    read.sense = AmountHeading::kTotal;
  } else {
    read.sense = plus && !minus ? AmountHeading::kIncoming : AmountHeading::kPlain;
  }
  return read;
}

bool HintsAtTotal(std::string_view cell) {
  // Every cell comes here, so it is not taken apart.
  const auto has = [&](std::string_view part) {
    return !std::ranges::search(cell, part, {}, [](char c) { return c | ' '; }).empty();
  };
  return cell.size() <= 40 &&
         (has("total") || has("sum") || has("average") || (cell.size() == 3 && has("all")));
}

bool IsSectionLabel(std::string_view cell) {
  std::vector<std::string> words = HeadingWords(cell);
  if (cell.ends_with(':') ||
      (words.size() > 1 && TakeWords(words, "updated exported characters pcs npcs"))) {
    return true;
  }
  return TakeWords(words,
                   "active inactive retired dead deceased characters pcs npcs retainers hirelings "
                   "henchmen") &&
         words.empty();
}

bool IsTotalLabel(std::string_view cell) {
  if (!HintsAtTotal(cell)) return false;
  std::vector<std::string> words = HeadingWords(cell);
  if (words.size() > 1 && words.size() <= 4 && IsAmong(words.back(), "total totals subtotal")) {
    return true;
  }
  const bool totals = TakeWords(words, "total totals subtotal sum summe average");
  TakeWords(words, "grand sub all of for so far party overall gold gp troops men soldiers army");
  for (const std::string_view others : {kXpWords, kMoneyWords, kIdleWords}) {
    TakeWords(words, others);
  }
  return totals && words.empty();
}

bool IsTroopLabel(std::string_view cell) {
  std::vector<std::string> words = HeadingWords(cell);
  return IsSectionLabel(cell) ||
         TakeWords(words, "infantry cavalry artillery archers officers troops mercenaries");
}

}  // namespace muster
