// Bringing groups to a battle, giving them orders, and taking them out of it.
#pragma once

#include "rules/step.h"

namespace muster {

// Brings the forces to the battle `id`, and returns it as it will then be.
Battle Reinforce(Step& step, Id id, Battle battle, const pb::Deploy& command);

// Starts a battle, or reinforces one.
void Deploy(Step& step, const pb::Deploy& command);
void OrderGroups(Step& step, const pb::OrderGroups& command);
void Withdraw(Step& step, const pb::GroupOrder& command);

}  // namespace muster
