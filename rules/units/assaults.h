// Assaults: posting enemies, hiding their strength, engaging them, and closing.
#pragma once

#include <span>
#include <vector>

#include "rules/step.h"
#include "rules/units/portions.h"

namespace muster {

// A position's true strength on a date, going by these secrets.
pb::Uncovered Uncover(const Position& position, std::span<const StrengthChange> secrets, Day date);

void OpenAssault(Step& step, const pb::OpenAssault& command);
void PostEnemies(Step& step, const pb::PostEnemies& command);
// It is sealed, so it may rely on nothing and change nothing.
void KeepSecret(Step& step, const pb::SecretEnemies& command);
// The position's secrets must have been revealed first. Any that were not are taken to be lost.
void Engage(Step& step, const pb::Engage& command);
void TakeCover(Step& step, const pb::Cover& command);
void CloseAssault(Step& step, const pb::CloseAssault& command);

}  // namespace muster
