#include "campaign/imports/earlier_rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <set>
#include <unordered_map>

#include "campaign/takeback/takeback.h"
#include "rules/books/bookkeeping.h"

namespace muster {
namespace {

// What a row says, in a form to compare.
struct Figures {
  Id holder = kWorld;
  Day date;
  std::string amounts;

  auto operator<=>(const Figures&) const = default;
  void Add(std::string_view tally, int64_t hundredths) {
    if (hundredths != 0) amounts.append(tally).append(1, '\0').append(BigEndian(hundredths));
  }
};

// Only of those `tallies`, if any are given.
Figures FiguresOf(const pb::Entry& entry, std::span<const std::string> tallies) {
  const pb::Command& command = entry.body().command();
  Figures figures{.holder = command.note().subject(), .date = DateOf(entry)};
  Balances amounts;
  for (const pb::Transfer& transfer : TransfersGiven(command)) {
    figures.holder = transfer.to();
    if (tallies.empty() || std::ranges::count(tallies, transfer.tally()) > 0) {
      amounts[transfer.tally()] += {transfer.amount()};
    }
  }
  for (const auto& [tally, amount] : amounts) figures.Add(tally, amount.hundredths);
  return figures;
}

struct EarlierRow {
  EntryNumber imported_in = 0;
  EntryNumber entry = 0;  // That, or its latest correction.
  Figures figures;        // As it was imported.
  std::string note;
  std::vector<Figures> corrections;  // The latest first.
  bool matched = false;
};

// The characters and dates within which earlier rows are wanted.
struct Scope {
  std::set<Id> holders;
  Day first = kLastDay;
  Day last = kFirstDay;

  void Add(Id holder, Day date) {
    holders.insert(holder);
    first = std::min(first, date);
    last = std::max(last, date);
  }
  bool Has(const Figures& figures) const {
    return holders.contains(figures.holder) && figures.date >= first && figures.date <= last;
  }
};

// The imported rows that stand: all those in the scope, and all that were corrected. The work goes
// by the size of the scope, not of the campaign.
std::vector<EarlierRow> EarlierRowsIn(Books& books, const Scope& scope,
                                      std::span<const std::string> tallies) {
  const History& history = books.history();
  ImportedRows& imported = books.imported_rows();
  std::vector<EarlierRow> rows;
  const auto add = [&](EntryNumber original, EntryNumber latest, std::vector<Figures> corrections,
                       std::optional<Id> holder) {
    const pb::Entry entry = history.Read(original);
    const pb::Command& command = entry.body().command();
    Figures figures = FiguresOf(entry, tallies);
    // A row for a party is in its members' feeds too.
    if ((!command.has_award() && !command.has_note()) ||
        figures.holder != holder.value_or(figures.holder)) {
      return;
    }
    rows.push_back({.imported_in = original,
                    .entry = latest,
                    .figures = std::move(figures),
                    .note = command.has_note() ? command.note().text() : entry.body().note(),
                    .corrections = std::move(corrections)});
  };
  for (const Id holder : scope.holders) {
    for (const EntryNumber number :
         history.Live(MentionsOf(holder), {.at = scope.last}, scope.first)) {
      if (imported.Wrote(number)) add(number, number, {}, holder);
    }
  }
  const std::map<EntryNumber, EntryNumber> corrected = imported.Corrections();
  for (const EntryNumber latest : corrected | std::views::keys) {
    if (history.VoidedBy(latest)) continue;
    std::vector<Figures> corrections;
    EntryNumber number = latest;
    for (; corrected.contains(number); number = corrected.at(number)) {
      corrections.push_back(FiguresOf(history.Read(number), tallies));
    }
    add(number, latest, std::move(corrections), std::nullopt);
  }
  return rows;
}

// Pairs off the sheet's rows with the earlier ones, from the surest likeness to the least sure.
class RowMatcher {
 public:
  RowMatcher(Books& books, std::span<const AwardRow> rows, std::span<const std::string> tallies)
      : calendar_(books.calendar()), rows_(rows), verdicts_(rows.size()) {
    for (const AwardRow& row : rows) {
      scope_.Add(row.holder, row.date.day);
      Figures& figures = figures_.emplace_back(Figures{.holder = row.holder, .date = row.date.day});
      for (size_t tally = 0; tally < tallies.size(); ++tally) {
        figures.Add(tallies[tally], row.amounts[tally].hundredths);
      }
    }
    // A date that was put right may have been just outside the sheet's.
    Scope wanted = scope_;
    const bool dated = std::ranges::all_of(
        rows, [](const AwardRow& row) { return row.date.fixes >= SheetDate::kByPlace; });
    wanted.first = dated ? Day{scope_.first.number - kDaysBeside} : kFirstDay;
    wanted.last = dated ? Day{scope_.last.number + kDaysBeside} : kLastDay;
    earlier_ = EarlierRowsIn(books, wanted, tallies);
  }

  Comparison Compare() {
    // A row that was never corrected has only one likeness, and so chooses first.
    for (const Among among : {kUncorrected, kAsImported, kInAnyForm}) {
      PairOff(Likeness::kOld, among, kOnDate);
    }
    PairOff(Likeness::kRepeat, kInAnyForm, kOnDayOfYear);
    PairOff(Likeness::kRepeat, kInAnyForm, kOnAnyDate);
    PairOff(Likeness::kRepeat, kInAnyForm, kAmongItsDates);
    PairOff(Likeness::kEdited, kInAnyForm, kAnyAmounts);
    const Waiting fresh = StillNew(kOnAnyDate, /*by_note=*/false, /*all=*/true);
    std::vector<EntryNumber> missing;
    for (const EarlierRow& row : earlier_) {
      if (row.matched || row.figures.amounts.empty()) continue;
      if (scope_.Has(row.figures) || fresh.contains(KeyOf(row.figures, kOnAnyDate, ""))) {
        missing.push_back(row.entry);
      }
    }
    std::ranges::sort(missing);
    return {.rows = std::move(verdicts_), .missing = std::move(missing)};
  }

 private:
  enum Among : uint8_t { kUncorrected, kAsImported, kInAnyForm };
  // What two rows must share, besides their character.
  enum Alike : uint8_t { kOnDate, kOnDayOfYear, kOnAnyDate, kAmongItsDates, kAnyAmounts };
  // Rows of the sheet, the last first, by what they must share.
  using Waiting = std::unordered_map<std::string, std::vector<size_t>>;

  static constexpr int kDaysBeside = 366;

  static bool Applies(Alike alike, SheetDate::Fixes fixes) {
    if (alike == kAmongItsDates) return fixes == SheetDate::kByPlace;
    if (alike == kOnAnyDate) return fixes == SheetDate::kNothing;
    return alike == kOnDayOfYear ? fixes == SheetDate::kDayOfYear : fixes != SheetDate::kNothing;
  }

  std::string KeyOf(const Figures& figures, Alike alike, std::string_view note) const {
    std::string key = BigEndian(figures.holder) + BigEndian(std::hash<std::string_view>()(note));
    if (alike == kOnDate || alike == kAnyAmounts) key += BigEndian(figures.date.number);
    if (alike == kOnDayOfYear) key += BigEndian(calendar_.DayOfYear(figures.date));
    return alike == kAnyAmounts ? key : key + figures.amounts;
  }

  // Those that can be alike in that way, or `all`.
  Waiting StillNew(Alike alike, bool by_note, bool all = false) const {
    Waiting waiting;
    for (size_t row = rows_.size(); row-- > 0;) {
      if (verdicts_[row].verdict != Likeness::kNew ||
          (!all && !Applies(alike, rows_[row].date.fixes))) {
        continue;
      }
      waiting[KeyOf(figures_[row], alike, by_note ? rows_[row].note : "")].push_back(row);
    }
    return waiting;
  }

  std::optional<size_t> TakeLike(const Figures& figures, std::string_view note, Alike alike,
                                 Waiting& waiting) const {
    // Filling in a row that had no amounts is no edit.
    if ((alike == kAnyAmounts && figures.amounts.empty()) ||
        (alike == kAmongItsDates && !scope_.Has(figures))) {
      return std::nullopt;
    }
    const auto equals = waiting.find(KeyOf(figures, alike, note));
    if (equals == waiting.end()) return std::nullopt;
    const size_t row = equals->second.back();
    equals->second.pop_back();
    if (equals->second.empty()) waiting.erase(equals);
    return row;
  }

  // Notes decide nothing but which of several equal rows is the old one.
  void PairOff(Likeness::Verdict verdict, Among among, Alike alike) {
    for (const bool by_note : {true, false}) {
      if (std::ranges::all_of(earlier_, &EarlierRow::matched)) return;
      Waiting waiting = StillNew(alike, by_note);
      for (EarlierRow& earlier : earlier_) {
        if (earlier.matched || waiting.empty() ||
            (among == kUncorrected && !earlier.corrections.empty())) {
          continue;
        }
        const std::string_view note = by_note ? std::string_view(earlier.note) : "";
        std::optional<size_t> row = TakeLike(earlier.figures, note, alike, waiting);
        for (size_t i = 0; !row && among == kInAnyForm && i < earlier.corrections.size(); ++i) {
          row = TakeLike(earlier.corrections[i], note, alike, waiting);
        }
        earlier.matched = row.has_value();
        if (row) verdicts_[*row] = {.verdict = verdict, .entry = earlier.entry};
      }
    }
  }

  const Calendar& calendar_;
  std::span<const AwardRow> rows_;
  std::vector<Figures> figures_;
  std::vector<Likeness> verdicts_;
  Scope scope_;
  std::vector<EarlierRow> earlier_;
};

}  // namespace

Comparison CompareWithEarlierRows(Books& books, std::span<const AwardRow> rows,
                                  std::span<const std::string> tallies) {
  if (books.imported_rows().last() == 0) return {.rows = std::vector<Likeness>(rows.size())};
  return RowMatcher(books, rows, tallies).Compare();
}

void CheckNotImportedAgain(Books& books, EntryNumber takeback) {
  ImportedRows& imported = books.imported_rows();
  const pb::Entry entry = ReadEarlier(books, takeback);
  const pb::Command& command = entry.body().command();
  if (imported.last() < takeback || (!command.has_undo() && !command.has_rewind())) return;
  const std::map<EntryNumber, EntryNumber> corrected = imported.Corrections();
  std::set<Figures> returning;
  Scope scope;
  for (EntryNumber number : FromEntryList(entry.body().events(0).voided())) {
    for (; imported.Wrote(number) || corrected.contains(number);
         number = corrected.contains(number) ? corrected.at(number) : 0) {
      const Figures& figures = *returning.insert(FiguresOf(books.history().Read(number), {})).first;
      scope.Add(figures.holder, figures.date);
    }
  }
  for (const EarlierRow& row : EarlierRowsIn(books, scope, {})) {
    if (row.imported_in < takeback || !returning.contains(row.figures)) continue;
    Refuse(fmt::format("Entry {} is in the way: it imported the same row again.", row.entry),
           fmt::format("Take that back first, with `muster undo {}`.", row.entry));
  }
}

}  // namespace muster
