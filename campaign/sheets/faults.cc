#include "campaign/sheets/faults.h"

#include <fmt/core.h>

#include "rules/text.h"

namespace muster {

void Faults::Add(size_t line, std::string_view column, const Failure& failure) {
  const std::string advice =
      advised_.insert(failure.remedy().advice).second ? " " + failure.remedy().advice : "";
  by_line_.emplace(line, fmt::format("{}{}: {}{}", column.empty() ? "" : ", column ",
                                     Shorten(Printable(column)), failure.what(), advice));
  if (full()) RefuseIfAny();
}

void Faults::RefuseIfAny() const {
  if (by_line_.empty()) return;
  std::string cause = fmt::format("The file has {}{}, so none of it was entered.",
                                  full() ? "at least " : "", Count(std::ssize(by_line_), "fault"));
  for (const auto& [line, fault] : by_line_) cause += fmt::format("\n  Line {}{}", line, fault);
  Refuse(cause, "Mend those lines, and give the whole file again.");
}

}  // namespace muster
