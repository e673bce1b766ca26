// The columns that each import looks for.
#pragma once

#include "campaign/sheets/header.h"
#include "projections/report/report.h"

namespace muster {

// Without `names_rows`, the sheet is one character's own.
SheetKind AwardSheet(bool names_rows);
SheetKind CharacterSheet(bool names_rows);
SheetKind ItemSheet();
SheetKind RosterSheet();

// Each column of a file, with how it would be read and its first few cells.
void ShowColumns(SheetFile file, const SheetKind& kind, std::span<const Coin> coins,
                 Report& report);

}  // namespace muster
