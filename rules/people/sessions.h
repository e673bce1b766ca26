// Game sessions: who came, the days spent, and what they brought home.
#pragma once

#include <vector>

#include "rules/armies/experience.h"
#include "rules/step.h"

namespace muster {

// Equal shares in the smallest coin. The first few get a coin more, so that nothing is left over.
std::vector<Amount> ShareOut(Amount loot, int shares, std::span<const Coin> coins);
// The soldiers who have been in a significant battle since they last rolled.
Veterans OwedExperience(const Subject& army);

void OpenSession(Step& step, const pb::OpenSession& command);
// The step is dated at the session's end.
void CloseSession(Step& step, const pb::CloseSession& command);

}  // namespace muster
