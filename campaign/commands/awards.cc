#include "campaign/commands/awards.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "rules/people/sessions.h"
#include "rules/text.h"

namespace muster {
namespace {

bool GoesToMembers(const Subject& holder, const std::string& tally) {
  const bool is_session = holder.If<Session>() != nullptr;
  return (tally == kXp && (is_session || holder.If<Party>() != nullptr)) ||
         (tally == kMoney && is_session);
}

// A party's active members on the date, or those who were alive at a session's end.
std::vector<Id> TakersFor(Books& books, const Subject& group, Day date) {
  books.Flush();
  const Moment moment =
      group.ended ? Moment{.at = *group.ended} : Moment{.at = std::max(date, group.born)};
  View then(books, moment, /*sees_sealed=*/false);
  const auto* party = then.Get(group.id).If<Party>();
  std::vector<Id> members = party != nullptr ? party->members : group.As<Session>().members;
  std::erase_if(members, [&](Id id) {
    const auto& member = then.Get(id).As<Character>();
    return party != nullptr ? member.standing != pb::CharacterChange::ACTIVE : member.dead();
  });
  if (members.empty()) {
    Refuse(fmt::format("{} has nobody to take that on {}.", group.name,
                       books.calendar().Format(moment.at)),
           "Name the characters themselves.");
  }
  return members;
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

pb::Transfer MakeTransfer(const std::string& tally, Id from, Id to, Amount amount) {
  pb::Transfer transfer;
  transfer.set_tally(tally);
  transfer.set_from(from);
  transfer.set_to(to);
  transfer.set_amount(amount.hundredths);
  return transfer;
}

void HandToMembers(Books& books, Day date, pb::Transfers& award) {
  const auto is_shared = [&](const pb::Transfer& one) {
    return GoesToMembers(books.Get(one.to()), one.tally());
  };
  if (std::ranges::none_of(award.transfers(), is_shared)) return;
  award.mutable_given()->Swap(award.mutable_transfers());
  std::set<Id> given_xp;  // Someone who is named beside their party gains it once.
  for (const pb::Transfer& given : award.given()) {
    const std::vector<Id> takers =
        is_shared(given) ? TakersFor(books, books.Get(given.to()), date) : std::vector{given.to()};
    std::vector<Amount> parts(takers.size(), {std::abs(given.amount())});
    if (given.tally() == kMoney) {
      parts = ShareOut(parts.front(), std::ssize(takers), books.rules().coins);
    }
    for (size_t i = 0; i < takers.size(); ++i) {
      if (parts[i] == Amount{} || (given.tally() == kXp && !given_xp.insert(takers[i]).second)) {
        continue;
      }
      *award.add_transfers() =
          MakeTransfer(given.tally(), kWorld, takers[i], given.amount() < 0 ? -parts[i] : parts[i]);
    }
  }
}

}  // namespace muster
