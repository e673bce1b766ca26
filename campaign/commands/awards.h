// Reading the tallies of an award, for `award` and for `amend`.
#pragma once

#include <map>
#include <string>

#include "campaign/call.h"

namespace muster {

// Splits "NAME=VALUE", and folds the name.
std::pair<std::string, std::string> Assignment(const Call& call, const std::string& text);
// What --money, --xp and --tally give.
Balances AwardedAmounts(Call& call);
pb::Transfer MakeTransfer(const std::string& tally, Id from, Id to, Amount amount);

}  // namespace muster
