// What could not be paid. A debt is a tally of its debtor's, and hidden tallies say to whom it is
// owed. Whatever those leave over is owed to the world.
#pragma once

#include <map>

#include "rules/step.h"

namespace muster {

// `account` is the one that fell short.
void Owe(Step& step, const Account& account, Id creditor, Amount amount);

// How much of a debt in `tally` each creditor is owed, given all the debtor's balances. What a
// referee has written off comes first from the world's part, and then from the latest to be born.
std::map<Id, Amount> Creditors(const Balances& balances, std::string_view tally);

}  // namespace muster
