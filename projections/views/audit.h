#pragma once

#include <optional>
#include <string>
#include <vector>

#include "projections/report/report.h"
#include "projections/view.h"

namespace muster {

// Some entries, and the latest few of them in full.
struct Related {
  std::vector<EntryNumber> numbers;
  std::vector<pb::Entry> latest;
};

// An entry, with the others that bear on it. A campaign and a receipt can each supply this.
struct Evidence {
  pb::Entry entry;
  int roll = 0;            // The one asked about; 0 is all.
  std::string commitment;  // From the entry that its draw names.
  bool sealed = false;
  EntryNumber revealed_in = 0;
  std::optional<pb::Entry> voided_by;
  std::optional<pb::Entry> approval;  // If it was written because a proposal was approved.
  Related rulings;
  Related replaces;  // The voided rolls that it may replace.
};

// Whether `first` began the request that wrote `entry`, by approving a proposal.
bool IsApprovalOf(const pb::Entry& first, const pb::Entry& entry);

// `text` is "42", "42.3" or "last". With `all`, every ruling comes in full.
Evidence GatherEvidence(View& view, std::string_view text, bool all);
EntryNumber ParseEntryNumber(View& view, std::string_view text);

// Works the dice out again from the seed, and fails if they differ.
void ShowAudit(const Evidence& evidence, const Lexicon& lexicon, int preview, Report& report);

// Only its tables of rolls and of fighters.
void ListRolls(const pb::Entry& entry, const Lexicon& lexicon, int preview, Report& report);

}  // namespace muster
