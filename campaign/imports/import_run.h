// What the imports of characters and of awards share.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "campaign/call.h"
#include "campaign/sheets/sheet.h"

namespace muster {

// What --repeats says of a row that may or may not be an old one.
enum class Repeats : uint8_t { kRefuse, kSkip, kEnter };
Repeats ChosenRepeats(const Call& call);

// Writes the rows of one file, and then says what came of them.
class ImportRun {
 public:
  ImportRun(Call& call, const Sheet& sheet)
      : call_(call), sheet_(sheet), totals_(sheet.tallies().size()) {}

  // Calls `write` for the row on that line. What it refuses is the row's fault.
  void Enter(size_t line, const RowAmounts& amounts, size_t of_rows,
             const std::function<void()>& write);
  const pb::Entry& Write(Draft& draft);
  // Refuses if any row had a fault.
  void Finish(int64_t skipped);

 private:
  Call& call_;
  const Sheet& sheet_;
  Faults faults_;
  RowAmounts totals_;
  int64_t entered_ = 0;
  std::optional<std::pair<Day, Day>> dates_;  // The first and the last.
};

// Refuses a sheet all of whose rows are in the books, the first in that entry.
[[noreturn]] void RefuseAsOld(EntryNumber first);

}  // namespace muster
