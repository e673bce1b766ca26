// The steps of a battle that can kill, as entries: the dead leave their armies at once.
#pragma once

#include "rules/skirmish/skirmish.h"
#include "rules/step.h"

namespace muster {

// Refuses a group that has nobody standing.
const Group& StandingGroup(const Battle& battle, GroupIndex index);
// Has the general of each army that is led there in person. `battle` is as the step leaves it.
void BringLeaders(Step& step, Id id, const Battle& battle);

// `find` gives the armies and generals of the battle.
Field FieldOf(Battle battle, const std::function<const Subject&(Id)>& find);
[[noreturn]] void RefuseStandOff(StandOff cause);

}  // namespace muster
