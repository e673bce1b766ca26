// What came of a game session.
#pragma once

#include "projections/report/report.h"
#include "projections/view.h"

namespace muster {

// The XP and money that each member has had from it.
void ListShares(View& view, const Subject& session, Report& report);
// The entries that name it, and its members' from its opening to its close.
void ListSessionsEntries(View& view, const Subject& session, Report& report);

}  // namespace muster
