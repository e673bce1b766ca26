// The rules and tables that a referee can change.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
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

// The XP at which each level of a class begins.
struct XpTable {
  std::vector<Amount> totals;  // For level 2, 3 and on.
  std::optional<Amount> step;  // For each level past those, if there are any.

  std::optional<Amount> For(int level) const;
  void serialize(auto& archive) { archive(totals, step); }
};

// A default here is what held before its rule existed, and must never change.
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
  Amount xp_for_treasure;
  std::map<std::string, XpTable> xp_tables;  // By class, folded. That of "any" serves the rest.
  std::vector<std::string> general_classes = {"fighter"};
  std::array<int, kMaxCharisma + 1> charisma_modifiers{};
  std::vector<Coin> coins;

  // Null if it has none. A character with no class counts as a fighter.
  const XpTable* XpTableFor(std::string_view class_name) const;
  // For the price of training, so past the table's end it goes on by the last step.
  Amount FighterXp(int level) const;
  bool MayLeadAnArmy(std::string_view class_name) const;
  std::string Money(Amount amount) const { return FormatTally(amount, kMoney, coins); }

  void serialize(auto& archive) {
    archive(morale_rounds_up, desertion_is_led, rank_limit, swarm_limit, whole_gang_dies,
            partial_portion_is_free, keeps_unspent_ap, players_spend_freely, month_days,
            days_per_real_day, first_level_price, xp_for_treasure, xp_tables, general_classes,
            charisma_modifiers, coins);
  }
};

struct RuleRow {
  std::string name;
  std::string meaning;
  // Refuses a value that the rule cannot take.
  std::function<void(HouseRules& rules, const std::string& value)> read;
  std::function<std::string(const HouseRules& rules)> show;
  std::array<std::string_view, 2> choices;  // Empty unless it is one word or the other.
};

// Every rule, and the XP table of each class that has one.
std::vector<RuleRow> RuleRows(const HouseRules& rules);
// Refuses an unknown name. Any class has a rule such as "xp.thief".
RuleRow RuleNamed(std::string_view name);

}  // namespace muster
