#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "campaign/sheets/header.h"

namespace muster {

// Tells a name that only reads like "Total".
using IsName = std::function<bool(std::string_view)>;

// Of the rows under a header, those that hold something to read and those that only add others up.
struct DataRows {
  std::vector<uint32_t> rows;
  std::vector<uint32_t> total_lines;

  static DataRows In(const HeadedGrid& table, const IsName& is_name);
};

}  // namespace muster
