#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "projections/entries/rolls.h"
#include "projections/indexes/keys.h"
#include "projections/indexes/series.h"
#include "proto/entry.proto.h"
#include "rules/world.h"

namespace muster {

// Two hidden tallies keep each subject's luck: the dice that were rolled for it, and the sum of
// how far each fell to its good, in millionths of a standard deviation.
inline constexpr const char* kLuckDice = "\1dice";
inline constexpr const char* kLuckSum = "\1luck";

// Which of a holder's balances are wanted. Each costs a look, and a holder may have had many items.
enum WhichTallies : uint8_t { kEveryTally, kNoItems };

using PostingVisitor = std::function<void(const Account&, Amount)>;
// Visits what an entry, whose dice these are, adds to each account. The world keeps none.
void ForEachPosting(const pb::Body& body, std::span<const Die> dice, const PostingVisitor& visit);
inline void ForEachPosting(const pb::Body& body, const PostingVisitor& visit) {
  ForEachPosting(body, DiceOf(body), visit);
}

using Postings = std::map<Day, Amount>;

// `sign` is -1 to take them out.
void AddPostings(const pb::Entry& entry, int sign, std::map<Account, Postings>& postings);

struct Closing {
  Day date;
  Amount balance;
};

// Each account's balance at the end of every date on which it moved. Reading one date is a single
// seek; a posting costs the dates that come after it.
class Tallies {
 public:
  Tallies(Store& derived, SeriesCache& series) : derived_(derived), series_(series) {}

  void Post(const Account& account, Day date, Amount amount);
  Outlook OutlookOf(const Account& account, Day from);
  // The first date on which the account would be below zero, were `extra` posted too.
  std::optional<Closing> FirstOverdrawn(const Account& account, const Postings& extra) const;
  Amount Balance(const Account& account, Day at) const;
  // Visits the dates on which the account moved, with its balance, from `at` backwards.
  void Scan(const Account& account, Day at, const std::function<bool(Day, Amount)>& visit) const;

  // These have every account that has ever moved, even if only by entries that are now void.
  std::vector<std::string> TalliesOf(Id holder, const std::string& prefix = "") const;
  Balances BalancesOf(Id holder, Day at, WhichTallies which) const;
  std::vector<Account> Accounts() const { return AccountsIn(Index::kAccounts); }
  std::vector<Account> Debts() const { return AccountsIn(Index::kDebts); }
  std::vector<Id> HoldersOf(const std::string& item_tally) const;

 private:
  void Open(const Account& account);
  std::vector<Account> AccountsIn(Index index) const;

  Store& derived_;
  SeriesCache& series_;
};

}  // namespace muster
