#pragma once

#include <map>
#include <optional>
#include <vector>

#include "ledger/store.h"
#include "proto/entry.pb.h"
#include "rules/types.h"

namespace muster {

// Which entries came from spreadsheets, and which corrections were made to those.
class ImportedRows {
 public:
  explicit ImportedRows(Store& derived) : derived_(derived) {}

  // `entry` is the next.
  void Absorb(const pb::Entry& entry);

  // The latest entry that an import wrote, or 0.
  EntryNumber last() { return Imports().empty() ? 0 : Imports().rbegin()->second; }
  // Whether an import wrote the entry: as a row, or as something that fell due among its rows.
  bool Wrote(EntryNumber entry);
  // Each correction of a row, void or not, and the entry that it corrected: the row itself, or an
  // earlier correction.
  std::map<EntryNumber, EntryNumber> Corrections() const;

  void Flush();
  void Forget();

 private:
  // The last entry of each import, by its first.
  using Spans = std::map<EntryNumber, EntryNumber>;

  Spans& Imports();

  Store& derived_;
  std::optional<Spans> imports_;
  std::vector<EntryNumber> unflushed_;  // By their first entries.
  EntryNumber absorbing_ = 0;           // The import whose request has not ended.
};

}  // namespace muster
