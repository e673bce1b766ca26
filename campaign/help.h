// Help, the reference manual and shell completion, all from the command table.
#pragma once

#include <string>
#include <string_view>

#include "projections/report/report.h"

namespace muster {

// `words` names a command, or the first word of several; empty lists them all.
void ShowHelp(std::string_view words, Report& report);
// docs/commands.md.
std::string ReferenceManual();
std::string CompletionScript(std::string_view shell);

}  // namespace muster
