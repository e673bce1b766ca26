#pragma once

#include <map>
#include <optional>

#include "projections/books.h"

namespace muster {

struct Overdraft {
  Account account;
  Day date;
  Amount balance;
};

// The tallies as they would be, were some entries voided and others revived.
class TrialBalance {
 public:
  explicit TrialBalance(Books& books) : books_(books) {}

  void Add(const pb::Entry& entry) { AddPostings(entry, 1, changes_); }
  void Remove(const pb::Entry& entry) { AddPostings(entry, -1, changes_); }
  // The earliest, if any account would go below zero.
  std::optional<Overdraft> FirstOverdraft();
  // The newest live entries that take from the account on that date, other than those to `skip`:
  // enough to end the overdraft, or as far as one that others may have been built on.
  std::vector<EntryNumber> NewestPayments(const Overdraft& overdraft,
                                          const std::function<bool(EntryNumber)>& skip) const;
  // Refuses if a balance would end up past its limit.
  void CheckLimit();
  // Refuses an overdraft, and names the payment in the way.
  void CheckSolvent(EntryNumber leaving, const std::string& next_step);

 private:
  Books& books_;
  std::map<Account, Postings> changes_;
};

}  // namespace muster
