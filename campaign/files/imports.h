// Spreadsheets of characters, awards and soldiers.
#pragma once

#include <span>

#include "campaign/call.h"
#include "campaign/files/sheet.h"

namespace muster {

std::span<const SheetColumn> CharacterColumns();
std::span<const SheetColumn> AwardColumns();

// Each writes an entry for every row of the call's FILE, or refuses them all.
void ImportCharacters(Call& call);
void ImportAwards(Call& call);

// A row for each soldier, with a name, a level or both; or for each `count` of them.
pb::Soldiers ReadRoster(std::string_view text);

}  // namespace muster
