#include "rules/dice/expression.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>
#include <numeric>
#include <utility>

#include "proto/failure.h"
#include "rules/dice/foreign_forms.h"
#include "rules/text.h"
#include "rules/types.h"

namespace muster {
namespace {

constexpr int64_t kMaxTotal = kMaxAmount.hundredths / 100;

// One die, as it is read.
struct DieShape {
  enum Reading : uint8_t {
    kNumber,
    kDigits,  // d66: a d6 for each digit.
    kFate,    // dF: a d3, for minus, blank and plus.
  };
  Reading reading = kNumber;
  int sides = 0;
  int throws = 1;

  // `face` gives each of its throws in turn.
  int Value(const auto& face) const {
    int value = 0;
    for (int digit = 0; digit < throws; ++digit) value = (10 * value) + face();
    return reading == kFate ? value - 2 : value;
  }
};

// One term, such as 4d6kh3.
struct Handful {
  int count = 1;
  DieShape die;
  int kept = 1;
  bool keeps_highest = true;
};

// What "adv" or "dis" asks of the first d20.
enum class Edge : uint8_t { kNone, kAdvantage, kDisadvantage };

Edge EdgeNamed(std::string_view word) {
  if (word == "adv" || word == "advantage") return Edge::kAdvantage;
  if (word == "dis" || word == "disad" || word == "disadv" || word == "disadvantage") {
    return Edge::kDisadvantage;
  }
  return Edge::kNone;
}

// Those of other alphabets count too.
bool IsLetter(char c) {
  return std::isalpha(static_cast<uint8_t>(c)) != 0 || static_cast<uint8_t>(c) > 127;
}

// The least and the most that part of an expression can come to. Once rolled, they are the same.
struct Bounds {
  int64_t low;
  int64_t high;
};

// Recursive descent that evaluates as it reads. Without dice it finds the bounds, and every fault.
class Evaluator {
 public:
  // The `edge` may be named after the die that it concerns, so an earlier reading must find it.
  Evaluator(std::string_view text, RulesVersion version, Edge edge, Dice* dice)
      : text_(text), rest_(text), version_(version), unused_edge_(edge), dice_(dice) {}

  pb::Rolled Run() {
    rolled_.set_total(Sum(0).low);
    const bool remark = Peek() == '#' && dice_count_ > 0 && version_.has_table_notation();
    if (!rest_.empty() && !remark) Unexpected();
    if (unused_edge_ != Edge::kNone) {
      Refuse(fmt::format("\"{}\" has advantage or disadvantage, but no single d20 to roll twice.",
                         Shorten(text_)),
             "For other dice, keep the highest with kh or the lowest with kl: 2d6kh1.");
    }
    return std::move(rolled_);
  }

  Edge edge_named() const { return edge_named_; }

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
    if (version_.has_table_notation()) Words();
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
    // A d may also start a word: "2 dmg".
    if (Peek() != 'd' || (LetterAt(1) && !SeesWord("df"))) {
      if (!number) Unexpected();
      Show(std::to_string(*number));
      return Limited(*number, *number);
    }
    Eat("d");
    Handful handful;
    handful.count = InRange(number.value_or(1), 1, kMaxDice, "The number of dice");
    handful.die = Shape();
    Keep(handful);
    dice_count_ = InRange(dice_count_ + (handful.count * handful.die.throws), 1, kMaxDice,
                          "The number of dice");
    if (dice_ != nullptr) return Throw(handful);
    const int64_t kept = handful.kept;
    return {.low = kept * handful.die.Value([] { return 1; }),
            .high = kept * handful.die.Value([&] { return handful.die.sides; })};
  }

  DieShape Shape() {
    if (Eat("%")) return {.sides = 100};
    if (version_.has_table_notation()) {
      if (Eat("f")) return {.reading = DieShape::kFate, .sides = 3};
      const std::string_view digits = Digits();
      const auto throws = static_cast<int>(digits.size());
      if (digits == "66" || digits == "666" || digits == "6666") {
        Eat(digits);
        return {.reading = DieShape::kDigits, .sides = 6, .throws = throws};
      }
      if (digits == "00" || digits == "000") {
        Eat(digits);
        return {.sides = throws == 2 ? 100 : 1'000};
      }
    }
    const std::optional<int64_t> sides = Number();
    if (!sides) {
      Refuse(fmt::format("In \"{}\", a d has no number of sides.", Shorten(text_)),
             kNotationAdvice);
    }
    return {.sides = InRange(*sides, 1, kMaxSides, "The sides of a die")};
  }

  void Keep(Handful& handful) {
    handful.kept = handful.count;
    for (const std::string_view form : {"kh", "kl", "dh", "dl"}) {
      if (!SeesWord(form)) continue;
      Eat(form);
      const auto named = static_cast<int>(std::min<int64_t>(Number().value_or(1), handful.count));
      handful.kept = form[0] == 'k' ? named : handful.count - named;
      handful.keeps_highest = form == "kh" || form == "dl";
      return;
    }
    if (unused_edge_ != Edge::kNone && handful.count == 1 && handful.die.sides == 20) {
      handful.count = 2;
      handful.keeps_highest = std::exchange(unused_edge_, Edge::kNone) == Edge::kAdvantage;
    }
  }

  Bounds Throw(const Handful& handful) {
    const DieShape& die = handful.die;
    const bool fate = die.reading == DieShape::kFate;
    dice_->Announce(handful.count * die.throws, die.sides, [&] {
      return Shorten(text_) + (fate ? " (1 is minus, 2 blank and 3 plus)" : "");
    });
    std::vector<int> values(handful.count);
    for (int& value : values) {
      value = die.Value([&] {
        const int face = dice_->Roll(die.sides);
        rolled_.add_sides(die.sides);
        rolled_.add_faces(face);
        return face;
      });
    }
    std::vector<int> best(values.size());
    std::iota(best.begin(), best.end(), 0);
    std::ranges::stable_sort(best, {},
                             [&](int i) { return handful.keeps_highest ? -values[i] : values[i]; });
    int64_t total = 0;
    std::vector<std::string> shown(values.size());
    for (int rank = 0; rank < handful.count; ++rank) {
      const int value = values[best[rank]];
      if (rank < handful.kept) total += value;
      shown[best[rank]] = fmt::format("{}{}{}", fate && value > 0 ? "+" : "", value,
                                      rank < handful.kept ? "" : " dropped");
    }
    Show(fmt::format("[{}]", fmt::join(shown, ", ")));
    return {.low = total, .high = total};
  }

  // A label without brackets, as in "1d8 fire", or "adv" or "dis". Any word that could be meant to
  // change the total is left to be refused.
  void Words() {
    if (Peek() != '(' || !LetterAt(1)) return BareWords();
    const std::string_view before = rest_;
    rest_.remove_prefix(1);
    BareWords();
    if (!Eat(")")) rest_ = before;
  }

  void BareWords() {
    while (IsLetter(Peek())) {
      size_t size = 1;
      while (LetterAt(size) ||
             (size < rest_.size() && (rest_[size] == '\'' || rest_[size] == '-') &&
              LetterAt(size + 1) && (rest_[size] == '\'' || LetterAt(size + 2)))) {
        ++size;
      }
      const std::string_view word = rest_.substr(0, size);
      const std::string folded = Fold(word);
      const Edge edge = EdgeNamed(folded);
      const bool apart = std::string_view(" (").find(text_[text_.size() - rest_.size() - 1]) !=
                         std::string_view::npos;
      if (edge == Edge::kNone && (!apart || !IsMereLabel(folded))) return;
      rest_.remove_prefix(size);
      if (edge == Edge::kNone && folded != "with") Show(fmt::format(" {}", word));
      if (edge != Edge::kNone && std::exchange(edge_named_, edge) != Edge::kNone) {
        Refuse(fmt::format("\"{}\" has advantage or disadvantage more than once.", Shorten(text_)),
               "Give one of them, or neither where they cancel out.");
      }
    }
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

  std::string_view Digits() {
    Peek();
    return rest_.substr(0, rest_.find_first_not_of(kDigits));
  }

  std::optional<int64_t> Number() {
    const std::string_view digits = Digits();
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

  bool LetterAt(size_t place) const { return place < rest_.size() && IsLetter(rest_[place]); }

  bool Sees(std::string_view start) {
    Peek();
    return std::ranges::equal(rest_.substr(0, start.size()), start, {}, Lower);
  }

  bool SeesWord(std::string_view word) { return Sees(word) && !LetterAt(word.size()); }

  bool Eat(std::string_view start) {
    if (!Sees(start)) return false;
    rest_.remove_prefix(start.size());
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
    if (Peek() == '\0') {
      Refuse(fmt::format("\"{}\" ends too soon.", Shorten(text_)), kNotationAdvice);
    }
    if (Peek() == 'd' && rest_.substr(1, 1).find_first_of(kDigits) == 0 &&
        text_[text_.size() - rest_.size() - 1] == ' ') {
      Refuse(fmt::format(R"(In "{}", nothing joins "{}" to what is before it.)", Shorten(text_),
                         Shorten(rest_)),
             "Put + or - between them.");
    }
    RefuseForm(text_, rest_);
  }

  std::string_view text_;
  std::string_view rest_;
  RulesVersion version_;
  Edge unused_edge_;
  Edge edge_named_ = Edge::kNone;
  Dice* dice_;
  int dice_count_ = 0;
  pb::Rolled rolled_;
};

}  // namespace

pb::Rolled RollExpression(std::string_view expression, Dice& dice, RulesVersion version) {
  CheckNote(expression);
  std::string text =
      version.has_table_notation() ? Squeezed(Trim(expression)) : std::string(expression);
  // Rule books and word processors print these.
  for (const auto& [sign, plain] : {std::pair{"−", "-"}, {"–", "-"}, {"×", "*"}}) {
    boost::algorithm::replace_all(text, sign, plain);
  }
  Evaluator check(text, version, Edge::kNone, nullptr);
  check.Run();
  const Edge edge = check.edge_named();
  if (edge != Edge::kNone) Evaluator(text, version, edge, nullptr).Run();
  pb::Rolled rolled = Evaluator(text, version, edge, &dice).Run();
  rolled.set_expression(std::string(expression));
  return rolled;
}

}  // namespace muster
