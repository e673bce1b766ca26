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
constexpr RuleRow ChoiceRule(std::string_view name, std::string_view meaning) {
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
constexpr RuleRow NumberRule(std::string_view name, std::string_view meaning) {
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
constexpr RuleRow AmountRule(std::string_view name, std::string_view meaning) {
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

void ReadFighterXp(HouseRules& rules, const std::string& value) {
  constexpr const char* kForm =
      "the rising totals for level 2, 3 and on, then the step for each further level: "
      "\"2000 4000 8000 +8000\"";
  std::vector<std::string> words = TableWords(value);
  if (words.size() < 2 || words.size() > kMaxLevel || !words.back().starts_with('+')) {
    BadRuleValue(value, kForm);
  }
  rules.further_xp = TableAmount(words.back());
  words.pop_back();
  rules.fighter_xp.clear();
  for (const std::string& word : words) rules.fighter_xp.push_back(TableAmount(word));
  if (!std::ranges::is_sorted(rules.fighter_xp)) BadRuleValue(value, kForm);
}

std::string ShowFighterXp(const HouseRules& rules) {
  std::string text;
  for (const Amount total : rules.fighter_xp) text += PlainAmount(total) + " ";
  return text + "+" + PlainAmount(rules.further_xp);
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

constexpr std::array kRuleRows = {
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
    NumberRule<&HouseRules::month_days, 0>("month-days", "Days in a month; 0 follows the calendar"),
    AmountRule<&HouseRules::days_per_real_day>("days-per-real-day",
                                               "The pace, when today keeps up with real time"),
    AmountRule<&HouseRules::first_level_price>("first-level-price", "Training a head to level 1"),
    RuleRow{"charisma", "The modifier from each score up", ReadCharisma, ShowCharisma},
    RuleRow{"coins", "What each coin is worth", ReadCoins, ShowCoins},
    RuleRow{"fighter-xp", "XP for level 2, 3 and on, then a step", ReadFighterXp, ShowFighterXp},
};

std::vector<pb::Rule> RuleList(std::initializer_list<std::pair<const char*, const char*>> pairs) {
  std::vector<pb::Rule> rules;
  for (const auto& [name, value] : pairs) {
    rules.emplace_back().set_name(name);
    rules.back().set_value(value);
  }
  return rules;
}

}  // namespace

Amount HouseRules::FighterXp(int level) const {
  if (level < 2) return {};
  const int listed = std::min(level - 1, static_cast<int>(fighter_xp.size()));
  return fighter_xp.at(listed - 1) + further_xp * (level - 1 - listed);
}

std::span<const RuleRow> RuleRows() { return kRuleRows; }

const RuleRow& RuleNamed(std::string_view name) {
  std::vector<std::string> names;
  for (const RuleRow& row : kRuleRows) {
    if (row.name == name) return row;
    names.emplace_back(row.name);
  }
  Refuse(fmt::format("There is no house rule \"{}\".", Shorten(name)),
         {Suggestion(name, names) + "Look at the list of them.", Try("rules")}, Code::kUnknown,
         "name");
}

std::vector<pb::Rule> PresetTables(std::string_view preset) {
  constexpr const char* kCharisma = "3=-3 4=-2 6=-1 9=+0 13=+1 16=+2 18=+3";
  if (Fold(preset) == "lotfp") {
    return RuleList({{"charisma", kCharisma},
                     {"coins", "sp=1 gp=50 cp=0.1"},
                     {"fighter-xp", "2000 4000 8000 16000 32000 64000 128000 256000 +128000"}});
  }
  if (Fold(preset) == "bx") {
    return RuleList({{"charisma", kCharisma},
                     {"coins", "gp=1 pp=5 ep=0.5 sp=0.1 cp=0.01"},
                     {"fighter-xp", "2000 4000 8000 16000 32000 64000 120000 +120000"}});
  }
  Refuse(fmt::format("There are no tables \"{}\".", Shorten(preset)), "Give lotfp or bx.");
}

std::vector<pb::Rule> StartingRules(std::string_view preset) {
  std::vector<pb::Rule> rules = RuleList({{"morale-rounding", "down"},
                                          {"desertion-morale", "base"},
                                          {"rank-limit", "1"},
                                          {"swarm-limit", "4"},
                                          {"gang-loss", "one"},
                                          {"partial-portion", "costs"},
                                          {"unspent-ap", "lapse"},
                                          {"player-spending", "free"},
                                          {"month-days", "0"},
                                          {"days-per-real-day", "1"},
                                          {"first-level-price", "500"}});
  std::ranges::move(PresetTables(preset), std::back_inserter(rules));
  return rules;
}

}  // namespace muster
