// The commands that belong to no rule system: founding, house rules, time, tallies and plain rolls.
#pragma once

#include "proto/books.pb.h"
#include "rules/step.h"

namespace muster {

inline pb::Transfer MakeTransfer(const std::string& tally, Id from, Id to, Amount amount) {
  pb::Transfer transfer;
  transfer.set_tally(tally);
  transfer.set_from(from);
  transfer.set_to(to);
  transfer.set_amount(amount.hundredths);
  return transfer;
}

// What an award or a payment moves. Any other command has none.
inline const pb::Transfers& TransfersOf(const pb::Command& command) {
  return command.has_pay() ? command.pay() : command.award();
}

// The same, as the referee gave it: before a party's or a session's was handed to its members.
inline const auto& TransfersGiven(const pb::Command& command) {
  const pb::Transfers& all = TransfersOf(command);
  return all.given().empty() ? all.transfers() : all.given();
}

// Moves whatever makes the holder's balance `wanted`, counting entries of later dates too, as
// `status` does.
void SetBalance(Step& step, const Account& account, Amount wanted);

}  // namespace muster
