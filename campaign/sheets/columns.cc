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
  ColumnMatcher(std::span<const std::string_view> headings, const SheetKind& kind,
                std::span<const Coin> coins)
      : headings_(headings), kind_(kind), coins_(coins), taken_(headings.size()) {
    for (const std::string_view heading : headings) spellings_.push_back(Spelling(heading));
  }

  Columns Match(std::span<const ColumnChoice> choices) {
    for (const ColumnChoice& choice : choices) Choose(choice);
    for (const SheetField& field : kind_.fields) Find(field);
    for (const SheetField& field : kind_.fields) FindHints(field);
    if (kind_.amounts != SheetKind::kNone) {
      for (const char* tally : {kXp, kMoney}) FindAmounts(tally);
    }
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
      if (Fold(Printable(headings_[place])) == Fold(choice.heading)) places.push_back(place);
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
    if (coin == coins_.end())
      return {.place = place, .tally = tally, .denomination = {.coins = coins_}};
    return {.place = place,
            .tally = tally,
            .denomination = {.coins = coins_, .worth = coin->worth},
            .coin = coin->name};
  }

  void Find(const SheetField& field) {
    for (const std::string& heading : Split(field.headings, ",")) {
      if (columns_.fields.contains(field.name)) return;
      const std::string spelling = Spelling(heading);
      for (size_t place = 0; place < headings_.size(); ++place) {
        if (taken_[place] || spellings_[place] != spelling) continue;
        taken_[place] = true;
        if (!columns_.fields.try_emplace(field.name, place).second)
          columns_.repeated.emplace_back(field.name);
      }
    }
  }

  void FindHints(const SheetField& field) {
    for (size_t place = 0; place < headings_.size() && !columns_.fields.contains(field.name);
         ++place) {
      if (taken_[place] || std::ranges::count(HeadingWords(headings_[place]), field.hint) == 0)
        continue;
      taken_[place] = true;
      columns_.unclear.push_back({.place = place, .likely_field = std::string(field.name)});
    }
  }

  void FindAmounts(const std::string& tally) {
    std::vector<Candidate> candidates;
    for (size_t place = 0; place < headings_.size(); ++place) {
      AmountHeading heading = ReadAmountHeading(headings_[place], coins_);
      if (taken_[place] || heading.sense == AmountHeading::kNeither || heading.tally != tally)
        continue;
      // On a roster, what someone has now is just what is wanted.
      if (kind_.amounts == SheetKind::kBalances && heading.sense == AmountHeading::kRunning)
        heading.sense = AmountHeading::kTotal;
      candidates.push_back({.place = place, .heading = heading});
    }
    const auto any = [&](AmountHeading::Sense sense) {
      return std::ranges::any_of(candidates,
                                 [&](const Candidate& one) { return one.heading.sense == sense; });
    };
    // A total stands aside for the amounts that it adds up, and any column for one that was chosen.
    const bool has_parts = any(AmountHeading::kPlain) || any(AmountHeading::kIncoming) ||
                           std::ranges::count(columns_.amounts, tally, &AmountColumn::tally) > 0;
    const bool has_total = any(AmountHeading::kTotal);
    const bool has_outgoing = any(AmountHeading::kOutgoing);
    std::erase_if(candidates, [&](const Candidate& one) {
      if (one.heading.sense == AmountHeading::kTotal) return has_parts;
      if (one.heading.sense == AmountHeading::kRunning) return has_parts || has_total;
      return one.heading.sense == AmountHeading::kPlain &&
             std::ranges::any_of(columns_.amounts, [&](const AmountColumn& chosen) {
               return chosen.tally == tally && !chosen.pays_out &&
                      chosen.denomination.worth == WorthOf(one);
             });
    });
    for (const Candidate& one : candidates) Take(one, candidates, has_outgoing);
  }

  Amount WorthOf(const Candidate& one) const {
    return ColumnOf(one.place, one.heading.tally, one.heading.coin).denomination.worth;
  }

  void Take(const Candidate& one, std::span<const Candidate> all, bool has_outgoing) {
    const auto is_clear = [&](const Candidate& other) {
      const AmountHeading::Sense sense = other.heading.sense;
      return sense == AmountHeading::kPlain || sense == AmountHeading::kTotal ||
             (sense == AmountHeading::kIncoming && !has_outgoing);
    };
    const auto lacks_coin = [&](const Candidate& other) {
      return !other.heading.coin.empty() &&
             std::ranges::count(coins_, other.heading.coin, &Coin::name) == 0;
    };
    const auto is_rival = [&](const Candidate& other) {
      return other.place != one.place && is_clear(other) && !lacks_coin(other) &&
             WorthOf(other) == WorthOf(one);
    };
    if (is_clear(one) && !lacks_coin(one) && std::ranges::none_of(all, is_rival)) {
      return columns_.amounts.push_back(ColumnOf(one.place, one.heading.tally, one.heading.coin));
    }
    const bool pays_out =
        one.heading.sense == AmountHeading::kOutgoing && one.heading.tally == kMoney;
    columns_.unclear.push_back(
        {.place = one.place,
         .likely_field = pays_out ? std::string(kMoneyOut) : one.heading.tally,
         .missing_coin = lacks_coin(one) ? one.heading.coin : ""});
  }

  std::span<const std::string_view> headings_;
  const SheetKind& kind_;
  std::span<const Coin> coins_;
  std::vector<std::string> spellings_;
  std::vector<bool> taken_;
  Columns columns_;
};

}  // namespace

ColumnChoice ColumnChoice::Parse(const std::string& text, const SheetKind& kind) {
  const size_t equals = std::min(text.find('='), text.size());
  ColumnChoice choice{.field = Fold(text.substr(0, equals)),
                      .heading = Squeezed(text.substr(std::min(equals + 1, text.size())))};
  std::vector<std::string> fields;
  fields.reserve(kind.fields.size());
  for (const SheetField& field : kind.fields) fields.emplace_back(field.name);
  if (kind.amounts != SheetKind::kNone)
    fields.insert(fields.end(), {kXp, kMoney, std::string(kMoneyOut), "tally.NAME"});
  fields.emplace_back(kIgnore);
  const bool is_tally = kind.amounts != SheetKind::kNone && choice.field.starts_with(kTallyPrefix);
  if (choice.heading.empty() || (!is_tally && std::ranges::count(fields, choice.field) == 0)) {
    Misused(
        fmt::format("--column takes FIELD=HEADER, and \"{}\" is not that.", Shorten(text)),
        fmt::format("The field is {}. The header is as your sheet has it.", Listed(fields, "or")));
  }
  if (is_tally) CheckName(choice.field.substr(kTallyPrefix.size()));
  return choice;
}

Columns Columns::Match(std::span<const std::string_view> headings, const SheetKind& kind,
                       std::span<const ColumnChoice> choices, std::span<const Coin> coins) {
  return ColumnMatcher(headings, kind, coins).Match(choices);
}

std::vector<size_t> Columns::Places() const {
  std::vector<size_t> places;
  places.reserve(fields.size() + amounts.size());
  for (const auto& [name, place] : fields) places.push_back(place);
  for (const AmountColumn& column : amounts) places.push_back(column.place);
  return places;
}

}  // namespace muster
