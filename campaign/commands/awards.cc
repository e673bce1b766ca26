#include "campaign/commands/awards.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "projections/views/status.h"
#include "rules/books/bookkeeping.h"
#include "rules/people/shares.h"
#include "rules/text.h"

namespace muster {
namespace {

bool GoesToMembers(const Subject& holder, const std::string& tally) {
  const bool is_session = holder.If<Session>() != nullptr;
  return (tally == kXp && (is_session || holder.If<Party>() != nullptr)) ||
         (tally == kMoney && is_session);
}

// A party's active members on the date, or those who came back from a session.
std::vector<Taker> TakersOfXp(Books& books, const Subject& group, Day date) {
  if (group.If<Session>() != nullptr) return SharingOf(books, group, date).takers;
  std::vector<Taker> takers;
  const Party party = books.On(group.id, date).As<Party>();
  for (const Id id : party.members) {
    const Character member = books.On(id, date).As<Character>();
    if (member.standing == pb::CharacterChange::ACTIVE) takers.push_back(TakerFor(id, member));
  }
  return takers;
}

// What each member takes of the amount, which is not negative.
std::vector<Taker> PartsOf(Books& books, const Subject& group, const std::string& tally,
                           Amount amount, Day date) {
  date = std::max(date, group.born);
  if (tally == kMoney) {
    return ShareProceeds(books, group, amount, date, books.progress().entries + 1);
  }
  Sharing sharing{.xp = amount, .takers = TakersOfXp(books, group, date)};
  if (sharing.takers.empty()) {
    Refuse(
        fmt::format("{} has nobody to take that on {}.", group.name, books.calendar().Format(date)),
        "Name the characters themselves.");
  }
  sharing.coin = Amount::Whole(1);
  Divide(sharing);
  return sharing.takers;
}

}  // namespace

Balances AwardedAmounts(Call& call, const AmountParam& money, const AmountParam& xp,
                        const AssignmentParam& tallies) {
  Balances amounts;
  if (const auto amount = call.Maybe(money, kMoney)) amounts[kMoney] = *amount;
  if (const auto amount = call.Maybe(xp, kXp)) amounts[kXp] = *amount;
  for (const auto& [tally, value] : call.All(tallies)) {
    amounts[tally] += call.AmountFrom(value, tally);
  }
  return amounts;
}

google::protobuf::RepeatedPtrField<pb::Taker> SharesGiven(Call& call,
                                                          const AssignmentParam& shares) try {
  google::protobuf::RepeatedPtrField<pb::Taker> takers;
  for (const auto& [name, share] : call.All(shares)) {
    pb::Taker& taker = *takers.Add();
    taker.set_character(call.view().Named(name).id);
    taker.set_share(ParseShare(share).hundredths);
  }
  return takers;
} catch (const Failure& failure) {
  throw failure.In(shares.Key());
}

void HandToMembers(Books& books, Day date, pb::Transfers& award) {
  const auto is_shared = [&](const pb::Transfer& one) {
    return GoesToMembers(books.Get(one.to()), one.tally());
  };
  if (std::ranges::none_of(award.transfers(), is_shared)) return;
  award.mutable_given()->Swap(award.mutable_transfers());
  std::set<Id> given_xp;  // Someone who is named beside their party gains it once.
  for (const pb::Transfer& given : award.given()) {
    const auto is_first = [&](Id id) { return given.tally() != kXp || given_xp.insert(id).second; };
    if (!is_shared(given)) {
      if (is_first(given.to())) *award.add_transfers() = given;
      continue;
    }
    const int sign = given.amount() < 0 ? -1 : 1;
    for (const Taker& taker : PartsOf(books, books.Get(given.to()), given.tally(),
                                      Amount{given.amount()} * sign, date)) {
      if (!is_first(taker.id)) continue;
      for (const auto& [tally, part] : {std::pair{kMoney, taker.loot}, {kXp, taker.xp}}) {
        if (part != Amount{}) {
          *award.add_transfers() = MakeTransfer(tally, kWorld, taker.id, part * sign);
        }
      }
    }
  }
}

Day DateForProceeds(Call& call, Id holder) {
  std::vector<Id> awaited = {holder};
  if (const auto* session = call.view().Get(holder).If<Session>()) {
    std::ranges::copy_if(session->members, std::back_inserter(awaited),
                         [&](Id id) { return call.view().Get(id).As<Character>().dead(); });
  }
  return call.DateForAll(awaited);
}

void SayLevelsDue(Call& call, const pb::Entry& entry) {
  View& view = call.view();
  std::set<Id> told;
  for (const pb::Event& event : entry.body().events()) {
    const Id id = event.transfer().to();
    if (event.transfer().tally() != kXp || id == kWorld || !told.insert(id).second) continue;
    const auto* character = view.Get(id).If<Character>();
    const std::string due =
        character == nullptr ? "" : LevelDue(*character, view.Balance({id, kXp}), view.rules());
    if (!due.empty()) call.report().Say("For {}, {}.", view.lexicon().Name(id), due);
  }
}

void SayWhatIsLeft(Call& call, const Account& account) {
  const Lexicon& words = call.view().lexicon();
  call.report().Say("That leaves {} with {}.", words.Name(account.holder),
                    words.Tally(call.view().Balance(account), account.tally));
}

}  // namespace muster
