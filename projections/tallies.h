#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "ledger/store.h"
#include "proto/entry.pb.h"
#include "rules/world.h"

namespace muster {

// Two hidden tallies keep each subject's luck: the dice that were rolled for it, and the sum of
// how far each fell to its good, in millionths of a standard deviation.
inline constexpr const char* kLuckDice = "\1dice";
inline constexpr const char* kLuckSum = "\1luck";
inline bool IsHiddenTally(std::string_view tally) { return tally.starts_with('\1'); }

// Visits what an entry adds to each account. The world keeps none.
void ForEachPosting(const pb::Body& body, const std::function<void(const Account&, Amount)>& visit);

using Balances = std::map<std::string, Amount>;  // By tally.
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
  explicit Tallies(Store& derived) : derived_(derived) {}

  void Post(const Account& account, const Postings& postings);
  Outlook OutlookOf(const Account& account, Day from);
  // The first date on which the account would be below zero, were `extra` posted too.
  std::optional<Closing> FirstOverdrawn(const Account& account, const Postings& extra);

  // These read only what has been flushed.
  Amount Balance(const Account& account, Day at) const;
  Balances BalancesOf(Id holder, Day at) const;
  std::vector<Id> Holders() const;
  // Visits the dates on which the account moved, with its balance, from `at` backwards.
  void Scan(const Account& account, Day at, const std::function<bool(Day, Amount)>& visit) const;

  // Stages what has been posted.
  void Flush();
  void Forget();

 private:
  // An account's latest closings, oldest first. Once the oldest of all has been read, a zero at
  // kFirstDay stands before it.
  struct Tail {
    std::deque<Closing> closings;
    std::optional<Day> changed_from;
  };

  // Reads back until the first closing is at or before `date`.
  Tail& Reach(const Account& account, Day date);
  static std::deque<Closing>::iterator AtOrBefore(Tail& tail, Day date);

  Store& derived_;
  std::map<Account, Tail> tails_;
  std::vector<std::pair<const Account, Tail>*> changed_;
};

}  // namespace muster
