// The rules and tables that a campaign can start from.
#pragma once

#include <string_view>
#include <vector>

#include "proto/settings.pb.h"

namespace muster {

// The tables of the preset `lotfp`, `bx` or `5e`, and every rule of a new campaign that has them.
std::vector<pb::Rule> PresetTables(std::string_view preset);
std::vector<pb::Rule> StartingRules(std::string_view preset);
// What must be said of where its tables come from, if anything.
std::string_view CreditFor(std::string_view preset);

}  // namespace muster
