#pragma once

#include <string>
#include <string_view>

#include "campaign/commands/interface_commands.h"

namespace muster {

// A script by which bash, zsh or fish completes the commands, their options and the
// choices of each.
std::string CompletionScript(ShellKind shell);

}  // namespace muster
