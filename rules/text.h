// What users type: Unicode, whole numbers, names, and the small parts of English messages.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace muster {

inline constexpr std::string_view kDigits = "0123456789";
inline bool IsDigit(char c) { return c >= '0' && c <= '9'; }

// How many of its first bytes are UTF-8.
size_t Utf8Bytes(std::string_view text);
inline bool IsUtf8(std::string_view text) { return Utf8Bytes(text) == text.size(); }
// With U+FFFD in place of each byte that is not UTF-8.
std::string AsUtf8(std::string_view text);
// The form in which names are compared: no letter case, one normal form, single spaces.
std::string Fold(std::string_view text);
// The columns that `text` takes on a terminal.
int Width(std::string_view text);
// With spaces for the controls that could steer a terminal, and without those that reverse a line.
std::string Printable(std::string_view text);
// The same for JSON, which stays exact: those that its own rules let through are escaped too.
std::string EscapeControls(std::string_view json);
// With each run of spaces, of any script, as one plain space, and none at the ends.
std::string Squeezed(std::string_view text);
// At most `characters` of `text`, with the ellipsis if there were more.
std::string Shorten(std::string_view text, int characters = 60, std::string_view ellipsis = "…");

std::string_view Trim(std::string_view text);
// The pieces between any of `separators`, trimmed, without the empty ones.
std::vector<std::string> Split(std::string_view text, std::string_view separators = " \t");

// A whole number with an optional sign. One too large to hold comes back as the largest there is,
// so that it fails the caller's limit.
std::optional<int64_t> ParseInteger(std::string_view text);
// The same, but it may have commas between its thousands.
std::optional<int64_t> ParseCount(std::string_view text);
// The same, but it may be written "1st" or "1.".
std::optional<int64_t> ParseOrdinal(std::string_view word);
// "y", "Yes", "n" or "no".
std::optional<bool> ParseYesOrNo(std::string_view word);

// Refuses a `value` outside `low` to `high`. `what` starts a sentence: "A level".
int InRange(int64_t value, int64_t low, int64_t high, std::string_view what);

// Refuses more than `limit` characters. `what` follows "That".
void CheckLength(std::string_view text, int limit, std::string_view what);
// Refuse what is empty, too long or unfit to be shown.
void CheckName(std::string_view name);
void CheckNote(std::string_view note);

// "Did you mean X? " for the candidate closest to a mistyped word; empty if none is close.
std::string Suggestion(std::string_view typed, std::span<const std::string> candidates);

// "1,200".
std::string Grouped(int64_t number);
// "1 soldier", "2 soldiers".
std::string Count(int64_t count, std::string_view one, std::string_view many = "");
// "a, b and c".
std::string Listed(std::span<const std::string> items, std::string_view last = "and");
// "1-3,7" for numbers in rising order, and back.
std::string Ranges(std::span<const uint32_t> numbers);
std::vector<uint32_t> ParseRanges(std::string_view text);
// `text` as one word of a command to type.
std::string Quoted(std::string_view text);

}  // namespace muster
