#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace muster {

// A name for a recruit. It takes no dice, and an army's first 3,599 are all different.
std::string SoldierName(std::string_view army_name, uint32_t number);

}  // namespace muster
