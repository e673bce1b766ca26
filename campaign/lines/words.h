#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace muster {

// Splits a line as a shell would, with its quotes and backslashes, and expands nothing. It also
// takes the spaces and quotation marks that a web page or a word processor leaves.
std::vector<std::string> SplitWords(std::string_view line);

}  // namespace muster
