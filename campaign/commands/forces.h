// The armies, bands and groups that a command names.
#pragma once

#include "campaign/query.h"

namespace muster {

// "Iron Company" or "Iron Company/Vanguard", and then any tactics after a colon.
struct ForceParam : ParamOf<Type::kForce> {
  using ParamOf::ParamOf;
  static pb::Force Read(Query& query, const Argument& argument);
};

struct BandParam : ParamOf<Type::kBand> {
  using ParamOf::ParamOf;
  static pb::Force Read(Query& /*query*/, const Argument& argument) {
    return ParseBand(TextOf(argument));
  }
};

// Who comes to a battle, and its ground.
struct Forces {
  Params* command;
  ForceParam armies{command, "[--army ARMY]...",
                    "On our side: an army, or ARMY/GROUP. Tactics may follow a colon: \"Iron "
                    "Company/Bows: ranged reserve\""};
  SwitchParam led{command, "[--led]", "Those armies' generals lead in person, for +3 morale"};
  BandParam allies{
      command, "[--ally BAND]...",
      R"(On our side: "COUNT NAME level L morale M TACTIC...", or fearless for morale M)"};
  ForceParam foe_armies{command, "[--foe-army ARMY]...", "An army or a group on the other side"};
  BandParam foes{command, "[--foe BAND]...", "A band on the other side"};
  NumberParam front{command, "[--front N]", "The most clashes that there is room for", "A front",
                    1,       kMaxFighters};
  SwitchParam no_room{command, "[--no-room]", "Mounts add nothing to a total"};

  pb::Deploy Deployment(Query& query) const;
};

// Each value names a group or, failing that, an army: all its groups that stand.
std::vector<GroupIndex> ChosenGroups(Query& query, const Battle& battle, const NameParam& param);

}  // namespace muster
