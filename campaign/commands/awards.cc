#include "campaign/commands/awards.h"

#include <fmt/core.h>

#include "rules/text.h"

namespace muster {

std::pair<std::string, std::string> Assignment(const Call& call, const std::string& text) {
  const size_t equals = text.rfind('=');
  if (equals == std::string::npos) {
    call.Misuse(fmt::format("\"{}\" should be written as NAME=VALUE.", Shorten(text)));
  }
  CheckName(text.substr(0, equals));
  return {Fold(text.substr(0, equals)), text.substr(equals + 1)};
}

Balances AwardedAmounts(Call& call) {
  Balances amounts;
  if (call.Has("--money")) amounts[kMoney] = call.AmountFrom(call.Text("--money"), kMoney);
  if (call.Has("--xp")) amounts[kXp] = call.AmountFrom(call.Text("--xp"), kXp);
  for (const std::string& text : call.All("--tally")) {
    const auto [tally, value] = Assignment(call, text);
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

}  // namespace muster
