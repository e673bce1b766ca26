// Replaying a log from entry 1, to derive its books again and, if asked, to check every entry.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "ledger/signed_note.h"
#include "projections/books.h"
#include "projections/report/report.h"
#include "rules/dice/dice.h"

namespace muster {

// What players would want to know of a log that passes.
struct Findings {
  EntryNumber entries = 0;
  int64_t events = 0;
  int64_t dice = 0;
  int64_t voided_rolls = 0;
  int64_t table_rolls = 0;
  int64_t rulings = 0;
  int64_t sealed = 0;
  int64_t older_rules = 0;
  bool chosen_seed = false;
  struct Key {
    EntryNumber from = 0;
    VerifyingKey verifier;
  };
  std::vector<Key> keys;
  TreeHead tree;
};

enum class Checks : uint8_t { kNone, kAll };

// Fills the empty derived family of `derived` from the entries in `primary`, which may be the same
// store. With checks, it fails at the first entry that is not what an honest referee writes.
Findings Replay(Store& primary, Store& derived, Checks checks, Report& report);

// Fails unless `note` is a head of the replayed log, signed by the key of its time.
void CheckHead(const Log& log, const Findings& findings, std::string_view note);
// The key that signed heads when the log had that many entries.
const Findings::Key& KeyAt(const Findings& findings, uint64_t size);

// Fails unless `decide`, given the entry's command and the dice that it has `shown`, comes to
// `outcome`, which is its body serialised.
void CheckDecision(const pb::Entry& entry, std::span<const Die> shown, std::string_view outcome,
                   const std::function<void(const Stamp&, Dice&, pb::Body&)>& decide);

void ShowFindings(const Findings& findings, Report& report);

}  // namespace muster
