// The commands that settle a dispute.
#pragma once

#include "campaign/call.h"

namespace muster {

void Audit(Call& call);
void Verify(Call& call);
void Rebuild(Call& call);
void IssueReceipt(Call& call);
void CheckReceipt(Call& call);

}  // namespace muster
