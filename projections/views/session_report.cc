#include "projections/views/session_report.h"

#include <set>

#include "projections/views/log_view.h"
#include "rules/people/people.h"
#include "rules/people/shares.h"

namespace muster {
namespace {

constexpr int kMostEntries = 200;

std::vector<EntryNumber> EntriesNaming(View& view, const Subject& session) {
  std::vector<EntryNumber> entries = view.history().Live(UsesOf(session.id), view.moment());
  std::ranges::copy(view.history().Live(MentionsOf(session.id), view.moment()),
                    std::back_inserter(entries));
  return entries;
}

std::vector<Taker> LivingMembers(View& view, const Subject& session) {
  std::vector<Taker> takers;
  for (const Id id : session.As<Session>().members) {
    const auto& character = view.Get(id).As<Character>();
    if (!character.dead()) takers.push_back(TakerFor(id, character));
  }
  return takers;
}

}  // namespace

void ListShares(View& view, const Subject& session, Report& report) {
  std::vector<Id> takers = session.As<Session>().members;
  std::map<Account, Amount> sums;
  for (const EntryNumber number : EntriesNaming(view, session)) {
    const pb::Entry entry = view.history().Read(number, view.moment().as_of);
    const pb::Command& command = entry.body().command();
    const bool is_sale = command.items().sell_item().from() == session.id;
    if (SessionClosedBy(command) == kWorld && !command.has_award() && !is_sale) continue;
    ForEachPosting(entry.body(), [&](const Account& account, Amount amount) {
      sums[account] += amount;
      const bool is_heir =
          is_sale && account.tally == kMoney && std::ranges::count(takers, account.holder) == 0;
      if (is_heir) takers.push_back(account.holder);
    });
  }

  std::map<Id, Amount> shares;
  for (const Taker& taker : session.ended ? SharingOf(view.books(), session, *session.ended).takers
                                          : LivingMembers(view, session)) {
    shares[taker.id] = taker.share;
  }
  report.Table({"shares", ""},
               {{"name", "Taken by"}, {"share", "Share"}, {"xp", "XP"}, {"money", "Money"}});
  for (const Id id : takers) {
    const Amount xp = sums[{id, kXp}];
    report.Row({view.lexicon().Name(id),
                shares.contains(id) ? Cell::Decimal(shares[id], FormatAmount(shares[id]))
                                    : Cell::Nothing(),
                Cell::Decimal(xp, FormatAmount(xp)), view.lexicon().Money(sums[{id, kMoney}])});
  }
}

void ListSessionsEntries(View& view, const Subject& session, Report& report) {
  const std::vector<EntryNumber> own =
      SelectEntries(view, {.subject = session.id, .latest = kMostEntries});
  const auto close = std::ranges::find_if(own, [&](EntryNumber number) {
    return view.Read(number).body().command().has_close_session();
  });
  std::set<EntryNumber> entries(own.begin(), own.end());
  std::vector<Id> present = session.As<Session>().members;
  if (const Id place = session.As<Session>().place; place != kWorld) present.push_back(place);
  for (const Id id : present) {
    for (const EntryNumber number : SelectEntries(view, {.subject = id,
                                                         .from = session.born,
                                                         .to = session.ended.value_or(kLastDay),
                                                         .latest = kMostEntries})) {
      if (number > session.id && (close == own.end() || number < *close)) entries.insert(number);
    }
  }
  ListEntries(view, {"story", ""}, std::vector(entries.begin(), entries.end()), {}, report);
}

}  // namespace muster
