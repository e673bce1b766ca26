// Making up an award, for `award`, `amend` and `import awards`.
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

// Hands to its members the XP that an award gives to a party, and the XP and money that it gives to
// a game session. A party's members are those of the award's date.
void HandToMembers(Books& books, Day date, pb::Transfers& award);

}  // namespace muster
