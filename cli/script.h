#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "campaign/lines/words.h"
#include "cli/backend.h"
#include "cli/console.h"
#include "cli/spool.h"

namespace muster {

// Gives each line as a command, and stops at the first that fails. Lines share syncs to the disk,
// and nothing is shown of one until it is durable.
void RunScript(std::string_view text, Backend& backend, Format format, const Console& console,
               Spool& spool);

// Fills in what a request takes from its surroundings.
void Complete(Invocation& invocation, Format format, const Console& console);

}  // namespace muster
