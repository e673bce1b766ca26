#include "projections/indexes/tallies.h"

#include <algorithm>

#include "projections/indexes/keys.h"

namespace muster {
namespace {

// A tally's name holds no control character, so a zero byte ends it.
std::string AccountKey(const Account& account) {
  std::string key = Key(Index::kTallies, account.holder);
  key += account.tally;
  key += '\0';
  return key;
}

}  // namespace

void ForEachPosting(const pb::Body& body, std::span<const Die> dice, const PostingVisitor& visit) {
  for (const pb::Event& event : body.events()) {
    if (!event.has_transfer()) continue;
    const pb::Transfer& transfer = event.transfer();
    if (transfer.from() != kWorld) visit({transfer.from(), transfer.tally()}, {-transfer.amount()});
    if (transfer.to() != kWorld) visit({transfer.to(), transfer.tally()}, {transfer.amount()});
  }
  for (const auto& [owner, luck] : LuckIn(dice)) {
    visit({owner, kLuckDice}, {luck.dice});
    visit({owner, kLuckSum}, {luck.millionths});
  }
}

void AddPostings(const pb::Entry& entry, int sign, std::map<Account, Postings>& postings) {
  ForEachPosting(entry.body(), [&](const Account& account, Amount amount) {
    postings[account][{entry.date()}] += amount * sign;
  });
}

void Tallies::Open(const Account& account) {
  const auto& [holder, tally] = account;
  derived_.Put(Store::kDerived, Key(Index::kAccounts, holder) + tally, "");
  if (IsItemTally(tally)) {
    derived_.Put(Store::kDerived, Key(Index::kItemHolders) + tally + '\0' + BigEndian(holder), "");
  }
  if (IsDebtTally(tally)) derived_.Put(Store::kDerived, Key(Index::kDebts, holder) + tally, "");
}

void Tallies::Post(const Account& account, Day date, Amount amount) {
  Series& closings = series_.Edit(AccountKey(account));
  if (closings.empty()) Open(account);
  const uint64_t place = Ascending(date);
  closings.AddAfter(place, amount.hundredths);
  int64_t before = 0;
  std::optional<int64_t> on_the_day;
  closings.Scan(place, [&](Series::Point closing) {
    if (closing.place == place) on_the_day = closing.value;
    if (closing.place < place) before = closing.value;
    return closing.place == place;
  });
  const int64_t after = on_the_day.value_or(before) + amount.hundredths;
  // A date on which the balance no longer moves is dropped, so a rewind leaves nothing to walk.
  if (after == before) return closings.Erase(place);
  closings.Set(place, after);
}

Outlook Tallies::OutlookOf(const Account& account, Day from) {
  std::optional<Outlook> outlook;
  // Takes each balance from the last back to the one on `from`.
  const auto take = [&](Day date, Amount balance) {
    if (!outlook) outlook = {.lowest = balance, .highest = balance, .in_the_end = balance};
    outlook->balance = balance;
    outlook->highest = std::max(outlook->highest, balance);
    if (balance > outlook->lowest) return;
    outlook->lowest = balance;
    outlook->lowest_on = std::max(date, from);
  };
  bool reached = false;
  series_.Edit(AccountKey(account)).Scan(Series::kEnd, [&](Series::Point closing) {
    take(DayAt(closing.place), {closing.value});
    reached = DayAt(closing.place) <= from;
    return !reached;
  });
  if (!reached) take(from, {});
  return *outlook;
}

std::optional<Closing> Tallies::FirstOverdrawn(const Account& account,
                                               const Postings& extra) const {
  if (extra.empty()) return std::nullopt;
  Postings changes = extra;
  std::optional<Day> next;
  Scan(account, kLastDay, [&](Day date, Amount balance) {
    changes[date] += balance;
    if (next) changes[*next] += -balance;
    next = date;
    return date > extra.begin()->first;
  });
  Amount balance;
  for (const auto& [date, change] : changes) {
    balance += change;
    if (balance < Amount{}) return Closing{.date = date, .balance = balance};
  }
  return std::nullopt;
}

void Tallies::Scan(const Account& account, Day at,
                   const std::function<bool(Day, Amount)>& visit) const {
  series_.Scan(AccountKey(account), at == kLastDay ? Series::kEnd : Ascending(at),
               [&](Series::Point closing) { return visit(DayAt(closing.place), {closing.value}); });
}

Amount Tallies::Balance(const Account& account, Day at) const {
  Amount balance;
  Scan(account, at, [&](Day, Amount closing) {
    balance = closing;
    return false;
  });
  return balance;
}

std::vector<std::string> Tallies::TalliesOf(Id holder, const std::string& prefix) const {
  std::vector<std::string> tallies;
  derived_.Scan(Store::kDerived, Key(Index::kAccounts, holder) + prefix, "",
                [&](std::string_view key, auto) {
                  tallies.push_back(prefix + std::string(key));
                  return true;
                });
  return tallies;
}

Balances Tallies::BalancesOf(Id holder, Day at, WhichTallies which) const {
  Balances balances;
  for (const std::string& tally : TalliesOf(holder)) {
    if (which == kEveryTally || !IsItemTally(tally)) balances[tally] = Balance({holder, tally}, at);
  }
  return balances;
}

std::vector<Id> Tallies::HoldersOf(const std::string& item_tally) const {
  std::vector<Id> holders;
  derived_.Scan(Store::kDerived, Key(Index::kItemHolders) + item_tally + '\0', "",
                [&](std::string_view key, auto) {
                  holders.push_back(ReadBigEndian<Id>(key));
                  return true;
                });
  return holders;
}

std::vector<Account> Tallies::AccountsIn(Index index) const {
  std::vector<Account> accounts;
  derived_.Scan(Store::kDerived, Key(index), "", [&](std::string_view key, auto) {
    accounts.push_back({ReadBigEndian<Id>(key), std::string(key.substr(sizeof(Id)))});
    return true;
  });
  return accounts;
}

}  // namespace muster
