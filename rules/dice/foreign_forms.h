// What other dice rollers take and Muster does not, so that a refusal can name its cause.
#pragma once

#include <string_view>

namespace muster {

inline constexpr const char* kNotationAdvice =
    "Write dice like d20+5, 3d6*10, d%, 4d6kh3 or (1d4+1)*2, and put any remark after a #.";

// Whether a word, folded, only labels the dice, and asks for nothing to be done to them.
bool IsMereLabel(std::string_view word);

// Refuses `expression` for its `rest`, which starts with a word or a sign that has no place there.
[[noreturn]] void RefuseForm(std::string_view expression, std::string_view rest);

}  // namespace muster
