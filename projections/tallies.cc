#include "projections/tallies.h"

#include <algorithm>

#include "projections/keys.h"
#include "projections/rolls.h"

namespace muster {
namespace {

// A tally's name holds no control character, so a zero byte ends it.
std::string AccountKey(const Account& account) {
  return Key(Index::kTallies, account.holder) + account.tally + '\0';
}

}  // namespace

void ForEachPosting(const pb::Body& body,
                    const std::function<void(const Account&, Amount)>& visit) {
  for (const pb::Event& event : body.events()) {
    if (!event.has_transfer()) continue;
    const pb::Transfer& transfer = event.transfer();
    if (transfer.from() != kWorld) visit({transfer.from(), transfer.tally()}, {-transfer.amount()});
    if (transfer.to() != kWorld) visit({transfer.to(), transfer.tally()}, {transfer.amount()});
  }
  for (const auto& [owner, luck] : LuckIn(body)) {
    visit({owner, kLuckDice}, {luck.dice});
    visit({owner, kLuckSum}, {luck.millionths});
  }
}

void AddPostings(const pb::Entry& entry, int sign, std::map<Account, Postings>& postings) {
  ForEachPosting(entry.body(), [&](const Account& account, Amount amount) {
    postings[account][{entry.date()}] += amount * sign;
  });
}

Tallies::Tail& Tallies::Reach(const Account& account, Day date) {
  Tail& tail = tails_[account];
  std::deque<Closing>& closings = tail.closings;
  const auto short_of_it = [&] { return closings.empty() || closings.front().date > date; };
  if (!short_of_it()) return tail;
  Scan(account, closings.empty() ? kLastDay : Day{closings.front().date.number - 1},
       [&](Day day, Amount balance) {
         closings.push_front({.date = day, .balance = balance});
         return short_of_it();
       });
  if (short_of_it()) closings.push_front({.date = kFirstDay, .balance = {}});
  return tail;
}

std::deque<Closing>::iterator Tallies::AtOrBefore(Tail& tail, Day date) {
  return std::ranges::upper_bound(tail.closings, date, {}, &Closing::date) - 1;
}

void Tallies::Post(const Account& account, const Postings& postings) {
  const Day first = postings.begin()->first;
  Tail& tail = Reach(account, {first.number - 1});
  for (const auto& [date, amount] : postings) {
    const auto before = AtOrBefore(tail, date);
    if (before->date != date) {
      tail.closings.insert(before + 1, {.date = date, .balance = before->balance});
    }
  }
  Amount sum;
  auto posting = postings.begin();
  for (auto closing = AtOrBefore(tail, first); closing != tail.closings.end(); ++closing) {
    if (posting != postings.end() && posting->first == closing->date) sum += (posting++)->second;
    closing->balance += sum;
  }
  if (!tail.changed_from) changed_.push_back(&*tails_.find(account));
  tail.changed_from = std::min(first, tail.changed_from.value_or(first));
}

Outlook Tallies::OutlookOf(const Account& account, Day from) {
  Tail& tail = Reach(account, from);
  auto closing = AtOrBefore(tail, from);
  const Amount balance = closing->balance;
  Outlook outlook{.balance = balance,
                  .lowest = balance,
                  .lowest_on = from,
                  .highest = balance,
                  .in_the_end = tail.closings.back().balance};
  for (; closing != tail.closings.end(); ++closing) {
    outlook.highest = std::max(outlook.highest, closing->balance);
    if (closing->balance >= outlook.lowest) continue;
    outlook.lowest = closing->balance;
    outlook.lowest_on = closing->date;
  }
  return outlook;
}

std::optional<Closing> Tallies::FirstOverdrawn(const Account& account, const Postings& extra) {
  if (extra.empty()) return std::nullopt;
  Tail& tail = Reach(account, extra.begin()->first);
  Postings changes = extra;
  Amount balance;
  for (auto closing = AtOrBefore(tail, extra.begin()->first); closing != tail.closings.end();
       ++closing) {
    changes[closing->date] += closing->balance - std::exchange(balance, closing->balance);
  }
  balance = {};
  for (const auto& [date, change] : changes) {
    balance += change;
    if (balance < Amount{}) return Closing{.date = date, .balance = balance};
  }
  return std::nullopt;
}

void Tallies::Scan(const Account& account, Day at,
                   const std::function<bool(Day, Amount)>& visit) const {
  derived_.Scan(Store::kDerived, AccountKey(account), Descending(at), [&](auto key, auto value) {
    return visit(ReadDescendingDay(key), {ReadBigEndian<int64_t>(value)});
  });
}

Amount Tallies::Balance(const Account& account, Day at) const {
  Amount balance;
  Scan(account, at, [&](Day, Amount closing) {
    balance = closing;
    return false;
  });
  return balance;
}

Balances Tallies::BalancesOf(Id holder, Day at) const {
  Balances balances;
  for (std::optional<std::string> from = ""; from;) {
    derived_.Scan(Store::kDerived, Key(Index::kTallies, holder), *std::exchange(from, std::nullopt),
                  [&](std::string_view key, auto) {
                    const std::string tally(key.substr(0, key.find('\0')));
                    balances[tally] = Balance({holder, tally}, at);
                    from = tally + '\1';
                    return false;
                  });
  }
  return balances;
}

std::vector<Id> Tallies::Holders() const {
  std::vector<Id> holders;
  for (size_t known = SIZE_MAX; known != holders.size();) {
    known = holders.size();
    derived_.Scan(Store::kDerived, Key(Index::kTallies),
                  BigEndian(holders.empty() ? 0 : holders.back() + 1),
                  [&](std::string_view key, auto) {
                    holders.push_back(ReadBigEndian<Id>(key));
                    return false;
                  });
  }
  return holders;
}

void Tallies::Flush() {
  for (auto* changed : std::exchange(changed_, {})) {
    auto& [account, tail] = *changed;
    const std::string prefix = AccountKey(account);
    // A date on which the balance no longer moves is dropped, so a rewind leaves nothing to walk.
    const Day from = std::exchange(tail.changed_from, {}).value_or(kLastDay);
    auto kept = AtOrBefore(tail, {from.number - 1});
    for (auto closing = kept + 1; closing != tail.closings.end(); ++closing) {
      const std::string key = prefix + Descending(closing->date);
      if (closing->balance == kept->balance) {
        derived_.Delete(Store::kDerived, key);
      } else {
        derived_.Put(Store::kDerived, key, BigEndian(closing->balance.hundredths));
        *++kept = *closing;
      }
    }
    tail.closings.erase(kept + 1, tail.closings.end());
  }
}

void Tallies::Forget() {
  changed_.clear();
  tails_.clear();
}

}  // namespace muster
