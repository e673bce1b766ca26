#pragma once

#include <span>
#include <string_view>

namespace muster {

// A file of the page, built into the program. It holds nothing of any campaign.
struct Asset {
  std::string_view name;
  std::string_view contents;
};

// Defined in a source file that the build makes from server/page.
std::span<const Asset> Assets();

}  // namespace muster
