#pragma once

#include <string>
#include <string_view>

namespace muster {

// A script by which bash, zsh or fish completes the commands and their options.
std::string CompletionScript(std::string_view shell);

}  // namespace muster
