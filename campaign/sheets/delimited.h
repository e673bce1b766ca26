#pragma once

#include <string_view>

#include "campaign/sheets/grid.h"

namespace muster {

inline constexpr std::string_view kSeparators = ",;\t|";

// Reads CSV, or its like with another separator. A cell is quoted only if its quotation marks
// enclose all of it, so those in `"Run" he said` are text. libcsv would take that cell to run on
// into later rows, or refuse it.
Grid ReadDelimited(std::string_view text, char separator);
// The same for the first rows only, to try a separator. It refuses nothing that they hold.
Grid SampleDelimited(std::string_view text, char separator, size_t rows);

}  // namespace muster
