#pragma once

#include <string>
#include <string_view>

namespace muster {

// Without a byte-order mark, and with plain line ends. Refuses bytes that are not in `encoding`.
std::string DecodeText(std::string_view bytes, const std::string& encoding);

}  // namespace muster
