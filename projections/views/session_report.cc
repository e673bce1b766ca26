#include "projections/views/session_report.h"

#include <set>

#include "projections/views/log_view.h"
#include "rules/people/people.h"

namespace muster {
namespace {

constexpr int kMostEntries = 200;

std::vector<EntryNumber> EntriesNaming(View& view, const Subject& session) {
  std::vector<EntryNumber> entries = view.history().Live(UsesOf(session.id), view.moment());
  std::ranges::copy(view.history().Live(MentionsOf(session.id), view.moment()),
                    std::back_inserter(entries));
  return entries;
}

}  // namespace

void ListShares(View& view, const Subject& session, Report& report) {
  std::map<Account, Amount> sums;
  for (const EntryNumber number : EntriesNaming(view, session)) {
    const pb::Entry entry = view.history().Read(number, view.moment().as_of);
    const pb::Command& command = entry.body().command();
    if (!command.has_close_session() && !command.has_award()) continue;
    ForEachPosting(entry.body(),
                   [&](const Account& account, Amount amount) { sums[account] += amount; });
  }
  report.Table({"shares", ""}, {{"name", ""}, {"xp", ""}, {"money", ""}});
  for (const Id member : session.As<Session>().members) {
    const Amount xp = sums[{member, kXp}];
    report.Row({view.lexicon().Name(member), Cell::Decimal(xp, FormatAmount(xp)),
                view.lexicon().Money(sums[{member, kMoney}])});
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
