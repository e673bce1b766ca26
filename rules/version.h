#pragma once

#include <cstdint>

namespace muster {

// Stored in each entry. It goes up when a command could be decided differently than before.
inline constexpr uint32_t kRulesVersion = 2;

// The rules that an entry is decided by: today's for a new one, and its own when it is verified.
// Every difference between versions is a member of this, so a search for its name finds the rule.
struct RulesVersion {
  uint32_t number = kRulesVersion;

  // d66 as digits, d00, dF, advantage, and words after the dice. In version 1, d66 had 66 sides.
  constexpr bool has_table_notation() const { return number >= 2; }
  // An award says what was given to a party or a session, beside what its members take.
  constexpr bool has_group_awards() const { return number >= 2; }
  // A close records each member's share, and the odd coins go round. In version 1 they went to the
  // first members.
  constexpr bool has_shares() const { return number >= 2; }
  // Only a change moves a clock, and a general and their army each have one. A march is dated at
  // its departure. In version 1, to rely on a subject moved its clock, partners shared theirs and
  // wrote what was due before either paid, and a march was one entry at its end.
  constexpr bool has_own_clocks() const { return number >= 2; }

  // For a character, and in the table of modifiers.
  constexpr int least_charisma() const { return number >= 2 ? 1 : 3; }
  constexpr int most_charisma() const { return number >= 2 ? 30 : 18; }
};

}  // namespace muster
