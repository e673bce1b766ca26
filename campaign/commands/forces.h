// The armies, bands and groups that a command names.
#pragma once

#include <string_view>
#include <vector>

#include "campaign/call.h"

namespace muster {

// From --army, --led, --ally, --foe-army, --foe, --front and --no-room.
pb::Deploy Deployment(Call& call);

// Each value of the option names a group or, failing that, an army: all its groups that stand.
std::vector<GroupIndex> ChosenGroups(Call& call, const Battle& battle,
                                     std::string_view option = "--group");

}  // namespace muster
