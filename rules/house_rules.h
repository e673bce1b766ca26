// The rules and tables that a referee can change.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "proto/settings.pb.h"
#include "rules/books/amount.h"
#include "rules/version.h"

namespace muster {

inline constexpr int kMinCharisma = RulesVersion().least_charisma();
inline constexpr int kMaxCharisma = RulesVersion().most_charisma();

// A campaign's first entry sets every rule that there was. So a default here is what held before
// its rule existed, and must never change.
struct HouseRules {
  static constexpr const char* kNoun = "the campaign";

  bool morale_rounds_up = false;
  bool desertion_is_led = false;
  int rank_limit = 1;
  int swarm_limit = 1;
  bool whole_gang_dies = false;
  bool partial_portion_is_free = false;
  bool keeps_unspent_ap = false;
  bool players_spend_freely = false;
  int month_days = 0;
  Amount days_per_real_day;

  Amount first_level_price;
  std::vector<Amount> fighter_xp;  // For level 2, 3 and on.
  Amount further_xp;               // For each level past those.
  std::array<int, kMaxCharisma + 1> charisma_modifiers{};
  std::vector<Coin> coins;

  Amount FighterXp(int level) const;
  std::string Money(Amount amount) const { return FormatTally(amount, kMoney, coins); }

  void serialize(auto& archive) {
    archive(morale_rounds_up, desertion_is_led, rank_limit, swarm_limit, whole_gang_dies,
            partial_portion_is_free, keeps_unspent_ap, players_spend_freely, month_days,
            days_per_real_day, first_level_price, fighter_xp, further_xp, charisma_modifiers,
            coins);
  }
};

struct RuleRow {
  std::string_view name;
  std::string_view meaning;
  // Refuses a value that the rule cannot take.
  void (*read)(HouseRules& rules, const std::string& value);
  std::string (*show)(const HouseRules& rules);
  std::array<std::string_view, 2> choices;  // Empty unless it is one word or the other.
};

std::span<const RuleRow> RuleRows();
// Refuses an unknown name.
const RuleRow& RuleNamed(std::string_view name);

// The tables of the preset `lotfp` or `bx`, and every rule of a new campaign that has them.
std::vector<pb::Rule> PresetTables(std::string_view preset);
std::vector<pb::Rule> StartingRules(std::string_view preset);

}  // namespace muster
