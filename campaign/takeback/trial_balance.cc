#include "campaign/takeback/trial_balance.h"

#include <fmt/core.h>

#include <algorithm>

#include "proto/failure.h"

namespace muster {

void TrialBalance::Post(const pb::Entry& entry, int sign) {
  ForEachPosting(entry.body(), [&](const Account& account, Amount amount) {
    if (!IsHiddenTally(account.tally)) changes_[account][DateOf(entry)] += amount * sign;
  });
}

std::optional<Overdraft> TrialBalance::FirstOverdraft() {
  std::optional<Overdraft> first;
  for (const auto& [account, postings] : changes_) {
    const std::optional<Day> date = books_.tallies().FirstOverdrawn(account, postings);
    if (date && (!first || *date < first->date)) first = {.account = account, .date = *date};
  }
  return first;
}

std::optional<EntryNumber> TrialBalance::NewestPayment(
    const Overdraft& overdraft, const std::function<bool(EntryNumber)>& skip) const {
  const Account& account = overdraft.account;
  const auto takes = [&](const pb::Event& event) {
    return event.transfer().from() == account.holder && event.transfer().tally() == account.tally;
  };
  std::optional<EntryNumber> newest;
  for (const Feed& feed : {UsesOf(account.holder), MentionsOf(account.holder)}) {
    books_.history().Scan(feed, overdraft.date, [&](const Trace& trace) {
      if (trace.date != overdraft.date || trace.entry < newest) return false;
      if (!trace.is_void && !skip(trace.entry) &&
          std::ranges::any_of(books_.history().Read(trace.entry).body().events(), takes)) {
        newest = trace.entry;
      }
      return true;
    });
  }
  return newest;
}

void TrialBalance::CheckSolvent(EntryNumber leaving, const std::string& next_step) {
  const std::optional<Overdraft> overdraft = FirstOverdraft();
  if (!overdraft) return;
  const auto payment =
      NewestPayment(*overdraft, [&](EntryNumber entry) { return entry == leaving; });
  const Id holder = overdraft->account.holder;
  const Subject* subject = books_.Find(holder);
  Refuse(fmt::format("The {} of {} would go below zero on {}{}.", overdraft->account.tally,
                     subject != nullptr ? subject->name : FirstName(books_.history().Read(holder)),
                     books_.calendar().Format(overdraft->date),
                     payment ? fmt::format(", with the payment in entry {}", *payment) : ""),
         next_step);
}

}  // namespace muster
