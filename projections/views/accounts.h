// The tallies as books of account.
#pragma once

#include <string>

#include "projections/report/report.h"
#include "projections/view.h"

namespace muster {

// Everyone's balances, or only those of one `tally`.
void ShowBalances(View& view, const std::string& tally, int preview, Report& report);
// One holder's balances, and its `latest` postings (0 for all), each with the balance after it.
void ShowStatement(View& view, Id holder, const std::string& tally, int latest, Report& report);
// The money, in the plain-text format of ledger and hledger.
void WriteJournal(View& view, Report& report);

}  // namespace muster
