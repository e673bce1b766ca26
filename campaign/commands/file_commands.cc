#include "campaign/commands/topics.h"
#include "campaign/files/copies.h"
#include "campaign/imports/imports.h"
#include "projections/views/accounts.h"

namespace muster {
namespace {

void ImportOrTemplate(Call& call, void (*import)(Call&), std::string_view header) {
  call.NeedAny({"FILE", "--template"});
  call.AtMostOne({"FILE", "--template"});
  if (call.Has("FILE")) return import(call);
  call.report().Verbatim(header);
}

void CharactersImport(Call& call) {
  ImportOrTemplate(call, ImportCharacters, "name,player,class,level,cha,xp,money,date\n");
}

void AwardsImport(Call& call) {
  ImportOrTemplate(call, ImportAwards, "date,character,xp,money,note\n");
}

void ExportJournal(Call& call) { WriteJournal(call.view(), call.report()); }

}  // namespace

Topic FilesTopic() {
  const std::vector<Param> sheet = {
      {"[FILE]", "An .xlsx workbook, or a CSV or TSV file"},
      {"[--sheet NAME]", "Which sheet of the workbook, if several are filled"},
      {"[--column FIELD=HEADER]...",
       "What a column holds, as in xp=Earned, money-out=Spent, tally.NAME=Days or ignore=Level"},
      {"[--character NAME]", "Whose sheet it is, if its rows do not say"},
      {"[--dates dmy|mdy]",
       "The order of day, month and year, if no row shows it: dmy, mdy or ymd"},
      {"[--repeats skip|enter]",
       "Whether to skip or enter rows that may have been imported before"},
      {"[--encoding NAME]", "Such as windows-1252 or utf-16, if it is not UTF-8"},
      {"[--template]", "Print the header row instead"}};
  return {
      "Files",
      {
          {"import characters", kRefereePlays, "Add characters from a spreadsheet", sheet,
           "import characters roster.csv", CharactersImport,
           "It reads name, player, class, level, cha, xp, money and date, under their usual "
           "headers. Only the name is required. Characters who were imported before are skipped, "
           "and all the rest are entered, or none."},
          {"import awards", kRefereePlays, "Add awards from a spreadsheet", sheet,
           "import awards awards.csv", AwardsImport,
           "It reads date, character, xp, money and note, under their usual headers. Rows that "
           "were imported before are skipped, so a running sheet can be imported every week. All "
           "the rest are entered, or none."},
          {"export journal",
           kAnyoneViews,
           "Print the money in the plain-text format of ledger and hledger",
           {{"[--output FILE]", "Or -o. Otherwise it is printed"}},
           "export journal -o reach.journal",
           ExportJournal},
          {"export archive",
           kAnyoneReads,
           "Write the whole campaign to one file: the backup",
           {{"--output FILE", "Or -o"},
            {"[--players]", "Leave out the sealed bodies, so that players can have it"}},
           "export archive -o reach.muster-archive",
           ExportArchive},
          {"clone",
           kStandsAlone,
           "Make a read-only campaign from an archive, and verify it",
           {{"FILE", "The archive"}, {"DIR", "The new campaign's folder"}},
           "clone reach.muster-archive my-copy",
           Clone},
          {"adopt",
           {.needs = Access::kUpkeep, .role = Role::kReferee, .local = true},
           "Make a clone writable, with a new key and new dice",
           {{"--reason TEXT", "Why. It stays in the log"}, {"[--by NAME]", "Who is entering it"}},
           R"(adopt --reason "the laptop died")",
           Adopt},
      }};
}

}  // namespace muster
