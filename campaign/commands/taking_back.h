// What the commands that take things back share.
#pragma once

#include "campaign/call.h"
#include "campaign/table.h"

namespace muster {

// Writes an entry that takes things back, and says which and how to take that back.
void TakeBack(Call& call, const pb::Command& command);
// Another's entry may have come in, unseen, since the one that the author has in mind.
void CheckIsOwn(Call& call, const std::vector<EntryNumber>& latest);

CommandRow AmendRow();

}  // namespace muster
