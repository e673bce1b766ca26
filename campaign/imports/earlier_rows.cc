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

// The imported entries that stand and mention the scope, in rising order.
std::vector<EntryNumber> ImportedEntriesIn(Books& books, const Scope& scope) {
  std::vector<EntryNumber> numbers;
  for (const Id holder : scope.holders) {
    std::ranges::copy_if(books.history().Live(MentionsOf(holder), {.at = scope.last}, scope.first),
                         std::back_inserter(numbers),
                         [&](EntryNumber number) { return books.imported_rows().Wrote(number); });
  }
  std::ranges::sort(numbers);
  // A row for a party is in its members' feeds too.
  numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
  return numbers;
}

// Nothing for an entry of another kind of import.
std::optional<EarlierRow> RowOf(const pb::Entry& entry, std::span<const std::string> tallies) {
  const pb::Command& command = entry.body().command();
  if (!command.has_award() && !command.has_note()) return std::nullopt;
  return EarlierRow{.imported_in = entry.number(),
                    .entry = entry.number(),
                    .figures = FiguresOf(entry, tallies),
                    .note = command.has_note() ? command.note().text() : entry.body().note()};
}

// The imported rows that stand: all those in the scope, and all that were corrected. The work goes
// by the size of the scope, not of the campaign.
std::vector<EarlierRow> EarlierRowsIn(Books& books, const Scope& scope,
                                      std::span<const std::string> tallies) {
  const History& history = books.history();
  const std::vector<EntryNumber> numbers = ImportedEntriesIn(books, scope);
  std::vector<EarlierRow> rows;
  rows.reserve(numbers.size());
  history.ForEach(numbers, [&](const pb::Entry& entry) {
    std::optional<EarlierRow> row = RowOf(entry, tallies);
    if (row && scope.holders.contains(row->figures.holder)) rows.push_back(*std::move(row));
  });
  const std::map<EntryNumber, EntryNumber> corrected = books.imported_rows().Corrections();
  for (const EntryNumber latest : corrected | std::views::keys) {
    if (history.VoidedBy(latest)) continue;
    std::vector<Figures> corrections;
    EntryNumber number = latest;
    for (; corrected.contains(number); number = corrected.at(number)) {
      corrections.push_back(FiguresOf(history.Read(number), tallies));
    }
    std::optional<EarlierRow> row = RowOf(history.Read(number), tallies);
    if (!row) continue;
    row->entry = latest;
    row->corrections = std::move(corrections);
    rows.push_back(*std::move(row));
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
