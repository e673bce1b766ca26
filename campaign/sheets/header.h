#pragma once

#include <optional>
#include <span>

#include "campaign/sheets/columns.h"
#include "campaign/sheets/grid.h"

namespace muster {

// A file, and what its sender has said of it.
struct SheetFile {
  std::string_view bytes;
  std::optional<std::string> sheet;
  std::vector<std::string> columns;  // Each FIELD=HEADER.
  std::string encoding = "utf-8";
  bool only_looking = false;  // The likeliest header will do, whatever it lacks.
};

// A file's cells, and what its header says of them.
struct HeadedGrid {
  Grid grid;
  char separator = 0;  // 0 for a workbook.
  std::vector<std::string> headings;
  size_t header = 0;  // The row of the header, or the last of its two.
  Columns columns;
  std::string_view owner_field;  // The one that says whose row it is.

  bool Has(std::string_view field) const { return columns.fields.contains(field); }
  std::string_view Heading(size_t place) const {
    return place < headings.size() ? std::string_view(headings[place]) : "";
  }
  // A merged cell gives the text of its top.
  std::string_view CellAt(size_t row, size_t place) const;
  // Empty if the cell is blank, or there is no such column.
  std::string_view Text(size_t row, std::string_view field) const;
};

// Reads the file that the argument `file` holds, as --encoding, --sheet and --column say. Its
// header is the early row, under any separator, that names the most columns. Refuses a file without
// one.
HeadedGrid ReadHeaded(const SheetFile& file, const SheetKind& kind, std::span<const Coin> coins);

}  // namespace muster
