#include "rules/between/debts.h"

#include <fmt/format.h>

#include "proto/between.pb.h"
#include "rules/kinds.h"
#include "rules/people/shares.h"
#include "rules/text.h"

namespace muster {
namespace {

std::string OwedPrefix(std::string_view tally) { return fmt::format("\1owed\1{}\1", tally); }
std::string OwedTally(std::string_view tally, Id creditor) {
  return fmt::format("{}{:010}", OwedPrefix(tally), creditor);
}

// The debt and its parts, as far as no later entry has paid them off.
Balances Outstanding(Step& step, const Account& account) {
  std::vector<std::string> tallies =
      step.world().TalliesOf(account.holder, OwedPrefix(account.tally));
  tallies.push_back(DebtTally(account.tally));
  Balances balances;
  for (const std::string& tally : tallies) {
    balances[tally] = step.OutlookOf({account.holder, tally}).lowest;
  }
  return balances;
}

void Repay(Step& step, const pb::Repay& command) {
  const Account account{step.Mention(command.debtor()).id, command.tally()};
  CheckName(account.tally);
  std::map<Id, Amount> creditors = Creditors(Outstanding(step, account), account.tally);
  if (const Id only = command.creditor(); only != kWorld) {
    step.Mention(only);
    creditors = {{only, creditors[only]}};
  }

  Amount owed;
  for (const auto& [creditor, amount] : creditors) owed += amount;
  Amount left{command.amount()};
  if (left <= Amount{} || left > owed) {
    Refuse(fmt::format("{} owes {}{} on {}.", step.NameOf(account.holder),
                       command.creditor() == kWorld ? "" : step.NameOf(command.creditor()) + " ",
                       FormatTally(owed, account.tally, step.rules().coins),
                       step.DateText(step.date())),
           owed == Amount{}
               ? Remedy("There is nothing to repay.")
               : Remedy("Repay some or all of that.", AgainWith("amount", PlainAmount(owed))),
           Code::kRule, "amount");
  }
  step.CheckCanPay(account, left);
  step.Move(DebtTally(account.tally), account.holder, kWorld, left);
  // The world waits until last.
  std::vector<std::pair<Id, Amount>> in_turn(creditors.begin(), creditors.end());
  std::ranges::stable_partition(in_turn, [](const auto& one) { return one.first != kWorld; });
  for (const auto& [creditor, amount] : in_turn) {
    const Amount part = std::min(left, amount);
    left += -part;
    const Id heir = LivingHeir(step.world(), creditor, step.date());
    const Id payee = heir == kWorld || heir == account.holder ? creditor : heir;
    step.Move(account.tally, account.holder, payee, part);
    if (creditor == kWorld) continue;
    step.Move(OwedTally(account.tally, creditor), account.holder, kWorld, part);
  }
}

}  // namespace

std::map<Id, Amount> Creditors(const Balances& balances, std::string_view tally) {
  const auto debt = balances.find(DebtTally(tally));
  Amount left = debt == balances.end() ? Amount{} : debt->second;
  const std::string prefix = OwedPrefix(tally);
  std::map<Id, Amount> creditors;
  for (const auto& [name, balance] : balances) {
    const Amount part = std::min(left, balance);
    if (!name.starts_with(prefix) || part <= Amount{}) continue;
    creditors[static_cast<Id>(ParseInteger(name.substr(prefix.size())).value_or(0))] = part;
    left += -part;
  }
  if (left > Amount{}) creditors[kWorld] += left;
  return creditors;
}

void Owe(Step& step, const Account& account, Id creditor, Amount amount) {
  // What was written off must not come back to life under the new debt.
  Balances written_off = Outstanding(step, account);
  for (const auto& [id, part] : Creditors(written_off, account.tally)) {
    written_off[OwedTally(account.tally, id)] += -part;
  }
  written_off.erase(DebtTally(account.tally));
  for (const auto& [tally, excess] : written_off) {
    if (excess > Amount{}) step.Move(tally, account.holder, kWorld, excess);
  }

  step.Move(DebtTally(account.tally), kWorld, account.holder, amount);
  if (creditor == kWorld) return;
  step.Move(OwedTally(account.tally, creditor), kWorld, account.holder, amount);
}

constexpr CommandKind<pb::Repay> kRepayCommand{Repay, "repay"};

}  // namespace muster
