#include "campaign/sheets/columns.h"

#include <fmt/format.h>

#include <algorithm>

#include "campaign/sheets/headings.h"
#include "proto/failure.h"
#include "rules/text.h"

namespace muster {
namespace {

constexpr std::string_view kIgnore = "ignore";
constexpr std::string_view kMoneyOut = "money-out";
constexpr std::string_view kTallyPrefix = "tally.";

// As headings are compared: "Character name (in full)" is "charactername".
std::string Spelling(std::string_view heading) {
  const std::vector<std::string> words = HeadingWords(heading.substr(0, heading.find('(', 1)));
  return words.empty() ? Fold(heading) : fmt::to_string(fmt::join(words, ""));
}

class ColumnMatcher {
 public:
  ColumnMatcher(std::span<const std::string> headings, const SheetKind& kind,
                std::span<const Coin> coins)
      : headings_(headings), kind_(kind), coins_(coins), taken_(headings.size()) {
    for (const std::string_view heading : headings) spellings_.push_back(Spelling(heading));
  }

  Columns Match(std::span<const ColumnChoice> choices) {
    for (const ColumnChoice& choice : choices) Choose(choice);
    for (const SheetField& field : kind_.fields) Find(field);
    for (const SheetField& field : kind_.fields) FindHints(field);
    for (const SheetField& field : kind_.fields) NoteCoin(field);
    if (kind_.amounts != SheetKind::kNone) {
      for (const char* tally : {kXp, kMoney}) FindAmounts(tally);
    }
    if (kind_.amounts == SheetKind::kChanges && !columns_.fields.contains("date")) SuspectDates();
    std::ranges::sort(columns_.unclear, {}, &UnclearColumn::place);
    std::ranges::sort(columns_.amounts, {}, &AmountColumn::place);
    return std::move(columns_);
  }

 private:
  struct Candidate {
    size_t place;
    AmountHeading heading;
  };

  void Choose(const ColumnChoice& choice) {
    std::vector<size_t> places;
    for (size_t place = 0; place < headings_.size(); ++place) {
      if (Fold(headings_[place]) == Fold(choice.heading)) places.push_back(place);
    }
    if (places.empty()) return columns_.not_found.push_back(choice.heading);
    for (const size_t place : places) taken_[place] = true;
    if (choice.field == kIgnore) return;
    if (places.size() > 1) columns_.repeated.push_back(choice.heading);
    const auto field = std::ranges::find(kind_.fields, choice.field, &SheetField::name);
    if (field != kind_.fields.end()) return void(columns_.fields[field->name] = places[0]);
    const bool pays_out = choice.field == kMoneyOut;
    std::string tally = pays_out ? kMoney : choice.field;
    if (tally.starts_with(kTallyPrefix)) tally.erase(0, kTallyPrefix.size());
    columns_.amounts.push_back(
        ColumnOf(places[0], tally, ReadAmountHeading(choice.heading, coins_).coin));
    columns_.amounts.back().pays_out = pays_out;
  }

  AmountColumn ColumnOf(size_t place, const std::string& tally,
                        const std::string& coin_name) const {
    if (tally != kMoney) return {.place = place, .tally = tally};
    const auto coin = std::ranges::find(coins_, coin_name, &Coin::name);
    if (coin == coins_.end()) {
      return {.place = place, .tally = tally, .denomination = {.coins = coins_}};
    }
    return {.place = place,
            .tally = tally,
            .denomination = {.coins = coins_, .worth = coin->worth},
            .coin = coin->name};
  }

  std::string SpellingWithoutCoins(size_t place) const {
    std::string rest;
    for (const std::string& word : HeadingWords(headings_[place])) {
      if (CoinMeant(word, coins_).empty() && word != "in") rest += word + " ";
    }
    return Spelling(rest);
  }

  void NoteCoin(const SheetField& field) {
    if (!field.is_money || !columns_.fields.contains(field.name)) return;
    const size_t place = columns_.fields.at(field.name);
    const std::string coin = ReadAmountHeading(headings_[place], coins_).coin;
    (columns_.money_fields[field.name] = ColumnOf(place, kMoney, coin)).coin = coin;
  }

  void Find(const SheetField& field) {
    for (const std::string& heading : Split(field.headings, ",")) {
      if (columns_.fields.contains(field.name)) return;
      const std::string spelling = Spelling(heading);
      for (size_t place = 0; place < headings_.size(); ++place) {
        if (taken_[place] ||
            (field.is_money ? SpellingWithoutCoins(place) : spellings_[place]) != spelling) {
          continue;
        }
        taken_[place] = true;
        if (!columns_.fields.try_emplace(field.name, place).second) {
          columns_.repeated.emplace_back(field.name);
        }
      }
    }
  }

  void FindHints(const SheetField& field) {
    for (size_t place = 0; place < headings_.size() && !columns_.fields.contains(field.name);
         ++place) {
      const std::vector<std::string> words = HeadingWords(headings_[place]);
      if (taken_[place] || std::ranges::find_first_of(words, Split(field.hints)) == words.end()) {
        continue;
      }
      taken_[place] = true;
      columns_.unclear.push_back({.place = place, .likely_field = std::string(field.name)});
    }
  }

  // With no column of dates, every row would be dated today.
  void SuspectDates() {
    for (size_t place = 0; place < headings_.size(); ++place) {
      if (!taken_[place] && !headings_[place].empty()) {
        columns_.unclear.push_back({.place = place, .likely_field = "date", .unheaded = true});
      }
    }
  }

  void FindAmounts(const std::string& tally) {
    constexpr int kMostColumnsOfOneTally = 100;
    std::vector<Candidate> all;
    for (size_t place = 0; place < headings_.size(); ++place) {
      const AmountHeading heading = ReadAmountHeading(headings_[place], coins_);
      if (taken_[place] || heading.sense == AmountHeading::kNeither || heading.tally != tally) {
        continue;
      }
      taken_[place] = true;
      all.push_back({.place = place, .heading = heading});
      InRange(std::ssize(all), 1, kMostColumnsOfOneTally, "The columns of money or of XP");
    }
    std::vector<Candidate> kept = all;
    std::erase_if(kept, [&](const Candidate& one) { return StandsAside(one, all); });
    for (const Candidate& one : kept) {
      if (IsClear(one, kept) && std::ranges::none_of(kept, [&](const Candidate& other) {
            return AreRivals(one, other, kept);
          })) {
        columns_.amounts.push_back(ColumnOf(one.place, tally, one.heading.coin));
        columns_.amounts.back().may_be_running =
            kind_.amounts == SheetKind::kChanges && one.heading.sense == AmountHeading::kTotal;
      } else {
        const bool pays_out = one.heading.sense == AmountHeading::kOutgoing && tally == kMoney;
        columns_.unclear.push_back({.place = one.place,
                                    .likely_field = pays_out ? std::string(kMoneyOut) : tally,
                                    .missing_coin = LacksCoin(one) ? one.heading.coin : ""});
      }
    }
  }

  // Among the columns of one coin, the lowest is read. None, for one that is never simply read.
  std::optional<int> RankOf(const Candidate& one) const {
    switch (one.heading.sense) {
      case AmountHeading::kPlain:
      case AmountHeading::kIncoming: return 0;
      case AmountHeading::kTotal: return 1;
      // On a roster, what someone has now is just what is wanted.
      case AmountHeading::kRunning: return kind_.amounts == SheetKind::kBalances ? 1 : 2;
      case AmountHeading::kOpening: return 3;
      case AmountHeading::kNeither:
      case AmountHeading::kOutgoing:
      case AmountHeading::kUnclear: break;
    }
    return std::nullopt;
  }

  // A total or a balance gives way to the amounts themselves, and any column to one that was
  // chosen.
  bool StandsAside(const Candidate& one, std::span<const Candidate> all) const {
    const auto was_chosen = [&](const AmountColumn& chosen) {
      return chosen.tally == one.heading.tally && !chosen.pays_out &&
             chosen.denomination.worth == WorthOf(one);
    };
    const auto outranks = [&](const Candidate& other) {
      return RankOf(other) && RankOf(other) < RankOf(one) && WorthOf(other) == WorthOf(one);
    };
    return RankOf(one) && !LacksCoin(one) &&
           (std::ranges::any_of(columns_.amounts, was_chosen) ||
            std::ranges::any_of(all, outranks));
  }

  bool IsClear(const Candidate& one, std::span<const Candidate> kept) const {
    const auto any = [&](const auto& holds) { return std::ranges::any_of(kept, holds); };
    const std::optional<int> rank = RankOf(one);
    if (!rank || LacksCoin(one) || (*rank > 1 && kind_.amounts == SheetKind::kChanges)) {
      return false;
    }
    // A total beside other coins may add those up, or be a coin of its own.
    if (*rank > 0) return !any([&](const Candidate& other) { return RankOf(other) == 0; });
    // In German, EP is XP.
    if (one.heading.coin == "ep" &&
        std::ranges::count(columns_.amounts, kXp, &AmountColumn::tally) == 0 && kept.size() <= 2) {
      return false;
    }
    return one.heading.sense != AmountHeading::kIncoming || !any([](const Candidate& other) {
             return other.heading.sense == AmountHeading::kOutgoing;
           });
  }

  bool AreRivals(const Candidate& one, const Candidate& other,
                 std::span<const Candidate> kept) const {
    return other.place != one.place && WorthOf(other) == WorthOf(one) && IsClear(other, kept);
  }

  bool LacksCoin(const Candidate& one) const {
    return !one.heading.coin.empty() &&
           std::ranges::count(coins_, one.heading.coin, &Coin::name) == 0;
  }

  Amount WorthOf(const Candidate& one) const {
    return ColumnOf(one.place, one.heading.tally, one.heading.coin).denomination.worth;
  }

  std::span<const std::string> headings_;
  const SheetKind& kind_;
  std::span<const Coin> coins_;
  std::vector<std::string> spellings_;
  std::vector<bool> taken_;
  Columns columns_;
};

}  // namespace

std::vector<std::string> SheetKind::FieldNames() const {
  std::vector<std::string> names;
  names.reserve(fields.size());
  for (const SheetField& field : fields) names.emplace_back(field.name);
  if (amounts != kNone) {
    names.insert(names.end(), {kXp, kMoney, std::string(kMoneyOut), "tally.NAME"});
  }
  names.emplace_back(kIgnore);
  return names;
}

ColumnChoice ColumnChoice::Parse(const std::string& text, const SheetKind& kind) {
  const size_t equals = std::min(text.find('='), text.size());
  ColumnChoice choice{.field = Fold(text.substr(0, equals)),
                      .heading = Squeezed(text.substr(std::min(equals + 1, text.size())))};
  const std::vector<std::string> fields = kind.FieldNames();
  const bool is_tally = kind.amounts != SheetKind::kNone && choice.field.starts_with(kTallyPrefix);
  if (choice.heading.empty() || (!is_tally && std::ranges::count(fields, choice.field) == 0)) {
    Misused(
        fmt::format("--column takes FIELD=HEADER, and \"{}\" is not that.", Shorten(text)),
        fmt::format("The field is {}. The header is as your sheet has it.", Listed(fields, "or")));
  }
  if (is_tally) CheckName(choice.field.substr(kTallyPrefix.size()));
  return choice;
}

Columns Columns::Match(std::span<const std::string> headings, const SheetKind& kind,
                       std::span<const ColumnChoice> choices, std::span<const Coin> coins) {
  return ColumnMatcher(headings, kind, coins).Match(choices);
}

size_t Columns::understood() const {
  return fields.size() + amounts.size() +
         std::ranges::count(unclear, false, &UnclearColumn::unheaded);
}

std::vector<size_t> Columns::Places() const {
  std::vector<size_t> places;
  places.reserve(fields.size() + amounts.size());
  for (const auto& [name, place] : fields) places.push_back(place);
  for (const AmountColumn& column : amounts) places.push_back(column.place);
  return places;
}

std::string Columns::FieldAt(size_t place) const {
  for (const auto& [name, its_place] : fields) {
    if (its_place == place) return std::string(name);
  }
  const auto column = std::ranges::find(amounts, place, &AmountColumn::place);
  if (column == amounts.end()) return std::string(kIgnore);
  if (column->pays_out) return std::string(kMoneyOut);
  const bool own = column->tally != kXp && column->tally != kMoney;
  return std::string(own ? kTallyPrefix : "") + column->tally;
}

}  // namespace muster
