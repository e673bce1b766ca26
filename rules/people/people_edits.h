// Adding and changing characters, parties and places.
#pragma once

#include "rules/step.h"

namespace muster {

void SetCharacter(Step& step, const pb::SetCharacter& command);
void SetPlace(Step& step, const pb::SetPlace& command);
void ChangeParty(Step& step, const pb::PartyChange& command);
void Rename(Step& step, const pb::Rename& command);

// Refuses one who is dead or retired. `deed` ends "... and cannot ...".
const Character& UseActiveCharacter(Step& step, Id id, std::string_view deed);

}  // namespace muster
