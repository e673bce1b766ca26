#pragma once

#include "rules/step.h"

namespace muster {

// The referee's last word: sets numbers of a subject, a soldier or a group in a battle.
void Rule(Step& step, const pb::Ruling& ruling);

}  // namespace muster
