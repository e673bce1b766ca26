// Spreadsheets of characters, awards and soldiers.
#pragma once

#include "campaign/call.h"

namespace muster {

// Each writes an entry for every new row of the call's FILE, or refuses them all.
void ImportCharacters(Call& call);
void ImportAwards(Call& call);

// The argument `file` has a row for each soldier, with a name, a level or both, or for each `count`
// of them. `report` is told how it was read.
pb::Soldiers ReadRoster(const Arguments& arguments, std::string_view file, Report& report);

}  // namespace muster
