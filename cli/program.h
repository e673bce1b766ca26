#pragma once

#include <string>
#include <vector>

#include "cli/console.h"

namespace muster {

// The whole program, given its arguments. Returns the exit code.
int RunProgram(const std::vector<std::string>& words, const Console& console);

}  // namespace muster
