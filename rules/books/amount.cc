#include "rules/books/amount.h"

#include <fmt/core.h>

#include <algorithm>

#include "proto/failure.h"
#include "rules/text.h"

namespace muster {
namespace {

constexpr std::string_view kNumerals = "0123456789.,";
constexpr size_t kMaxDecimals = 9;

class AmountReader {
 public:
  AmountReader(std::string_view text, std::span<const Coin> coins) : text_(text), coins_(coins) {}

  Amount Read() const {
    const std::string folded = Fold(text_);
    std::string_view rest = folded;
    const bool negative = rest.starts_with('-');
    if (negative || rest.starts_with('+')) rest = Trim(rest.substr(1));
    Amount total;
    bool first = true;
    do {
      const std::string_view number = rest.substr(0, rest.find_first_not_of(kNumerals));
      rest.remove_prefix(number.size());
      const std::string_view coin = rest.substr(0, rest.find_first_of("0123456789,"));
      rest = Trim(rest.substr(coin.size()));
      const bool bare = Trim(coin).empty();
      if (bare && !(first && rest.empty())) Fail("is not an amount");
      if (rest.starts_with(", ")) rest.remove_prefix(2);
      total += Times(number, bare ? Amount::Whole(1) : Worth(Trim(coin)));
      if (total > kMaxAmount) TooLarge();
      first = false;
    } while (!rest.empty());
    return negative ? -total : total;
  }

 private:
  Amount Times(std::string_view number, Amount worth) const {
    const std::string_view whole = number.substr(0, number.find('.'));
    const std::string_view decimals = number.substr(std::min(whole.size() + 1, number.size()));
    std::string digits(whole);
    if (std::erase(digits, ',') > 0 && !ParseCount(whole)) {
      Fail("has a comma that does not mark thousands");
    }
    if (decimals.size() > kMaxDecimals) Fail("is finer than a hundredth");
    const std::optional<int64_t> scaled = ParseInteger(digits.append(decimals));
    if (!scaled) Fail("is not an amount");
    if (*scaled == INT64_MAX) TooLarge();
    __int128_t hundredths = __int128_t{*scaled} * worth.hundredths;
    for (size_t i = 0; i < decimals.size(); ++i, hundredths /= 10) {
      if (hundredths % 10 != 0) Fail("is finer than a hundredth");
    }
    if (hundredths > kMaxAmount.hundredths) TooLarge();
    return {static_cast<int64_t>(hundredths)};
  }

  Amount Worth(std::string_view name) const {
    const auto coin = std::ranges::find(coins_, CoinMeant(name, coins_), &Coin::name);
    if (coin != coins_.end()) return coin->worth;
    Fail(coins_.empty() ? "is not a plain number" : "names a coin that this campaign lacks");
  }

  [[noreturn]] void TooLarge() const {
    Refuse(fmt::format("\"{}\" is past the limit of {}.", Shorten(text_), FormatAmount(kMaxAmount)),
           "Give a smaller amount.", Code::kLimit);
  }

  [[noreturn]] void Fail(std::string_view why) const {
    std::vector<std::string> names;
    for (const Coin& coin : coins_) names.push_back(coin.name);
    Refuse(fmt::format("\"{}\" {}.", Shorten(text_), why),
           fmt::format(
               "Write it like 1200, 1,200 or 1.5{}.",
               names.empty() ? "" : ", with " + Listed(names, "or") + " after it if you wish"));
  }

  std::string_view text_;
  std::span<const Coin> coins_;
};

}  // namespace

std::string CoinMeant(std::string_view word, std::span<const Coin> coins) {
  for (const Coin& coin : coins) {
    if (word == coin.name || word == coin.name + "s") return coin.name;
  }
  for (const auto& [metal, coin] : {std::pair{"gold", "gp"},
                                    {"silver", "sp"},
                                    {"copper", "cp"},
                                    {"platinum", "pp"},
                                    {"electrum", "ep"}}) {
    if (word != metal && word != coin) continue;
    return std::ranges::count(coins, metal, &Coin::name) > 0 ? metal : coin;
  }
  return "";
}

Amount ParseAmount(std::string_view text, std::span<const Coin> coins) {
  return AmountReader(text, coins).Read();
}

void CheckBalanceLimit(Amount balance) {
  if (balance <= kMaxAmount) return;
  Refuse(fmt::format("That would take a balance past the limit of {}.", FormatAmount(kMaxAmount)),
         "Give a smaller amount, or spend some first.", Code::kLimit);
}

std::string FormatAmount(Amount amount) {
  const int64_t size = std::abs(amount.hundredths);
  std::string text = (amount.hundredths < 0 ? "-" : "") + Grouped(size / 100);
  if (size % 100 == 0) return text;
  text += fmt::format(".{:02}", size % 100);
  if (text.ends_with('0')) text.pop_back();
  return text;
}

std::string PlainAmount(Amount amount) {
  std::string text = FormatAmount(amount);
  std::erase(text, ',');
  return text;
}

Amount CheckedProduct(Amount each, int64_t count) {
  if (count > 0 && each.hundredths > kMaxAmount.hundredths / count) {
    CheckBalanceLimit(kMaxAmount + each);
  }
  return each * count;
}

std::string ItemTally(std::string_view item) { return '\2' + Fold(item); }

std::string DebtTally(std::string_view tally) {
  return tally == kMoney ? kDebt : fmt::format("{} {}", tally, kDebt);
}

bool IsDebtTally(std::string_view tally) {
  return tally == kDebt || (IsPlainTally(tally) && tally.ends_with(" debt"));
}

std::string_view OwedIn(std::string_view debt_tally) {
  return debt_tally == kDebt ? kMoney : debt_tally.substr(0, debt_tally.rfind(' '));
}

std::string FormatItems(Amount count, std::string_view item) {
  return fmt::format("{} × {}", FormatAmount(count), item);
}

std::string FormatTally(Amount amount, std::string_view tally, std::span<const Coin> coins) {
  const auto base = std::ranges::find(coins, Amount::Whole(1), &Coin::worth);
  if (tally == kMoney && base != coins.end()) tally = base->name;
  if (tally == kXp) tally = "XP";
  return fmt::format("{} {}", FormatAmount(amount), tally);
}

}  // namespace muster
