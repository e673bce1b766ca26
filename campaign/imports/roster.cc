#include "campaign/imports/imports.h"
#include "campaign/imports/sheet_kinds.h"
#include "campaign/sheets/headings.h"
#include "campaign/sheets/sheet.h"
#include "proto/armies.pb.h"
#include "rules/text.h"

namespace muster {
namespace {

// A column headed "No." may count the soldiers of each row, or only number the rows.
bool NumbersTheRows(const Sheet& sheet) {
  for (size_t row = 0; row < sheet.size(); ++row) {
    if (sheet.Text(row, "number") != std::to_string(row + 1)) return false;
  }
  return true;
}

}  // namespace

pb::Soldiers ReadRoster(const SheetFile& file, Report& report) {
  static const SheetKind kind = RosterSheet();
  Sheet sheet(file, kind);
  if (sheet.Has("count") || NumbersTheRows(sheet)) sheet.Drop("number");
  pb::Soldiers roster;
  const std::string_view counts = sheet.Has("count") ? "count" : "number";
  sheet.Read([&](Sheet::Row& row) {
    if (sheet.Has(counts) && row.Text(counts).empty() && row.Text("level").empty() &&
        IsTroopLabel(row.Text("name"))) {
      return row.LeaveOut();
    }
    std::string name;
    int level = 0;
    int count = 1;
    row.Cell("name", [&](std::string_view cell) { CheckName(name = Squeezed(cell)); });
    row.Cell("level",
             [&](std::string_view cell) { level = SheetInteger(cell, 0, kMaxLevel, "A level"); });
    row.Cell(counts, [&](std::string_view cell) {
      count = SheetInteger(cell, 0, kMaxFighters, "A count");
    });
    // One too many is enough for the rules to refuse it.
    for (; count > 0 && roster.names_size() <= kMaxFighters; --count) {
      roster.add_names(name);
      roster.add_levels(level);
    }
  });
  sheet.TellReading(report);
  return roster;
}

}  // namespace muster
