#pragma once

#include <span>

#include "campaign/arguments.h"
#include "campaign/sheets/columns.h"
#include "campaign/sheets/grid.h"

namespace muster {

// A file's cells, and which of its rows names the columns.
struct HeadedGrid {
  Grid grid;
  char separator = 0;  // 0 for a workbook.
  size_t header = 0;
  Columns columns;
};

// Reads the file that the argument `file` holds, as --encoding, --sheet and --column say. Its
// header is the early row, under any separator, that names the most columns. Refuses a file without
// one.
HeadedGrid ReadHeaded(const Arguments& arguments, std::string_view file, const SheetKind& kind,
                      std::span<const Coin> coins);

}  // namespace muster
