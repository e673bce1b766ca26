// What the imports of characters, awards and items share.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "campaign/imports/imports.h"
#include "campaign/sheets/sheet.h"

namespace muster {

// Writes the rows of one file, and then says what came of them.
class ImportRun {
 public:
  ImportRun(Call& call, const Sheet& sheet, std::string_view bytes)
      : call_(call), bytes_(bytes), sheet_(sheet), totals_(sheet.tallies().size()) {}

  // Calls `write` for the row on that line. What it refuses is the row's fault.
  void Enter(size_t line, const RowAmounts& amounts, size_t of_rows,
             const std::function<void()>& write);
  const pb::Entry& Write(Draft& draft);
  // Refuses if any row had a fault. `in_all` is said if the sheet has no tallies to total.
  void Finish(int64_t skipped, const std::string& in_all = "no money or XP");

 private:
  Call& call_;
  std::string_view bytes_;
  const Sheet& sheet_;
  Faults faults_;
  RowAmounts totals_;
  int64_t entered_ = 0;
  std::optional<std::pair<Day, Day>> dates_;  // The first and the last.
};

// Refuses a sheet all of whose rows are in the books, the first in that entry.
[[noreturn]] void RefuseAsOld(EntryNumber first);

}  // namespace muster
