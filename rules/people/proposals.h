// Asking a referee, and the answer. The request that is asked for is carried out by the campaign.
#pragma once

#include "rules/world.h"

namespace muster {

// Refuses an entry that is no proposal, or that has been taken back or answered.
Proposal OpenProposal(World& world, EntryNumber entry);

}  // namespace muster
