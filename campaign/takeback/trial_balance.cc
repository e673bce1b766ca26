#include "campaign/takeback/trial_balance.h"

#include <fmt/core.h>

#include <algorithm>

#include "proto/entry.pb.h"
#include "proto/failure.h"

namespace muster {

std::optional<Overdraft> TrialBalance::FirstOverdraft() {
  std::optional<Overdraft> first;
  for (const auto& [account, postings] : changes_) {
    const auto closing = IsHiddenTally(account.tally)
                             ? std::nullopt
                             : books_.tallies().FirstOverdrawn(account, postings);
    if (closing && (!first || closing->date < first->date)) {
      first = {.account = account, .date = closing->date, .balance = closing->balance};
    }
  }
  return first;
}

std::vector<EntryNumber> TrialBalance::NewestPayments(
    const Overdraft& overdraft, const std::function<bool(EntryNumber)>& skip) const {
  const Account& account = overdraft.account;
  std::vector<EntryNumber> that_day;
  for (const Feed& feed : {UsesOf(account.holder), MentionsOf(account.holder)}) {
    books_.history().Scan(feed, overdraft.date, [&](const Trace& trace) {
      if (trace.date == overdraft.date && !trace.is_void && !skip(trace.entry)) {
        that_day.push_back(trace.entry);
      }
      return trace.date == overdraft.date;
    });
  }
  std::ranges::sort(that_day, std::greater());
  std::vector<EntryNumber> payments;
  Amount balance = overdraft.balance;
  for (const EntryNumber number : that_day) {
    const pb::Entry entry = books_.history().Read(number);
    Amount posted;
    ForEachPosting(entry.body(), [&](const Account& other, Amount amount) {
      posted += other == account ? amount : Amount{};
    });
    if (posted >= Amount{}) continue;
    payments.push_back(number);
    balance += -posted;
    if (balance >= Amount{} || !entry.body().uses().empty()) break;
  }
  return payments;
}

void TrialBalance::CheckLimit() {
  for (const auto& [account, postings] : changes_) {
    Amount balance = books_.OutlookOf(account, postings.rbegin()->first).highest;
    for (const auto& [date, amount] : postings) balance += amount;
    if (!IsHiddenTally(account.tally)) CheckBalanceLimit(balance);
  }
}

void TrialBalance::CheckSolvent(EntryNumber leaving, const std::string& next_step) {
  const std::optional<Overdraft> overdraft = FirstOverdraft();
  if (!overdraft) return;
  const auto payments =
      NewestPayments(*overdraft, [&](EntryNumber entry) { return entry == leaving; });
  const Id holder = overdraft->account.holder;
  const std::string_view tally = overdraft->account.tally;
  const Subject* subject = books_.Find(holder);
  Refuse(
      fmt::format(
          "The {} of {} would go below zero on {}{}.", IsItemTally(tally) ? ItemOf(tally) : tally,
          subject != nullptr ? subject->name : FirstName(books_.history().Read(holder)),
          books_.calendar().Format(overdraft->date),
          payments.empty() ? "" : fmt::format(", with the payment in entry {}", payments.front())),
      next_step, Code::kShort);
}

}  // namespace muster
