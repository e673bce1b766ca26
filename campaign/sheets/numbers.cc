#include "campaign/sheets/numbers.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/erase.hpp>
#include <charconv>
#include <cmath>

#include "proto/failure.h"
#include "rules/text.h"

namespace muster {
namespace {

constexpr std::array kCurrencySymbols = {"$", "£", "€", "¥"};

bool StartsWithDigit(std::string_view text) { return !text.empty() && IsDigit(text[0]); }

// Folded, and without the marks that change nothing. A spreadsheet may put an apostrophe first.
std::string Bare(std::string_view cell) {
  std::string text = Fold(cell.starts_with('\'') ? cell.substr(1) : cell);
  for (const char* symbol : kCurrencySymbols) boost::algorithm::erase_all(text, symbol);
  return std::string(Trim(text));
}

// Takes off whatever makes it negative.
bool TakeMinus(std::string_view& text) {
  const size_t size = text.size();
  if (text.starts_with('(') && text.ends_with(')')) {
    text = text.substr(1, size - 2);
  } else if (text.starts_with('-')) {
    text.remove_prefix(1);
  } else if (text.ends_with('-') && !text.ends_with(",-") && !text.ends_with(".-")) {
    text.remove_suffix(1);
  }
  return text.size() < size;
}

[[noreturn]] void NotANumber(std::string_view cell) {
  if (cell.starts_with('#')) {
    Refuse(fmt::format("\"{}\" is a spreadsheet's error, not a number.", Shorten(cell)),
           "Mend its formula, or type the number.");
  }
  Refuse(fmt::format("\"{}\" is not a number.", Shorten(cell)),
         "Write it like 1200, 1,200 or -1.5, or leave the cell empty.");
}

// Digits with at most one point, from any way of marking thousands and decimals.
std::string PlainDigits(const std::string& number, bool decimal_comma, std::string_view cell) {
  const size_t last = number.find_last_of(".,");
  const bool in_threes = last != std::string::npos && number.size() - last == 4 && last > 0 &&
                         !number.starts_with('0');
  const bool alone = number.find_first_of(".,' ") == last;
  // A spreadsheet drops a fraction's last zero, so 1,200 is in thousands wherever it stands.
  const bool doubtful =
      in_threes && (number[last] == '.' ? !decimal_comma : decimal_comma && !number.ends_with('0'));
  if (doubtful && alone && last <= 3) {
    Refuse(fmt::format("\"{}\" could be read two ways: with a decimal point, or in thousands.",
                       Shorten(cell)),
           "Write thousands without a mark, and fractions with two decimals at most.");
  }
  const bool marks_thousands =
      in_threes && (alone ? last <= 3 : number[number.find_first_of(".,' ")] == number[last]);
  const size_t point = marks_thousands ? number.size() : std::min(last, number.size());
  std::string whole = number.substr(0, point);
  const std::string decimals = number.substr(std::min(point + 1, number.size()));
  std::ranges::replace_if(whole, [](char c) { return c < '0' || c > '9'; }, ',');
  if ((!whole.empty() && !ParseCount(whole)) ||
      decimals.find_first_not_of(kDigits) != std::string::npos) {
    NotANumber(cell);
  }
  std::erase(whole, ',');
  return fmt::format("0{}.{}0", whole, decimals);
}

// A long double holds every amount within the limit to far less than a hundredth.
SheetNumber Times(const std::string& digits, Amount worth, std::string_view cell) {
  long double value = 0;
  const char* const end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, value);
  if (stop != end || digits.empty()) NotANumber(cell);
  const long double exact = value * worth.hundredths;
  if (error != std::errc() || exact > kMaxAmount.hundredths) {
    Refuse(fmt::format("\"{}\" is past the limit of {}.", Shorten(cell), FormatAmount(kMaxAmount)),
           "Give a smaller amount.");
  }
  // Half a hundredth goes up, though it may be held as a shade less.
  const int64_t nearest = std::llround(exact + 1e-4L);
  return {.amount = {nearest}, .rounded = std::abs(exact - nearest) > 1e-3L};
}

// The coin that a word after a number names, as in "5 gold pieces".
Amount WorthOf(std::string_view unit, const Denomination& denomination, std::string_view cell) {
  std::vector<std::string> words = Split(unit, " .");
  if (words.size() == 2 && (words[1] == "pieces" || words[1] == "coins")) words.pop_back();
  constexpr std::array kPlainUnits = {"xp", "exp", "pts", "points", "day", "days"};
  if (words.empty() || (denomination.coins.empty() && std::ranges::count(kPlainUnits, unit) > 0)) {
    return denomination.worth;
  }
  if (words.size() > 1 || denomination.coins.empty()) NotANumber(cell);
  const auto coin =
      std::ranges::find(denomination.coins, CoinMeant(words[0], denomination.coins), &Coin::name);
  if (coin != denomination.coins.end()) return coin->worth;
  Refuse(fmt::format(R"(In "{}", "{}" is not one of this campaign's coins.)", Shorten(cell),
                     Shorten(words[0])),
         "`muster rules` lists them. Anything else belongs in the note.");
}

SheetNumber Unsigned(std::string_view text, const Denomination& denomination,
                     std::string_view cell) {
  if (text.starts_with('+')) text = Trim(text.substr(1));
  if (text.ends_with(",-") || text.ends_with(".-")) text.remove_suffix(2);
  if (!StartsWithDigit(text.starts_with('.') || text.starts_with(',') ? text.substr(1) : text)) {
    NotANumber(cell);
  }
  const size_t end = text.find_last_of(kDigits) + 1;
  const std::string number(text.substr(0, end));
  if (number.find_first_not_of("0123456789.,' ") == std::string::npos) {
    return Times(PlainDigits(number, denomination.decimal_comma, cell),
                 WorthOf(Trim(text.substr(end)), denomination, cell), cell);
  }
  if (number.find('e') != std::string::npos &&
      text.find_first_not_of("0123456789.,e+-") == std::string::npos) {
    std::string digits = number;
    std::ranges::replace(digits, ',', '.');
    return Times(digits, denomination.worth, cell);
  }
  if (denomination.coins.empty() || end == text.size()) NotANumber(cell);
  return {.amount = ParseAmount(text, denomination.coins)};  // "3 gp 5 sp".
}

}  // namespace

bool IsBlank(std::string_view cell) {
  constexpr std::array kNothing = {"",     "-",  "--",   "---", "n/a",
                                   "n.a.", "na", "none", "nil", "null"};
  return !StartsWithDigit(cell) && (cell.empty() || std::ranges::count(kNothing, Bare(cell)) > 0);
}

bool LooksLikeNumber(std::string_view cell) {
  const size_t digit = cell.substr(0, 6).find_first_of(kDigits);
  return digit == 0 ||
         (digit != std::string_view::npos &&
          Bare(cell.substr(0, digit)).find_first_not_of("+-(. ") == std::string::npos);
}

std::optional<char> DecimalMarkIn(std::string_view cell) {
  const size_t mark = cell.find_last_of(".,");
  if (mark == std::string_view::npos || !LooksLikeNumber(cell)) return std::nullopt;
  const size_t decimals =
      std::min(cell.find_first_not_of(kDigits, mark + 1), cell.size()) - mark - 1;
  return decimals == 0 || decimals == 3 ? std::nullopt : std::optional(cell[mark]);
}

SheetNumber SheetAmount(std::string_view cell, const Denomination& denomination) {
  // Most cells are a few plain digits.
  if (const std::optional<int64_t> whole = cell.size() < 8 ? ParseInteger(cell) : std::nullopt;
      whole && std::abs(*whole * denomination.worth.hundredths) <= kMaxAmount.hundredths) {
    return {.amount = denomination.worth * *whole};
  }
  const std::string bare = Bare(cell);
  std::string_view text = bare;
  const bool negative = TakeMinus(text);
  SheetNumber number = Unsigned(Trim(text), denomination, cell);
  if (negative) number.amount = -number.amount;
  return number;
}

int SheetInteger(std::string_view cell, int low, int high, std::string_view what) {
  std::string text = Fold(cell);
  if (const size_t bracket = text.find('('); bracket > 0 && text.ends_with(')')) {
    text.resize(std::min(bracket, text.size()));
  }
  for (const std::string_view word : {"level", "lvl", "lv"}) {
    boost::algorithm::erase_first(text, word);
  }
  const std::optional<int64_t> ordinal = ParseOrdinal(Trim(text));
  if (ordinal) return InRange(*ordinal, low, high, what);
  // 1.300 is whole only in thousands, but 1.000 is so either way.
  const bool in_thousands = text.find('.') != std::string::npos && !text.ends_with(".000");
  const SheetNumber number = SheetAmount(cell, {.decimal_comma = in_thousands});
  if (number.rounded || number.amount.hundredths % 100 != 0) {
    Refuse(fmt::format("\"{}\" is not a whole number.", Shorten(cell)), "Leave out the fraction.");
  }
  return InRange(number.amount.hundredths / 100, low, high, what);
}

}  // namespace muster
