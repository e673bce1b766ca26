#pragma once

#include "campaign/call.h"

namespace muster {

// Gives the heir of a dead character the money less the tax, the items and, where the rules let the
// heir hold them, the strongholds and the army. It says what had to stay.
void HandOnEstate(Call& call, Id dead, Id heir, Amount tax);
// An entry with an earlier date may pay someone whose heir has inherited already.
void SayWhatTheDeadAreLeft(Call& call, const pb::Entry& entry);

}  // namespace muster
