#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "campaign/sheets/grid.h"

namespace muster {

// Whether a file is a zip, as a workbook is. Refuses one in an older or a locked format.
bool IsWorkbook(std::string_view bytes);

// The sheet of that name in an .xlsx file, or else its only sheet with anything in it. A formula
// gives the value that was saved with it, and a date is written as year-month-day.
Grid ReadWorkbook(std::string_view bytes, const std::optional<std::string>& sheet);

}  // namespace muster
