#include <fmt/format.h>

#include <fstream>

#include "campaign/commands/sheet_params.h"
#include "campaign/commands/topics.h"
#include "campaign/files/new_campaign.h"
#include "campaign/imports/sheet_kinds.h"
#include "campaign/maintenance.h"
#include "ledger/archive.h"
#include "projections/views/accounts.h"

namespace muster {
namespace {

constexpr Access kRefereeImports{.needs = Access::kPlay, .players = Access::kNever};

struct OfSheet : Params {
  FileParam file{this, "[FILE]", "An .xlsx workbook, or a CSV or TSV file"};
  NameParam sheet{this, "[--sheet NAME]", "Which sheet of the workbook, if several are filled"};
  AssignmentParam column{
      this, "[--column FIELD=HEADER]...",
      "What a column holds, as in xp=Earned, money-out=Spent, tally.NAME=Days or ignore=Level"};
  NameParam encoding{this, "[--encoding NAME]",
                     "Such as windows-1252 or utf-16, if it is not UTF-8", kUsualEncodings};
};

struct ImportColumns : OfSheet {
  enum class As : uint8_t { kAwards, kCharacters, kItems, kRoster };
  ChoiceParam<As> as{this, "[--as KIND]",
                     "What its rows are: awards (the default), characters, items or roster",
                     "awards characters items roster"};

  void Run(Query& query) const {
    query.NeedAny({file});
    const std::array kinds = {AwardSheet(/*names_rows=*/true), CharacterSheet(/*names_rows=*/true),
                              ItemSheet(), RosterSheet()};
    ShowColumns(SheetFileOf(query, file, sheet, column, encoding),
                kinds.at(static_cast<size_t>(query[as])), query.view().rules().coins,
                query.report());
  }
};

template <typename OwnerParam>
struct ImportSheet : OfSheet {
  OwnerParam owner{this, "[--character NAME]", "Whose sheet it is, if its rows do not say"};
  ChoiceParam<DateOrder, DateOrder::kDayFirst> dates{
      this, "[--dates dmy|mdy]",
      "The order of day, month and year, if no row shows it: dmy, mdy or ymd", "dmy mdy ymd"};
  ChoiceParam<Repeats, Repeats::kSkip> repeats{
      this, "[--repeats skip|enter]",
      "Whether to skip or enter rows that may have been imported before", "skip enter"};
  SwitchParam header{this, "[--template]", "Print the header row instead"};

  Import Given(Call& call) const {
    call.NeedAny({file, header});
    return {.file = SheetFileOf(call, file, sheet, column, encoding),
            .dates = call.Maybe(dates),
            .repeats = call[repeats]};
  }
};

struct CharactersImport : ImportSheet<NameParam> {
  void Run(Call& call) const { ImportCharacters(call, Given(call), call[owner]); }
};

struct AwardsImport : ImportSheet<SubjectParam<>> {
  void Run(Call& call) const { ImportAwards(call, Given(call), call[owner]); }
};

struct ItemsImport : ImportSheet<SubjectParam<>> {
  void Run(Call& call) const { ImportItems(call, Given(call), call[owner]); }
};

struct ExportJournal : Params {
  PathParam output{this, "[--output FILE]", "Or -o. Otherwise it is printed"};

  static void Run(Query& query) { WriteJournal(query.view(), query.report()); }
};

struct ExportArchive : Params {
  PathParam output{this, "--output FILE", "Or -o"};
  SwitchParam players{this, "[--players]",
                      "Leave out the sealed bodies, so that players can have it"};

  void Run(Query& query) const {
    Report& report = query.report();
    const bool with_sealed = !query[players] && query.caller().role == Role::kReferee;
    const uint32_t bodies = query.records().WriteArchive(
        with_sealed, [&](std::string_view piece) { report.Verbatim(piece); });

    const EntryNumber size = query.view().last_entry();
    report.Field("size", "", size);
    report.Field("sealed_bodies", "", bodies);
    report.Say("{} holds {} and the signed head, and no keys.", query.Typed(output),
               Count(size, "entry", "entries"));
    if (bodies == 0) return;
    report.Say("It also holds {}, so keep it from the players. For them, add {}.",
               Count(bodies, "sealed body", "sealed bodies"), Cell::Command("--players"));
  }
};

struct Clone : Params {
  PathParam archive{this, "FILE", "The archive"};
  PathParam folder{this, "DIR", "The new campaign's folder"};

  void Run(Query& query) const {
    std::ifstream file(query[archive], std::ios::binary);
    if (!file || std::filesystem::is_directory(query[archive])) {
      Refuse(fmt::format("{} cannot be read.", query.Typed(archive)),
             {"Give an archive that Muster exported.", Try("export archive")}, Code::kUnknown,
             archive.Key());
    }

    Findings findings;
    MakeCampaign(query[folder], [&](Campaign& copy) {
      bool whole = false;
      const auto fill = [&](Log& log, const std::function<void()>& added) {
        std::string head = ReadArchive(file, log, added);
        whole = true;
        return head;
      };
      try {
        findings = copy.BecomeCopy(fill, Checks::kAll, query.report());
      } catch (const Failure& failure) {
        if (!whole) throw;
        Damaged(failure.what(),
                "No campaign was made. The archive is whole, but what it holds does not verify: "
                "ask whoever made it.");
      }
    });
    query.report().Say("{} is a read-only copy, and all of it verifies.", query.Typed(folder));
    ShowFindings(findings, query.report());
    query.report().Field("key", "Key", findings.keys.back().verifier.ToString());
    query.report().Say("Check that key against the one your referee gave you.");
  }
};

struct Adopt : Params {
  TextParam reason{this, "--reason TEXT", "Why. It stays in the log"};
  NameParam by{this, "[--by NAME]", "Who is entering it"};

  void Run(Maintenance& maintenance) const {
    const EntryNumber entry = maintenance.Adopt(maintenance[reason]);
    Report& report = maintenance.report();
    report.Say("This copy can now be written. It has new dice, and a new key to give the players.");
    report.Field("key", "Key", maintenance.records().Key());
    report.Field("entries", "", Cell::Entries({entry}));
    report.Say("Written as entry {}.", Cell::Link(entry));
  }
};

}  // namespace

void PrintTemplate(const CommandRow& row, Query& query) {
  const auto& params = ParamsOf<AwardsImport>();
  query.AtMostOne({params.file, params.header});
  if (row.words == "import items") {
    return query.report().Verbatim("name,holder,count,value,price,text\n");
  }
  query.report().Verbatim(row.words == "import awards"
                              ? "date,character,xp,money,note\n"
                              : "name,player,class,level,cha,xp,money,date\n");
}

Topic FilesTopic() {
  return {
      "Files",
      {
          Row<CharactersImport>(
              "import characters", kRefereeImports, "Add characters from a spreadsheet",
              "import characters roster.csv",
              "It reads name, player, class, level, cha, xp, money and date, under their usual "
              "headers. Only the name is required. Characters who were imported before are "
              "skipped, and all the rest are entered, or none."),
          Row<AwardsImport>("import awards", kRefereeImports, "Add awards from a spreadsheet",
                            "import awards awards.csv",
                            "It reads date, character, xp, money and note, under their usual "
                            "headers. Rows that were imported before are skipped, so a running "
                            "sheet can be imported every week. All the rest are entered, or none."),
          Row<ItemsImport>(
              "import items", kRefereeImports, "Add items from a spreadsheet",
              "import items hoard.csv",
              "It reads name, holder, count, value, price and text, under their usual headers. A "
              "row with a price and no holder stocks the shop. Rows that were imported before are "
              "skipped, and all the rest are entered, or none."),
          Row<ImportColumns>(
              "import columns", {.needs = Access::kMoment, .players = Access::kNever},
              "Show how a spreadsheet's columns would be read", "import columns awards.csv"),
          Row<ExportJournal>("export journal", kAnyoneViews,
                             "Print the money in the plain-text format of ledger and hledger",
                             "export journal -o reach.journal"),
          Row<ExportArchive>("export archive", kAnyoneReads,
                             "Write the whole campaign to one file: the backup",
                             "export archive -o reach.muster-archive"),
          Row<Clone>("clone", kStandsAlone,
                     "Make a read-only campaign from an archive, and verify it",
                     "clone reach.muster-archive my-copy"),
          Row<Adopt>("adopt", kLocalMaintenance,
                     "Make a clone writable, with a new key and new dice",
                     R"(adopt --reason "the laptop died")"),
      }};
}

}  // namespace muster
