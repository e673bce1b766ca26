// Each renderer knows only Report, so every format gives the same answer.
#pragma once

#include <memory>
#include <ostream>

#include "projections/report/report.h"

namespace muster {

struct Terminal {
  bool colour = false;
  int width = 0;  // 0 never wraps.
};

std::unique_ptr<Sink> TextRenderer(std::ostream& out, const Terminal& terminal = {});
std::unique_ptr<Sink> MarkdownRenderer(std::ostream& out);
std::unique_ptr<Sink> JsonRenderer(std::ostream& out);
// The same keys, always in one object, with the id or the exact number behind each name and figure.
std::unique_ptr<Sink> TypedJsonRenderer(std::ostream& out);
std::unique_ptr<Sink> CsvRenderer(std::ostream& out);

}  // namespace muster
