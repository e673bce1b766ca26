#include <fmt/format.h>

#include "campaign/commands/topics.h"
#include "campaign/files/copies.h"
#include "campaign/files/imports.h"
#include "projections/views/accounts.h"

namespace muster {
namespace {

template <std::span<const SheetColumn> (*kColumns)(), void (*kImport)(Call&)>
void ImportOrTemplate(Call& call) {
  call.NeedAny({"FILE", "--template"});
  call.AtMostOne({"FILE", "--template"});
  if (call.Has("FILE")) return kImport(call);
  std::vector<std::string_view> names;
  for (const SheetColumn& column : kColumns()) names.push_back(column.name);
  call.report().Verbatim(fmt::format("{}\n", fmt::join(names, ",")));
}

void ExportJournal(Call& call) { WriteJournal(call.view(), call.report()); }

}  // namespace

Topic FilesTopic() {
  const std::vector<Param> sheet = {
      {"[FILE]", "A CSV file, as a spreadsheet saves it"},
      {"[--encoding NAME]", "Such as windows-1252 or utf-16, if it is not UTF-8"},
      {"[--template]", "Print the header row instead"}};
  return {
      "Files",
      {
          {"import characters", kRefereePlays, "Add characters from a spreadsheet", sheet,
           "import characters roster.csv", ImportOrTemplate<CharacterColumns, ImportCharacters>,
           "It reads the columns name, player, class, level, cha, xp, money and date, of which "
           "only the name is required. All rows are entered, or none."},
          {"import awards", kRefereePlays, "Add awards from a spreadsheet", sheet,
           "import awards awards.csv", ImportOrTemplate<AwardColumns, ImportAwards>,
           "It reads the columns date, character, xp, money and note. All rows are entered, or "
           "none, and the same rows are not entered twice."},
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
