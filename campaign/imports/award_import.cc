#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "campaign/commands/awards.h"
#include "campaign/imports/earlier_rows.h"
#include "campaign/imports/import_run.h"
#include "campaign/imports/imports.h"
#include "campaign/imports/sheet_kinds.h"
#include "projections/story/story.h"
#include "proto/entry.pb.h"
#include "rules/books/bookkeeping.h"
#include "rules/text.h"

namespace muster {
namespace {

bool GivesAnything(const AwardRow& row) {
  return std::ranges::any_of(row.amounts, [](Amount amount) { return amount != Amount{}; });
}

bool TakesAnything(const AwardRow& row) {
  return std::ranges::any_of(row.amounts, [](Amount amount) { return amount < Amount{}; });
}

class AwardImport {
 public:
  AwardImport(Call& call, const Import& import, Id owner)
      : call_(call),
        import_(import),
        coins_(call.books().rules().coins),
        kind_(AwardSheet(owner == kWorld)),
        sheet_(import.file, kind_, coins_,
               [&](std::string_view name) { return call.books().Named(name) != nullptr; }),
        dates_(call, sheet_, import.dates),
        owner_(owner) {}

  void Run() {
    rows_.reserve(sheet_.size());
    sheet_.Read([&](Sheet::Row& row) { Read(row); });
    if (std::ranges::none_of(rows_, GivesAnything)) RefuseAsEmpty();
    const Comparison comparison = CompareWithEarlierRows(call_.books(), rows_, sheet_.tallies());
    std::vector<const AwardRow*> fresh = NewRows(comparison);
    // What comes in on a date can pay for what goes out on it, wherever it stands in the file.
    const auto turn = [](const AwardRow* row) {
      return std::tuple(row->date.day, TakesAnything(*row), row->line);
    };
    if (!std::ranges::is_sorted(fresh, {}, turn)) std::ranges::sort(fresh, {}, turn);
    Write(fresh);
    if (fresh.size() < rows_.size() && !comparison.missing.empty()) {
      call_.report().Say(
          "Imported before, no longer in the sheet, and still counted: {} {}. If that is wrong, "
          "use {} or {}.",
          comparison.missing.size() == 1 ? "entry" : "entries",
          Shorten(Ranges(comparison.missing), 200), Cell::Command("muster undo ENTRY"),
          Cell::Command("muster amend ENTRY"));
    }
  }

 private:
  void Read(Sheet::Row& cells) {
    const std::string_view name = cells.Text("character");
    const std::string_view date = cells.Text("date");
    if (name.empty() && !cells.HasAmounts() && (owner_ == kWorld || cells.Text("note").empty())) {
      TakeHeading(cells);
      return cells.LeaveOut();
    }
    AwardRow row{.line = static_cast<uint32_t>(cells.line())};
    cells.Check("date", [&] { TakeDate(date); });
    cells.Check("character", [&] {
      const Subject& holder = HolderNamed(name);
      row.holder = holder.id;
      row.date = date_above_
                     ? *date_above_
                     : SheetDate{.day = UsualDateFor(holder.id), .fixes = SheetDate::kNothing};
      if (date.empty()) {
        row.date.fixes = std::min(row.date.fixes, SheetDate::kByPlace);
      }
      if (row.date.day >= holder.born) return;
      Refuse(fmt::format("{} does not exist until {}.", holder.name,
                         call_.books().calendar().Format(holder.born)),
             "Undo the entry that added them, or their whole import. Then add them with the date "
             "when they began: the column `date` of `import characters`, or `character add --on`.");
    });
    row.amounts = cells.Amounts();
    cells.Cell("note", [&](std::string_view) { CheckNote(row.note = cells.Note()); });
    rows_.push_back(std::move(row));
  }

  // A row with a date and nothing else dates those under it.
  void TakeHeading(const Sheet::Row& cells) {
    try {
      TakeDate(cells.Text("date"));
    } catch (const Failure&) {
      no_date_above_ = cells.line();
    }
  }

  void TakeDate(std::string_view text) {
    if (text.empty() && no_date_above_ != 0) {
      Refuse(fmt::format("It is empty, and line {} above it has no date that can be read.",
                         no_date_above_),
             "Give one of them a date.");
    }
    if (text.empty()) return;
    no_date_above_ = 0;
    date_above_.reset();
    date_above_ = dates_.Read(text);
  }

  const Subject& HolderNamed(std::string_view name) {
    if (name.empty() && owner_ == kWorld) Refuse("It is empty.", "Give every row a character.");
    const Subject*& holder = holders_[name];
    if (holder == nullptr) {
      holder = name.empty() ? &call_.books().Get(owner_) : &call_.view().Named(name);
    }
    if (owner_ != kWorld && holder->id != owner_) {
      Refuse(fmt::format("It names {}, but --character says that the sheet is {}'s.", holder->name,
                         call_.view().NameOf(owner_)),
             "Leave out --character.");
    }
    return *holder;
  }

  Day UsualDateFor(Id holder) {
    const auto known = usual_dates_.find(holder);
    return known != usual_dates_.end() ? known->second
                                       : usual_dates_[holder] = call_.DateFor(holder);
  }

  [[noreturn]] void RefuseAsEmpty() const {
    const std::vector<std::string> unread = sheet_.Unread();
    Refuse(
        fmt::format(
            "That would award nothing: {}.{}",
            sheet_.tallies().empty() ? "no column is clearly XP or money" : "no row has an amount",
            unread.empty() ? "" : fmt::format(" Columns left unread: {}.", Listed(unread))),
        "Say which column holds the amounts, with --column xp=HEADER, --column money=HEADER or "
        "--column tally.NAME=HEADER.");
  }

  std::vector<const AwardRow*> NewRows(const Comparison& comparison) {
    const Repeats repeats = import_.repeats;
    std::vector<const AwardRow*> fresh;
    std::vector<size_t> doubtful;
    for (size_t row = 0; row < rows_.size(); ++row) {
      const Likeness::Verdict verdict = comparison.rows[row].verdict;
      if (verdict == Likeness::kOld) continue;
      if (verdict == Likeness::kNew || repeats == Repeats::kEnter) fresh.push_back(&rows_[row]);
      if (verdict != Likeness::kNew && repeats == Repeats::kRefuse) doubtful.push_back(row);
    }
    if (!doubtful.empty()) RefuseAsDoubtful(doubtful, comparison);
    if (fresh.empty()) RefuseAsOld(std::ranges::min(comparison.rows, {}, &Likeness::entry).entry);
    return fresh;
  }

  [[noreturn]] void RefuseAsDoubtful(const std::vector<size_t>& doubtful,
                                     const Comparison& comparison) {
    constexpr size_t kMostListed = 20;
    std::string cause = fmt::format("{} may have been imported before, so nothing was entered.",
                                    Count(std::ssize(doubtful), "row"));
    bool edited = false;
    for (const size_t row : std::span(doubtful).first(std::min(kMostListed, doubtful.size()))) {
      const auto [verdict, entry] = comparison.rows[row];
      const std::string summary =
          Shorten(Story(call_.view().Read(entry), call_.view().lexicon()).Summary(), 80);
      edited |= verdict == Likeness::kEdited;
      cause += verdict == Likeness::kEdited
                   ? fmt::format(
                         "\n  Line {} has the date and character of entry {} (\"{}\"), but other "
                         "amounts. If you edited it: `{}`",
                         rows_[row].line, entry, summary, AmendCommand(rows_[row], entry))
                   : fmt::format(
                         "\n  Line {} repeats entry {} (\"{}\"), and has no full date to tell them "
                         "apart.",
                         rows_[row].line, entry, summary);
    }
    if (doubtful.size() > kMostListed) {
      cause += fmt::format("\n  And {} more.", Grouped(std::ssize(doubtful) - kMostListed));
    }
    Refuse(cause,
           fmt::format("{}dd --repeats skip if these are the old rows, or --repeats enter if they "
                       "are new ones.",
                       edited ? "Correct each such entry, and import the sheet again. Or a" : "A"),
           Code::kRule, "repeats");
  }

  std::string AmendCommand(const AwardRow& row, EntryNumber entry) const {
    if (!GivesAnything(row)) return fmt::format("muster undo {}", entry);
    std::string command = fmt::format("muster amend {}", entry);
    for (size_t i = 0; i < row.amounts.size(); ++i) {
      const std::string& tally = sheet_.tallies()[i];
      const std::string amount = PlainAmount(row.amounts[i]);
      command += tally == kMoney || tally == kXp
                     ? fmt::format(" --{} {}", tally, amount)
                     : " --tally " + Quoted(fmt::format("{}={}", tally, amount));
    }
    return command + " --reason \"edited in the sheet\"";
  }

  void Fill(const AwardRow& row, Draft& draft) const {
    draft = {.date = row.date.day};
    if (!GivesAnything(row)) {
      draft.command.mutable_note()->set_subject(row.holder);
      return draft.command.mutable_note()->set_text(row.note.empty() ? "No award." : row.note);
    }
    if (!row.note.empty()) draft.note = row.note;
    // XP is told before money.
    for (size_t i = row.amounts.size(); i-- > 0;) {
      if (row.amounts[i] == Amount{}) continue;
      *draft.command.mutable_award()->add_transfers() =
          MakeTransfer(sheet_.tallies()[i], kWorld, row.holder, row.amounts[i]);
    }
  }

  void Write(const std::vector<const AwardRow*>& fresh) {
    Draft draft;
    ImportRun run(call_, sheet_, import_.file.bytes);
    for (const AwardRow* row : fresh) {
      run.Enter(row->line, row->amounts, fresh.size(), [&] {
        Fill(*row, draft);
        if (draft.command.has_award()) {
          HandToMembers(call_.books(), row->date.day, *draft.command.mutable_award());
        }
        run.Write(draft);
      });
    }
    run.Finish(std::ssize(rows_) - std::ssize(fresh));
  }

  Call& call_;
  const Import& import_;
  std::vector<Coin> coins_;
  SheetKind kind_;
  Sheet sheet_;
  DateColumn dates_;
  Id owner_;
  std::vector<AwardRow> rows_;
  std::unordered_map<std::string_view, const Subject*> holders_;
  std::map<Id, Day> usual_dates_;
  std::optional<SheetDate> date_above_;
  size_t no_date_above_ = 0;  // The line of a heading that is not a date.
};

}  // namespace

void ImportAwards(Call& call, const Import& import, Id owner) {
  AwardImport(call, import, owner).Run();
}

}  // namespace muster
