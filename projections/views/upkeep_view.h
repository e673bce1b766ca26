// Upkeep, and the debts that it leaves.
#pragma once

#include "projections/report/report.h"
#include "projections/view.h"

namespace muster {

// What will be paid on its next date, in short, or nothing if it will end then.
std::optional<std::string> NextTerms(View& view, const Upkeep& upkeep);

void ShowUpkeep(View& view, const Subject& subject, Report& report);
// Every upkeep that runs, and every debt.
void ShowAllUpkeep(View& view, int preview, Report& report);
// What a holder with these balances owes, and to whom.
void ShowDebts(View& view, Id debtor, const Balances& balances, Report& report);

// What the upkeep among the entries from `first` on came to, with a row for each payer.
void SumUpCharges(View& view, EntryNumber first, int preview, Report& report);

}  // namespace muster
