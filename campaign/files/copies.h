// Copies of a campaign: archives, clones and forks.
#pragma once

#include "campaign/call.h"

namespace muster {

void ExportArchive(Call& call);
void Clone(Call& call);
void Adopt(Call& call);
void Fork(Call& call);

}  // namespace muster
