#include "rules/house_rules.h"

#include <fmt/format.h>

#include <algorithm>

#include "proto/failure.h"
#include "rules/text.h"

namespace muster {
namespace {

// Keeps the price of any course within 64 bits.
constexpr Amount kMaxTableAmount = Amount::Whole(10'000'000);
constexpr int kMaxCoins = 20;
constexpr int kMaxClasses = 200;
constexpr const char* kFighter = "fighter";
constexpr const char* kAnyClass = "any";

[[noreturn]] void BadRuleValue(std::string_view value, std::string_view form) {
  Refuse(fmt::format("This rule cannot be \"{}\".", Shorten(value)), fmt::format("Give {}.", form));
}

Amount TableAmount(std::string_view text) {
  const Amount amount = ParseAmount(text);
  if (amount < Amount{} || amount > kMaxTableAmount) {
    BadRuleValue(text, "a number from 0 to " + FormatAmount(kMaxTableAmount));
  }
  return amount;
}

// A rule's two words, as a template argument.
struct Choice {
  std::array<char, 8> off;
  std::array<char, 8> on;
};

template <bool HouseRules::* kField, Choice kWords>
RuleRow ChoiceRule(const char* name, const char* meaning) {
  return {.name = name,
          .meaning = meaning,
          .read =
              [](HouseRules& rules, const std::string& value) {
                rules.*kField = value == kWords.on.data();
                if (rules.*kField || value == kWords.off.data()) return;
                BadRuleValue(value, fmt::format("{} or {}", kWords.off.data(), kWords.on.data()));
              },
          .show = [](const HouseRules& rules) -> std::string {
            return (rules.*kField ? kWords.on : kWords.off).data();
          },
          .choices = {kWords.off.data(), kWords.on.data()}};
}

template <int HouseRules::* kField, int kLow>
RuleRow NumberRule(const char* name, const char* meaning) {
  return {.name = name,
          .meaning = meaning,
          .read =
              [](HouseRules& rules, const std::string& value) {
                const std::optional<int64_t> number = ParseInteger(value);
                if (!number) BadRuleValue(value, "a whole number");
                rules.*kField = InRange(*number, kLow, kMaxFighters, "This rule");
              },
          .show = [](const HouseRules& rules) { return std::to_string(rules.*kField); }};
}

template <Amount HouseRules::* kField>
RuleRow AmountRule(const char* name, const char* meaning) {
  return {.name = name,
          .meaning = meaning,
          .read = [](HouseRules& rules,
                     const std::string& value) { rules.*kField = TableAmount(value); },
          .show = [](const HouseRules& rules) { return PlainAmount(rules.*kField); }};
}

// The words of a table, which may have a comma after each.
std::vector<std::string> TableWords(const std::string& value) {
  std::vector<std::string> words = Split(value);
  for (std::string& word : words) {
    if (word.ends_with(',')) word.pop_back();
  }
  return words;
}

std::pair<std::string, std::string> Sides(const std::string& word, std::string_view form) {
  const std::vector<std::string> sides = Split(word, "=");
  if (sides.size() != 2) BadRuleValue(word, form);
  return {sides[0], sides[1]};
}

XpTable ReadXpTable(const std::string& value) {
  constexpr const char* kForm =
      "the rising totals for level 2, 3 and on, then any step for each further level: "
      "\"2000 4000 8000 +8000\"";
  std::vector<std::string> words = TableWords(value);
  XpTable table;
  if (!words.empty() && words.back().starts_with('+')) {
    table.step = TableAmount(words.back());
    words.pop_back();
  }
  if (words.empty() || words.size() >= kMaxLevel) BadRuleValue(value, kForm);
  for (const std::string& word : words) table.totals.push_back(TableAmount(word));
  if (!std::ranges::is_sorted(table.totals)) BadRuleValue(value, kForm);
  return table;
}

std::string ShowXpTable(const XpTable& table) {
  std::vector<std::string> words;
  std::ranges::transform(table.totals, std::back_inserter(words), PlainAmount);
  if (table.step) words.push_back("+" + PlainAmount(*table.step));
  return fmt::to_string(fmt::join(words, " "));
}

// Armies are priced by the fighter's table, so that one cannot be taken away.
RuleRow XpRule(const std::string& class_name) {
  CheckName(class_name);
  const bool fighter = class_name == kFighter;
  return {.name = fighter ? "fighter-xp" : "xp." + class_name,
          .meaning = class_name == kAnyClass ? "The same, for a class with no table of its own"
                                             : "XP for level 2, 3 and on, then a step",
          .read =
              [=](HouseRules& rules, const std::string& value) {
                if (value == "none" && !fighter) return void(rules.xp_tables.erase(class_name));
                rules.xp_tables[class_name] = ReadXpTable(value);
                InRange(std::ssize(rules.xp_tables), 0, kMaxClasses, "The number of XP tables");
              },
          .show =
              [=](const HouseRules& rules) {
                const auto table = rules.xp_tables.find(class_name);
                return table == rules.xp_tables.end() ? "none" : ShowXpTable(table->second);
              }};
}

// A class may have a space in its name, and the list then needs commas.
void ReadGeneralClasses(HouseRules& rules, const std::string& value) {
  rules.general_classes = Split(value, value.find(',') == std::string::npos ? " " : ",");
  if (rules.general_classes.empty() || rules.general_classes.size() > kMaxClasses) {
    BadRuleValue(value, "classes with commas between, such as \"fighter, paladin\", or any");
  }
  std::ranges::for_each(rules.general_classes, CheckName);
}

std::string ShowGeneralClasses(const HouseRules& rules) {
  const std::string list = fmt::to_string(fmt::join(rules.general_classes, ", "));
  const bool reads_as_two =
      rules.general_classes.size() == 1 && list.find(' ') != std::string::npos;
  return reads_as_two ? list + "," : list;
}

void ReadCharisma(HouseRules& rules, const std::string& value) {
  constexpr const char* kForm =
      "each modifier after the lowest score that has it, in rising order from 1 to 30: \"3=-1 9=0 "
      "13=+1\"";
  int64_t previous = 0;
  for (const std::string& word : TableWords(value)) {
    const auto [from, modifier] = Sides(word, kForm);
    const int64_t score = ParseInteger(from).value_or(0);
    const std::optional<int64_t> added = ParseInteger(modifier);
    if (!added || score <= previous || score > kMaxCharisma) BadRuleValue(value, kForm);
    // The first modifier serves the scores below the table too.
    std::fill(rules.charisma_modifiers.begin() + (previous == 0 ? 0 : score),
              rules.charisma_modifiers.end(),
              InRange(*added, -kMaxLevel, kMaxLevel, "A Charisma modifier"));
    previous = score;
  }
  if (previous == 0) BadRuleValue(value, kForm);
}

std::string ShowCharisma(const HouseRules& rules) {
  std::vector<std::string> steps;
  const auto& modifiers = rules.charisma_modifiers;
  // Three dice give no less than 3, so a table starts there unless it tells lower scores apart.
  const int first = modifiers[1] == modifiers[3] && modifiers[2] == modifiers[3] ? 3 : kMinCharisma;
  for (int score = first; score <= kMaxCharisma; ++score) {
    const int modifier = modifiers.at(score);
    if (score > first && modifier == modifiers.at(score - 1)) continue;
    steps.push_back(fmt::format("{}={:+}", score, modifier));
  }
  return fmt::to_string(fmt::join(steps, " "));
}

void ReadCoins(HouseRules& rules, const std::string& value) {
  constexpr const char* kForm =
      "each coin once, with its worth, and one of them worth 1: \"sp=1 gp=50 cp=0.1\"";
  rules.coins.clear();
  for (const std::string& word : TableWords(value)) {
    const auto [name, worth] = Sides(word, kForm);
    CheckName(name);
    const Coin coin{.name = name, .worth = TableAmount(worth)};
    if (name.find_first_of("0123456789.,") != std::string::npos || coin.worth == Amount{} ||
        std::ranges::count(rules.coins, name, &Coin::name) > 0 || rules.coins.size() == kMaxCoins) {
      BadRuleValue(word, kForm);
    }
    rules.coins.push_back(coin);
  }
  if (std::ranges::count(rules.coins, Amount::Whole(1), &Coin::worth) == 0) {
    BadRuleValue(value, kForm);
  }
}

std::string ShowCoins(const HouseRules& rules) {
  std::vector<std::string> coins;
  coins.reserve(rules.coins.size());
  for (const Coin& coin : rules.coins) coins.push_back(coin.name + "=" + PlainAmount(coin.worth));
  return fmt::to_string(fmt::join(coins, " "));
}

const std::vector<RuleRow>& FixedRules() {
  static const std::vector<RuleRow> rows = {
      ChoiceRule<&HouseRules::morale_rounds_up, Choice{{"down"}, {"up"}}>(
          "morale-rounding", "Half the general's level rounds down or up"),
      ChoiceRule<&HouseRules::desertion_is_led, Choice{{"base"}, {"led"}}>(
          "desertion-morale", "Desertion checks use base morale, or led (+3)"),
      NumberRule<&HouseRules::rank_limit, 1>("rank-limit", "How many may attack one foe"),
      NumberRule<&HouseRules::swarm_limit, 1>("swarm-limit", "The same, for a swarm or a volley"),
      ChoiceRule<&HouseRules::whole_gang_dies, Choice{{"one"}, {"all"}}>(
          "gang-loss", "When several lose a clash, one dies, or all"),
      ChoiceRule<&HouseRules::partial_portion_is_free, Choice{{"costs"}, {"free"}}>(
          "partial-portion", "A part of a portion costs a tier, or is free"),
      ChoiceRule<&HouseRules::keeps_unspent_ap, Choice{{"lapse"}, {"keep"}}>(
          "unspent-ap", "After an assault a unit's points lapse, or keep"),
      ChoiceRule<&HouseRules::players_spend_freely, Choice{{"approve"}, {"free"}}>(
          "player-spending", "A player's spending needs a referee, or is free"),
      NumberRule<&HouseRules::month_days, 0>("month-days",
                                             "Days in a month; 0 follows the calendar"),
      AmountRule<&HouseRules::days_per_real_day>("days-per-real-day",
                                                 "The pace, when today keeps up with real time"),
      AmountRule<&HouseRules::first_level_price>("first-level-price", "Training a head to level 1"),
      AmountRule<&HouseRules::xp_for_treasure>("xp-for-treasure", "XP for each base coin of loot"),
      RuleRow{"general-classes", "Who may have an army", ReadGeneralClasses, ShowGeneralClasses},
      RuleRow{"charisma", "The modifier from each score up", ReadCharisma, ShowCharisma},
      RuleRow{"coins", "What each coin is worth", ReadCoins, ShowCoins},
      XpRule(kFighter),
  };
  return rows;
}

}  // namespace

std::optional<Amount> XpTable::For(int level) const {
  if (level < 2) return Amount{};
  const int past_the_end = level - 1 - static_cast<int>(totals.size());
  if (past_the_end <= 0) return totals[level - 2];
  if (!step || level > kMaxLevel) return std::nullopt;
  return totals.back() + *step * past_the_end;
}

const XpTable* HouseRules::XpTableFor(std::string_view class_name) const {
  auto table = xp_tables.find(class_name.empty() ? kFighter : Fold(class_name));
  if (table == xp_tables.end()) table = xp_tables.find(kAnyClass);
  return table == xp_tables.end() ? nullptr : &table->second;
}

Amount HouseRules::FighterXp(int level) const {
  const XpTable& table = xp_tables.at(kFighter);
  const int last = static_cast<int>(table.totals.size()) + 1;
  const Amount step = table.step.value_or(*table.For(last) - *table.For(last - 1));
  return *table.For(std::min(level, last)) + step * std::max(0, level - last);
}

bool HouseRules::MayLeadAnArmy(std::string_view class_name) const {
  return class_name.empty() || std::ranges::count(general_classes, Fold(class_name)) > 0 ||
         std::ranges::count(general_classes, kAnyClass) > 0;
}

std::vector<RuleRow> RuleRows(const HouseRules& rules) {
  std::vector<RuleRow> rows = FixedRules();
  for (const auto& [class_name, table] : rules.xp_tables) {
    if (class_name != kFighter) rows.push_back(XpRule(class_name));
  }
  return rows;
}

RuleRow RuleNamed(std::string_view name) {
  if (name.starts_with("xp.")) return XpRule(std::string(Trim(name.substr(3))));
  const auto row = std::ranges::find(FixedRules(), name, &RuleRow::name);
  if (row != FixedRules().end()) return *row;
  std::vector<std::string> names;
  std::ranges::transform(FixedRules(), std::back_inserter(names), &RuleRow::name);
  Refuse(fmt::format("There is no house rule \"{}\".", Shorten(name)),
         {Suggestion(name, names) + "Look at the list of them.", Try("rules")}, Code::kUnknown,
         "name");
}

}  // namespace muster
