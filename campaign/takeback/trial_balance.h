#pragma once

#include <map>
#include <optional>

#include "projections/books.h"

namespace muster {

struct Overdraft {
  Account account;
  Day date;
};

// The tallies as they would be, were some entries voided and others revived.
class TrialBalance {
 public:
  explicit TrialBalance(Books& books) : books_(books) {}

  void Add(const pb::Entry& entry) { Post(entry, 1); }
  void Remove(const pb::Entry& entry) { Post(entry, -1); }
  // The earliest, if any account would go below zero.
  std::optional<Overdraft> FirstOverdraft();
  // The newest live entry that takes from the account on that date, other than those to `skip`.
  std::optional<EntryNumber> NewestPayment(const Overdraft& overdraft,
                                           const std::function<bool(EntryNumber)>& skip) const;
  // Refuses an overdraft, and names the payment in the way.
  void CheckSolvent(EntryNumber leaving, const std::string& next_step);

 private:
  void Post(const pb::Entry& entry, int sign);

  Books& books_;
  std::map<Account, Postings> changes_;
};

}  // namespace muster
