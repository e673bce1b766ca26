#include <fmt/core.h>

#include <algorithm>

#include "campaign/commands/awards.h"
#include "campaign/imports/import_run.h"
#include "campaign/imports/imports.h"
#include "campaign/imports/sheet_kinds.h"
#include "campaign/sheets/date_column.h"
#include "campaign/sheets/headings.h"
#include "proto/entry.pb.h"
#include "rules/books/bookkeeping.h"
#include "rules/text.h"

namespace muster {
namespace {

struct CharacterRow {  // NOLINT(bugprone-exception-escape): moving a small_vector of numbers cannot
                       // throw.
  size_t line = 0;
  Day date;
  pb::SetCharacter command;
  RowAmounts amounts;
};

// Whether all that a row gives is as `other` has it.
bool Agrees(const pb::SetCharacter& row, pb::SetCharacter other) {
  const std::string before = other.SerializeAsString();
  other.mutable_change()->MergeFrom(row.change());
  const auto same_sum = [](bool given, int64_t sum, int64_t other_sum) {
    return !given || sum == other_sum;
  };
  return other.SerializeAsString() == before &&
         same_sum(row.has_money(), row.money(), other.money()) &&
         same_sum(row.has_xp(), row.xp(), other.xp());
}

class CharacterImport {
 public:
  CharacterImport(Call& call, const Import& import, std::string owner)
      : call_(call),
        import_(import),
        owner_(std::move(owner)),
        coins_(call.books().rules().coins),
        kind_(CharacterSheet(owner_.empty())),
        sheet_(import.file, kind_, coins_),
        dates_(call, sheet_, import.dates) {}

  void Run() {
    sheet_.Read([&](Sheet::Row& row) { Read(row); });
    if (rows_.empty() && skipped_ > 0) RefuseAsOld(first_old_);
    if (rows_.empty()) Refuse("The file names no character.", "Fill in at least one.");
    std::ranges::stable_sort(rows_, {}, &CharacterRow::date);
    ImportRun run(call_, sheet_, import_.file.bytes);
    for (const CharacterRow& row : rows_) {
      run.Enter(row.line, row.amounts, rows_.size(), [&] { Write(row, run); });
    }
    run.Finish(skipped_);
  }

 private:
  void Read(Sheet::Row& cells) {
    const std::string name = Squeezed(cells.Text("name").empty() ? owner_ : cells.Text("name"));
    const bool is_heading = cells.Text("level").empty() && IsSectionLabel(name);
    if ((name.empty() || is_heading) && !cells.HasAmounts() && cells.Text("player").empty() &&
        cells.Text("class").empty()) {
      return cells.LeaveOut();
    }
    CharacterRow row{
        .line = cells.line(), .date = call_.DateFor(kWorld), .amounts = cells.Amounts()};
    pb::CharacterChange& change = *row.command.mutable_change();
    const auto checked = [](std::string_view text) {
      CheckName(text);
      return Squeezed(text);
    };
    cells.Check("name", [&] { row.command.set_name(checked(name)); });
    cells.Cell("player", [&](std::string_view text) { change.set_player(checked(text)); });
    cells.Cell("class", [&](std::string_view text) { change.set_class_name(checked(text)); });
    cells.Cell("level", [&](std::string_view text) {
      change.set_level(SheetInteger(text, 0, kMaxLevel, "A level"));
    });
    cells.Cell("cha", [&](std::string_view text) {
      change.set_charisma(SheetInteger(text, kMinCharisma, kMaxCharisma, "Charisma"));
    });
    cells.Cell("date", [&](std::string_view text) { row.date = dates_.Read(text).day; });
    for (size_t i = 0; i < row.amounts.size(); ++i) {
      const std::string& tally = sheet_.tallies()[i];
      if (row.amounts[i] < Amount{}) {
        Refuse(fmt::format("Nobody can start with {} below zero.", tally), "Give 0 or more.");
      }
      // A blank cell says nothing, and so never empties a purse.
      if (!cells.Gives(tally)) continue;
      if (tally == kMoney) row.command.set_money(row.amounts[i].hundredths);
      if (tally == kXp) row.command.set_xp(row.amounts[i].hundredths);
    }
    const Subject* known = name.empty() ? nullptr : call_.books().Named(name);
    if (known == nullptr || known->If<Character>() == nullptr || IsToBeEntered(row, *known)) {
      rows_.push_back(std::move(row));
    }
  }

  // A row is old if it says what it said when it was imported, or what the books say now.
  bool IsToBeEntered(CharacterRow& row, const Subject& known) {
    Books& books = call_.books();
    const bool imported = books.imported_rows().Wrote(known.id);
    const bool is_old =
        imported &&
        (Agrees(row.command, books.history().Read(known.id).body().command().character()) ||
         Agrees(row.command, AsItStands(known)));
    if (is_old || import_.repeats == Repeats::kSkip) {
      ++skipped_;
      first_old_ = std::min(first_old_, known.id);
      return false;
    }
    if (import_.repeats == Repeats::kRefuse) {
      Refuse(imported ? fmt::format("{} was imported before, in entry {}, with other figures.",
                                    known.name, known.id)
                      : fmt::format("The name {} is taken: entry {} gave it to a character.",
                                    known.name, known.id),
             "Add --repeats skip to leave such characters as they are, or --repeats enter to give "
             "them the sheet's figures.");
    }
    row.command.set_character(known.id);
    row.command.clear_name();
    row.date = call_.DateFor(known.id);
    return true;
  }

  pb::SetCharacter AsItStands(const Subject& subject) const {
    const auto& character = subject.As<Character>();
    pb::SetCharacter now;
    now.mutable_change()->set_player(character.player);
    now.mutable_change()->set_class_name(character.class_name);
    now.mutable_change()->set_level(character.level);
    now.mutable_change()->set_charisma(character.charisma);
    now.set_money(call_.books().tallies().Balance({subject.id, kMoney}, kLastDay).hundredths);
    now.set_xp(call_.books().tallies().Balance({subject.id, kXp}, kLastDay).hundredths);
    return now;
  }

  void Write(const CharacterRow& row, ImportRun& run) {
    Draft draft{.date = row.date};
    *draft.command.mutable_character() = row.command;
    const EntryNumber entry = run.Write(draft).number();
    const Id id = row.command.character() == kWorld ? entry : row.command.character();
    Draft others{.date = row.date};
    for (size_t i = 0; i < row.amounts.size(); ++i) {
      const std::string& tally = sheet_.tallies()[i];
      if (tally == kMoney || tally == kXp || row.amounts[i] == Amount{}) continue;
      const Amount lacking =
          row.amounts[i] - call_.books().tallies().Balance({id, tally}, kLastDay);
      if (lacking != Amount{}) {
        *others.command.mutable_award()->add_transfers() = MakeTransfer(tally, kWorld, id, lacking);
      }
    }
    if (others.command.has_award()) run.Write(others);
  }

  Call& call_;
  const Import& import_;
  std::string owner_;
  std::vector<Coin> coins_;
  SheetKind kind_;
  Sheet sheet_;
  DateColumn dates_;
  std::vector<CharacterRow> rows_;
  int64_t skipped_ = 0;
  EntryNumber first_old_ = kLastEntry;
};

}  // namespace

void ImportCharacters(Call& call, const Import& import, const std::string& owner) {
  CharacterImport(call, import, owner).Run();
}

}  // namespace muster
