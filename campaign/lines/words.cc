#include "campaign/lines/words.h"

#include <fmt/core.h>

#include <cctype>
#include <utility>

#include "proto/failure.h"
#include "rules/text.h"

namespace muster {
namespace {

// The quotation marks that close one that opens a word. A word processor curls them.
std::string_view ClosersOf(std::string_view mark) {
  if (mark == "“" || mark == "”" || mark == "„") return "”“\"";
  return mark == "‘" ? "’'" : "";
}

class WordSplitter {
 public:
  explicit WordSplitter(std::string_view line) : rest_(line) {}

  std::vector<std::string> Split() {
    while (!rest_.empty()) {
      const std::string_view letter = Take();
      if (!closers_.empty()) {
        Quoted(letter);
      } else if (IsSpace(letter)) {
        in_word_ = false;
      } else if (!in_word_ && letter == "#") {
        break;
      } else {
        Unquoted(letter);
      }
    }
    if (!closers_.empty()) {
      Misused(fmt::format("A {} opens a quotation that never closes.", opener_),
              "Close it. A name with an apostrophe goes in double quotes: \"Hob's Band\".");
    }
    return std::move(words_);
  }

 private:
  static bool IsSpace(std::string_view letter) {
    return letter == " " || letter == "\t" || (letter.size() > 1 && Squeezed(letter).empty());
  }

  // The next character, whole.
  std::string_view Take() {
    size_t size = 1;
    while (size < rest_.size() && (static_cast<uint8_t>(rest_[size]) & 0xc0U) == 0x80U) ++size;
    const std::string_view letter = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return letter;
  }

  void Unquoted(std::string_view letter) {
    const bool starts = !std::exchange(in_word_, true);
    if (starts) words_.emplace_back();
    opener_ = letter;
    if (letter == "\"" || letter == "'") closers_ = letter;
    if (starts && closers_.empty()) closers_ = ClosersOf(letter);
    if (!closers_.empty()) return;
    words_.back() += letter == "\\" && !rest_.empty() ? Take() : letter;
  }

  void Quoted(std::string_view letter) {
    // A curled mark inside a word is an apostrophe.
    const bool in_the_open =
        opener_.size() == 1 || rest_.empty() || std::isalnum(static_cast<uint8_t>(rest_[0])) == 0;
    if (letter == "“" && opener_ == letter) {
      ++inner_quotations_;
      words_.back() += letter;
    } else if (letter == "”" && inner_quotations_ > 0) {
      --inner_quotations_;
      words_.back() += letter;
    } else if (letter == "\u00a0" || letter == "\u202f") {
      words_.back() += ' ';
    } else if (closers_.find(letter) != std::string_view::npos && in_the_open) {
      closers_ = "";
    } else if (letter == "\\" && opener_ == "\"" &&
               rest_.substr(0, 1).find_first_of("\"\\$`") == 0) {
      words_.back() += Take();
    } else {
      words_.back() += letter;
    }
  }

  std::string_view rest_;
  std::vector<std::string> words_;
  bool in_word_ = false;
  int inner_quotations_ = 0;
  std::string_view opener_;
  std::string_view closers_;  // Empty outside a quotation.
};

}  // namespace

std::vector<std::string> SplitWords(std::string_view line) { return WordSplitter(line).Split(); }

}  // namespace muster
