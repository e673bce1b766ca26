// What the commands that hand out money and XP share.
#pragma once

#include <map>
#include <string>

#include "campaign/call.h"
#include "proto/books.pb.h"
#include "proto/people.pb.h"

namespace muster {

Balances AwardedAmounts(Call& call, const AmountParam& money, const AmountParam& xp,
                        const AssignmentParam& tallies);
google::protobuf::RepeatedPtrField<pb::Taker> SharesGiven(Call& call,
                                                          const AssignmentParam& shares);

// Hands to its members the XP that an award gives to a party, and the XP and money that it gives to
// a game session. A party's members are those of the award's date.
void HandToMembers(Books& books, Day date, pb::Transfers& award);
// The usual date for a holder. A game session's money also waits for the death of any member, so
// that their part goes to their heir, and does not lie with the dead.
Day DateForProceeds(Call& call, Id holder);

// Of those to whom the entry gives XP.
void SayLevelsDue(Call& call, const pb::Entry& entry);
void SayWhatIsLeft(Call& call, const Account& account);

}  // namespace muster
