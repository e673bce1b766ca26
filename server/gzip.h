#pragma once

#include <string>
#include <string_view>

namespace muster {

std::string Gzip(std::string_view bytes);

}  // namespace muster
