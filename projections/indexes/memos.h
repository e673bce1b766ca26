#pragma once

#include "projections/indexes/filing.h"

namespace muster {

// Words that belong somewhere other than their place in the log: notes and reports with what they
// concern, and reminders and downtime with the date that they look forward to.
class Memos {
 public:
  explicit Memos(Filing& filing) : filing_(filing) {}

  void Absorb(const pb::Entry& entry);

  // The latest so many, oldest first.
  std::vector<EntryNumber> NotesAbout(Id subject, const Moment& moment, size_t most) const;
  std::vector<Id> SessionsReportedOf(Id subject, const Moment& moment, size_t most) const;
  // The entries that look forward to those dates, in order of date.
  std::vector<EntryNumber> LookingTo(Day first, Day last, const Moment& moment) const;

 private:
  Filing& filing_;
};

}  // namespace muster
