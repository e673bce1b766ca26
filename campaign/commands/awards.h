// Making up an award, for `award`, `amend` and `import awards`.
#pragma once

#include <map>
#include <string>

#include "campaign/call.h"
#include "proto/books.pb.h"

namespace muster {

Balances AwardedAmounts(Call& call, const AmountParam& money, const AmountParam& xp,
                        const AssignmentParam& tallies);
pb::Transfer MakeTransfer(const std::string& tally, Id from, Id to, Amount amount);

// Hands to its members the XP that an award gives to a party, and the XP and money that it gives to
// a game session. A party's members are those of the award's date.
void HandToMembers(Books& books, Day date, pb::Transfers& award);

}  // namespace muster
