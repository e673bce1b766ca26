#include "rules/dice/expression.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>
#include <numeric>

#include "proto/failure.h"
#include "rules/text.h"
#include "rules/types.h"

namespace muster {
namespace {

constexpr int64_t kMaxTotal = kMaxAmount.hundredths / 100;
constexpr const char* kNotation =
    "Write dice like d20+5, 3d6*10, d%, 4d6kh3 or (1d4+1)*2; see `muster help roll`.";

// Signs that mean different things in different rollers, and what to do instead.
struct Ambiguous {
  std::string_view signs;
  const char* instead;
};
constexpr std::array kAmbiguous = {
    Ambiguous{"k", "Use kh to keep the highest or kl to keep the lowest: 4d6kh3."},
    Ambiguous{"d", "Use dl to drop the lowest or dh to drop the highest: 4d6dl1."},
    Ambiguous{"x", "Use * to multiply: 3d6*10."},
    Ambiguous{"r!", "Roll once, and make any reroll or extra die as a roll of its own."},
    Ambiguous{"/", "Roll without dividing, and round as your game does."},
    Ambiguous{"<>=", "Roll the dice alone, and compare the faces shown."},
};

// One term, such as 4d6kh3.
struct Handful {
  int count = 1;
  int sides = 0;
  int kept = 1;
  bool keeps_highest = true;
};

// The least and the most that part of an expression can come to. Once rolled, they are the same.
struct Bounds {
  int64_t low;
  int64_t high;
};

// Recursive descent that evaluates as it reads. Without dice it finds the bounds, and every fault.
class Evaluator {
 public:
  Evaluator(std::string_view text, Dice* dice) : text_(text), rest_(text), dice_(dice) {}

  pb::Rolled Run() {
    rolled_.set_total(Sum(0).low);
    if (!rest_.empty()) Unexpected();
    return std::move(rolled_);
  }

 private:
  Bounds Sum(int depth) {
    Bounds sum = Product(depth);
    while (Peek() == '+' || Peek() == '-') {
      const bool minus = Operator() == '-';
      const Bounds term = minus ? Negated(Product(depth)) : Product(depth);
      sum = Limited(__int128_t{sum.low} + term.low, __int128_t{sum.high} + term.high);
    }
    return sum;
  }

  Bounds Product(int depth) {
    Bounds product = Factor(depth);
    while (Peek() == '*') {
      Operator();
      const Bounds by = Factor(depth);
      const __int128_t low = product.low;
      const __int128_t high = product.high;
      const auto corners = {low * by.low, low * by.high, high * by.low, high * by.high};
      product = Limited(std::min(corners), std::max(corners));
    }
    return product;
  }

  Bounds Factor(int depth) {
    InRange(depth, 0, kMaxNesting, "The depth of brackets and signs");
    if (Eat("+")) return Factor(depth + 1);
    if (Eat("-")) {
      Show("-");
      return Negated(Factor(depth + 1));
    }
    const Bounds value = Peek() == '(' ? Bracket(depth) : NumberOrDice();
    Label();
    return value;
  }

  Bounds Bracket(int depth) {
    Eat("(");
    Show("(");
    const Bounds inner = Sum(depth + 1);
    if (!Eat(")")) Unexpected();
    Show(")");
    return inner;
  }

  Bounds NumberOrDice() {
    const std::optional<int64_t> number = Number();
    if (!Eat("d")) {
      if (!number) Unexpected();
      Show(std::to_string(*number));
      return Limited(*number, *number);
    }
    Handful handful;
    handful.count = InRange(number.value_or(1), 1, kMaxDice, "The number of dice");
    dice_count_ = InRange(dice_count_ + handful.count, 1, kMaxDice, "The number of dice");
    const std::optional<int64_t> sides = Eat("%") ? 100 : Number();
    if (!sides) {
      Refuse(fmt::format("In \"{}\", a d has no number of sides.", Shorten(text_)), kNotation);
    }
    handful.sides = InRange(*sides, 1, kMaxSides, "The sides of a die");
    Keep(handful);
    if (dice_ != nullptr) return Throw(handful);
    return {.low = handful.kept, .high = int64_t{handful.kept} * handful.sides};
  }

  void Keep(Handful& handful) {
    handful.kept = handful.count;
    for (const std::string_view form : {"kh", "kl", "dh", "dl"}) {
      if (!Eat(form)) continue;
      const auto named = static_cast<int>(std::min<int64_t>(Number().value_or(1), handful.count));
      handful.kept = form[0] == 'k' ? named : handful.count - named;
      handful.keeps_highest = form == "kh" || form == "dl";
      return;
    }
  }

  Bounds Throw(const Handful& handful) {
    dice_->Announce(handful.count, handful.sides, [&] { return Shorten(text_); });
    std::vector<int> faces(handful.count);
    for (int& face : faces) {
      face = dice_->Roll(handful.sides);
      rolled_.add_sides(handful.sides);
      rolled_.add_faces(face);
    }
    std::vector<int> best(faces.size());
    std::iota(best.begin(), best.end(), 0);
    std::ranges::stable_sort(best, {},
                             [&](int i) { return handful.keeps_highest ? -faces[i] : faces[i]; });
    int64_t total = 0;
    std::vector<std::string> shown(faces.size());
    for (int rank = 0; rank < handful.count; ++rank) {
      const int face = faces[best[rank]];
      if (rank < handful.kept) total += face;
      shown[best[rank]] = fmt::format("{}{}", face, rank < handful.kept ? "" : " dropped");
    }
    Show(fmt::format("[{}]", fmt::join(shown, ", ")));
    return {.low = total, .high = total};
  }

  void Label() {
    if (!Eat("[")) return;
    const size_t end = rest_.find(']');
    if (end == std::string_view::npos) {
      Refuse(fmt::format("In \"{}\", a [ has no ].", Shorten(text_)),
             "Close the label: 1d6[fire].");
    }
    Show(fmt::format(" {}", rest_.substr(0, end)));
    rest_.remove_prefix(end + 1);
  }

  std::optional<int64_t> Number() {
    Peek();
    const std::string_view digits = rest_.substr(0, rest_.find_first_not_of("0123456789"));
    rest_.remove_prefix(digits.size());
    return ParseInteger(digits);
  }

  char Operator() {
    const char sign = Peek();
    rest_.remove_prefix(1);
    Show(fmt::format(" {} ", sign));
    return sign;
  }

  static char Lower(char c) { return static_cast<char>(std::tolower(static_cast<uint8_t>(c))); }

  char Peek() {
    rest_ = Trim(rest_);
    return rest_.empty() ? '\0' : Lower(rest_.front());
  }

  bool Eat(std::string_view word) {
    Peek();
    if (!std::ranges::equal(rest_.substr(0, word.size()), word, {}, Lower)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  void Show(std::string_view piece) { rolled_.mutable_working()->append(piece); }

  static Bounds Negated(Bounds bounds) { return {.low = -bounds.high, .high = -bounds.low}; }

  Bounds Limited(__int128_t low, __int128_t high) const {
    if (low < -kMaxTotal || high > kMaxTotal) {
      Refuse(fmt::format("\"{}\" could pass the limit of {}.", Shorten(text_), Grouped(kMaxTotal)),
             "Use smaller numbers.");
    }
    return {.low = static_cast<int64_t>(low), .high = static_cast<int64_t>(high)};
  }

  [[noreturn]] void Unexpected() {
    const char sign = Peek();
    if (rest_.empty()) Refuse(fmt::format("\"{}\" ends too soon.", Shorten(text_)), kNotation);
    for (const Ambiguous& form : kAmbiguous) {
      const bool word = rest_.size() > 1 && std::isalpha(static_cast<uint8_t>(rest_[1])) != 0;
      if (form.signs.find(sign) == std::string_view::npos || word) continue;
      Refuse(fmt::format("In \"{}\", {} means different things in different dice rollers.",
                         Shorten(text_), sign),
             form.instead);
    }
    Refuse(fmt::format(R"(In "{}", "{}" is not dice notation.)", Shorten(text_), Shorten(rest_)),
           kNotation);
  }

  std::string_view text_;
  std::string_view rest_;
  Dice* dice_;
  int dice_count_ = 0;
  pb::Rolled rolled_;
};

}  // namespace

pb::Rolled RollExpression(std::string_view expression, Dice& dice) {
  CheckNote(expression);
  std::string text(expression);
  // Rule books and word processors print these.
  for (const auto& [sign, plain] : {std::pair{"−", "-"}, {"–", "-"}, {"×", "*"}}) {
    boost::algorithm::replace_all(text, sign, plain);
  }
  Evaluator(text, nullptr).Run();
  pb::Rolled rolled = Evaluator(text, &dice).Run();
  rolled.set_expression(std::string(expression));
  return rolled;
}

}  // namespace muster
