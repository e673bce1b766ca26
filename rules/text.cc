#include "rules/text.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <memory>
#include <numeric>

#include "proto/failure.h"
#include "rules/types.h"

namespace muster {
namespace {

const uint8_t* Bytes(std::string_view text) {
  return reinterpret_cast<const uint8_t*>(text.data());
}

constexpr int32_t kInvalid = -1;

// Calls visit(code point, its bytes). A byte that is not UTF-8 comes as kInvalid.
void ForEachCharacter(std::string_view text, const auto& visit) {
  while (!text.empty()) {
    int32_t code = kInvalid;
    const auto size = std::max<int64_t>(1, utf8proc_iterate(Bytes(text), std::ssize(text), &code));
    visit(code, text.substr(0, size));
    text.remove_prefix(size);
  }
}

bool IsControl(int32_t code) {
  return code == kInvalid || utf8proc_category(code) == UTF8PROC_CATEGORY_CC;
}

// These turn the text after them round. The marks that real right-to-left text needs, U+200E and
// U+200F, do not.
bool Reorders(int32_t code) {
  return (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

bool Steers(int32_t code) { return IsControl(code) || code == 0x2028 || code == 0x2029; }

std::u32string Letters(std::string_view text) {
  std::u32string letters;
  ForEachCharacter(Fold(text),
                   [&](int32_t code, std::string_view) { letters += static_cast<char32_t>(code); });
  return letters;
}

size_t EditDistance(std::u32string_view from, std::u32string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char32_t letter : from) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

size_t Utf8Bytes(std::string_view text) {
  const auto ascii = [](char c) { return static_cast<uint8_t>(c) < 128; };
  for (std::string_view rest = text;;) {
    rest.remove_prefix(std::ranges::find_if_not(rest, ascii) - rest.begin());
    int32_t code = kInvalid;
    const auto size = utf8proc_iterate(Bytes(rest), std::ssize(rest), &code);
    if (size <= 0) return text.size() - rest.size();
    rest.remove_prefix(size);
  }
}

std::string AsUtf8(std::string_view text) {
  std::string mended;
  ForEachCharacter(text, [&](int32_t code, std::string_view bytes) {
    mended += code == kInvalid ? "\ufffd" : bytes;
  });
  return mended;
}

std::string Fold(std::string_view text) {
  // Most text is ASCII with single spaces between its words, which has only capitals to fold.
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; }) &&
      Trim(text) == text && text.find("  ") == std::string_view::npos) {
    std::string folded(text);
    for (char& c : folded) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return folded;
  }
  constexpr auto kOptions =
      static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT |
                                     UTF8PROC_CASEFOLD | UTF8PROC_IGNORE | UTF8PROC_LUMP);
  uint8_t* bytes = nullptr;
  const auto size = utf8proc_map(Bytes(text), std::ssize(text), &bytes, kOptions);
  const std::unique_ptr<uint8_t, void (*)(void*)> owner(bytes, std::free);
  if (size < 0) return std::string(text);
  return Squeezed({reinterpret_cast<const char*>(bytes), static_cast<size_t>(size)});
}

int Width(std::string_view text) {
  int width = 0;
  ForEachCharacter(text,
                   [&](int32_t code, std::string_view) { width += utf8proc_charwidth(code); });
  return width;
}

std::string Printable(std::string_view text) {
  std::string shown;
  ForEachCharacter(text, [&](int32_t code, std::string_view bytes) {
    if (!Reorders(code)) shown += Steers(code) ? " " : bytes;
  });
  return shown;
}

std::string EscapeControls(std::string_view json) {
  std::string escaped;
  ForEachCharacter(json, [&](int32_t code, std::string_view bytes) {
    if (code < 0x7f || (!Steers(code) && !Reorders(code))) return void(escaped += bytes);
    escaped += fmt::format("\\u{:04x}", code);
  });
  return escaped;
}

std::string Squeezed(std::string_view text) {
  std::string spaced;
  ForEachCharacter(text, [&](int32_t code, std::string_view bytes) {
    spaced += code == '\t' || (code != kInvalid && utf8proc_category(code) == UTF8PROC_CATEGORY_ZS)
                  ? " "
                  : bytes;
  });
  return fmt::to_string(fmt::join(Split(spaced), " "));
}

std::string Shorten(std::string_view text, int characters, std::string_view ellipsis) {
  std::string shown;
  ForEachCharacter(text, [&](int32_t, std::string_view bytes) {
    if (characters >= 0) shown += characters-- > 0 ? bytes : ellipsis;
  });
  return shown;
}

std::string_view Trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

std::vector<std::string> Split(std::string_view text, std::string_view separators) {
  std::vector<std::string> pieces;
  while (!text.empty()) {
    const std::string_view piece = text.substr(0, text.find_first_of(separators));
    if (!Trim(piece).empty()) pieces.emplace_back(Trim(piece));
    text.remove_prefix(std::min(piece.size() + 1, text.size()));
  }
  return pieces;
}

std::optional<int64_t> ParseInteger(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  if (text.empty() || text.find_first_not_of(kDigits) != std::string_view::npos) {
    return std::nullopt;
  }
  int64_t value = INT64_MAX;
  std::from_chars(text.data(), text.data() + text.size(), value);
  return negative ? -value : value;
}

std::optional<int64_t> ParseCount(std::string_view text) {
  std::string digits(text);
  const bool grouped = std::erase(digits, ',') > 0;
  const std::optional<int64_t> number = ParseInteger(digits);
  return grouped && number && Grouped(*number) != text ? std::nullopt : number;
}

std::optional<int64_t> ParseOrdinal(std::string_view word) {
  for (const std::string_view suffix : {"st", "nd", "rd", "th", "."}) {
    if (word.ends_with(suffix)) return ParseInteger(word.substr(0, word.size() - suffix.size()));
  }
  return ParseInteger(word);
}

std::optional<bool> ParseYesOrNo(std::string_view word) {
  const std::string folded = Fold(word);
  if (folded != "y" && folded != "yes" && folded != "n" && folded != "no") return std::nullopt;
  return folded.starts_with('y');
}

int InRange(int64_t value, int64_t low, int64_t high, std::string_view what) {
  if (value < low || value > high) {
    Refuse(fmt::format("{} must be from {} to {}.", what, Grouped(low), Grouped(high)),
           "Give a number within those limits.", Code::kLimit);
  }
  return static_cast<int>(value);
}

void CheckLength(std::string_view text, int limit, std::string_view what) {
  if (std::ssize(text) <= limit) return;
  int64_t length = 0;
  ForEachCharacter(text, [&](int32_t, std::string_view) { ++length; });
  if (length > limit) {
    Refuse(fmt::format("That {} has {} characters, and the limit is {}.", what, Grouped(length),
                       Grouped(limit)),
           "Shorten it.", Code::kLimit);
  }
}

void CheckName(std::string_view name) {
  CheckLength(name, kMaxNameLength, "name");
  if (Fold(name).empty()) Refuse("A name cannot be empty.", "Give it at least one letter.");
  bool printable = true;
  ForEachCharacter(name, [&](int32_t code, std::string_view) { printable &= !IsControl(code); });
  if (!printable) {
    Refuse("A name cannot hold line breaks or other control characters.", "Type it on one line.");
  }
}

void CheckNote(std::string_view note) {
  CheckLength(note, kMaxNoteLength, "text");
  if (Trim(note).empty()) Refuse("The text is empty.", "Write a few words, in quotes.");
}

std::string Suggestion(std::string_view typed, std::span<const std::string> candidates) {
  const std::u32string word = Letters(Shorten(typed, kMaxNameLength));
  size_t closest = std::min<size_t>(word.size() / 2, 3) + 1;
  std::string suggestion;
  for (const std::string& candidate : candidates) {
    const std::u32string folded = Letters(candidate);
    const bool part = word.size() >= 3 && folded.find(word) != std::string::npos;
    const size_t distance = part ? 1 : EditDistance(word, folded);
    if (distance >= closest) continue;
    closest = distance;
    suggestion = fmt::format("Did you mean {}? ", candidate);
  }
  return suggestion;
}

std::string Grouped(int64_t number) {
  return fmt::to_string(fmt::group_digits(std::abs(number))).insert(0, number < 0 ? "-" : "");
}

std::string Count(int64_t count, std::string_view one, std::string_view many) {
  if (count != 1 && !many.empty()) return fmt::format("{} {}", Grouped(count), many);
  return fmt::format("{} {}{}", Grouped(count), one, count == 1 ? "" : "s");
}

std::string Listed(std::span<const std::string> items, std::string_view last) {
  if (items.size() < 2) return items.empty() ? "" : items.front();
  return fmt::format("{} {} {}", fmt::join(items.first(items.size() - 1), ", "), last,
                     items.back());
}

std::string Ranges(std::span<const uint32_t> numbers) {
  std::string text;
  for (size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
    text += fmt::format("{}{}", first == 0 ? "" : ",", numbers[first]);
    if (last > first) text += fmt::format("-{}", numbers[last]);
  }
  return text;
}

std::vector<uint32_t> ParseRanges(std::string_view text) {
  constexpr const char* kForm = "Write numbers and ranges with commas between: 1-10,12.";
  std::vector<uint32_t> numbers;
  for (const std::string& range : Split(Fold(text), ",")) {
    const size_t dash = range.find('-');
    const auto first = ParseInteger(Trim(range.substr(0, dash)));
    const auto last = ParseInteger(Trim(range.substr(dash + 1)));
    if (!first || !last || *first < 1 || *first > *last || *last > INT32_MAX) {
      Refuse(fmt::format("\"{}\" is not a number or a range of numbers.", Shorten(range)), kForm);
    }
    InRange(std::ssize(numbers) + *last - *first + 1, 1, kMaxRows,
            "The count of numbers in a list");
    for (int64_t number = *first; number <= *last; ++number) numbers.push_back(number);
  }
  if (numbers.empty()) Refuse("The list of numbers is empty.", kForm);
  std::ranges::sort(numbers);
  numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
  return numbers;
}

std::string Quoted(std::string_view text) {
  const auto lacks = [&](std::string_view any) {
    return text.find_first_of(any) == std::string_view::npos;
  };
  if (lacks(" \"$`\\!'&|;<>()[]{}*?#~")) return std::string(text);
  if (lacks("\"$`\\!")) return fmt::format("\"{}\"", text);
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

}  // namespace muster
