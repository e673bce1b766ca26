// The steps of a battle that can kill, as entries: the dead leave their armies at once.
#pragma once

#include "rules/skirmish/skirmish.h"
#include "rules/step.h"

namespace muster {

// Refuses a group that has nobody standing.
const Group& StandingGroup(const Battle& battle, GroupIndex index);
// `find` gives the armies and generals of the battle.
Field FieldOf(Battle battle, const std::function<const Subject&(Id)>& find);
[[noreturn]] void RefuseStandOff(StandOff cause);

void FightRound(Step& step, const pb::FightRound& command);
void Scare(Step& step, const pb::GroupOrder& command);
void KillFighters(Step& step, const pb::GroupOrder& command);

}  // namespace muster
