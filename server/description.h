// What the API takes, from the command table, as far as it is open to one caller.
#pragma once

#include <string>

#include "campaign/caller.h"

namespace muster {

// Who they are, and their commands with typed parameters, for making forms and pickers.
std::string DescribeCommands(const Caller& caller);

// An OpenAPI 3.1 document.
std::string DescribeApi(const Caller& caller);

}  // namespace muster
