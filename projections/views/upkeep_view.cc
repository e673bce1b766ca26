#include "projections/views/upkeep_view.h"

#include <numeric>

#include "projections/story/teller.h"
#include "rules/between/debts.h"

namespace muster {
namespace {

Cell PayersOf(View& view, const Upkeep& upkeep) {
  std::vector<Cell> payers;
  payers.reserve(upkeep.payers.size());
  for (const Id id : upkeep.payers) payers.push_back(view.lexicon().Name(id));
  return Cell::List(payers);
}

void BeginDebts(const TableStyle& style, Report& report) {
  report.Table({"debts", ""},
               {{"name", "In debt"}, {"amount", "Owes"}, {"to", "To"}, {"tally", ""}}, style);
}

void AddDebts(View& view, Id debtor, const Balances& balances, Report& report) {
  const Lexicon& words = view.lexicon();
  for (const auto& [name, balance] : balances) {
    if (!IsDebtTally(name)) continue;
    const std::string_view tally = OwedIn(name);
    for (const auto& [creditor, amount] : Creditors(balances, tally)) {
      report.Row({words.Name(debtor), words.Tally(amount, tally), words.Name(creditor), tally});
    }
  }
}

}  // namespace

std::optional<std::string> NextTerms(View& view, const Upkeep& upkeep) {
  constexpr int kMostNamed = 6;
  const auto takes_part = [&](Id id) {
    const Subject* subject = view.Find(id);
    return subject == nullptr || TakesPartInUpkeep(*subject) || subject->clock > *upkeep.next;
  };
  const std::optional<pb::UpkeepTerms> terms = upkeep.TermsAmong(takes_part, kMostNamed + 1);
  if (!terms) return std::nullopt;
  return TermsText(*terms, view.lexicon(), /*and_others=*/terms->payers_size() > kMostNamed);
}

void ShowUpkeep(View& view, const Subject& subject, Report& report) {
  const auto& upkeep = subject.As<Upkeep>();
  const Lexicon& words = view.lexicon();
  report.Field("amount", "Amount", words.Tally(upkeep.amount, upkeep.tally));
  report.Field("tally", "", upkeep.tally);
  report.Field("per_head", LabelIf(upkeep.per_head != kWorld, "For each soldier of"),
               words.Name(upkeep.per_head));
  report.Field("every", "How often", PeriodText(upkeep.every, upkeep.unit));
  report.Field("period", "", upkeep.every);
  report.Field("unit", "", upkeep.unit);
  report.Field("from", LabelIf(!upkeep.payers.empty(), "From each of"), PayersOf(view, upkeep));
  report.Field("to", LabelIf(upkeep.to != kWorld, "To"), words.Name(upkeep.to));
  report.Field("next", LabelIf(!subject.ended, "Next due"),
               subject.ended ? Cell::Nothing() : words.Date(*upkeep.next));
  report.Field("ended", LabelIf(subject.ended.has_value(), "Ended"),
               Cell::Truth(subject.ended.has_value()));
}

void ShowAllUpkeep(View& view, int preview, Report& report) {
  const Lexicon& words = view.lexicon();
  report.Table({"upkeep", ""},
               {{"name", "Upkeep"},
                {"terms", "What is paid"},
                {"every", "How often"},
                {"next", "Next due"},
                {"amount", ""},
                {"tally", ""},
                {"to", ""}},
               {.principal = true});
  bool any = false;
  for (const Id id : view.All(pb::Created::UPKEEP)) {
    if (view.Get(id).ended) continue;
    const auto& upkeep = view.Get(id).As<Upkeep>();
    const std::optional<std::string> terms = NextTerms(view, upkeep);
    if (!terms) continue;
    report.Row({words.Name(id), *terms, PeriodText(upkeep.every, upkeep.unit),
                words.Date(*upkeep.next), words.Tally(upkeep.amount, upkeep.tally), upkeep.tally,
                words.Name(upkeep.to)});
    any = true;
  }
  if (!any) {
    report.Say("No upkeep is running. Begin one with {}.", Cell::Command("muster upkeep add"));
  }

  BeginDebts({.preview = preview}, report);
  std::map<Id, Balances> debtors;
  for (const Account& debt : view.books().tallies().Debts()) {
    if (view.Balance(debt) > Amount{}) {
      debtors[debt.holder] = view.BalancesOf(debt.holder, kNoItems);
    }
  }
  for (const auto& [debtor, balances] : debtors) AddDebts(view, debtor, balances, report);
}

void ShowDebts(View& view, Id debtor, const Balances& balances, Report& report) {
  BeginDebts({}, report);
  AddDebts(view, debtor, balances, report);
}

void SumUpCharges(View& view, EntryNumber first, int preview, Report& report) {
  struct Sum {
    int times = 0;
    Amount paid;
    Amount unpaid;
  };
  std::map<std::pair<Id, Account>, Sum> sums;
  std::vector<EntryNumber> numbers(view.last_entry() + 1 - first);
  std::iota(numbers.begin(), numbers.end(), first);
  view.history().ForEach(numbers, [&](const pb::Entry& entry) {
    for (const pb::Event& event : entry.body().events()) {
      if (!event.between().has_charged()) continue;
      const pb::Charge& charge = event.between().charged();
      Sum& sum = sums[{charge.upkeep(), {charge.from(), charge.tally()}}];
      ++sum.times;
      sum.paid += {charge.amount() - charge.unpaid()};
      sum.unpaid += {charge.unpaid()};
    }
  });

  const Lexicon& words = view.lexicon();
  report.Table({"upkeep", ""},
               {{"name", "Upkeep"},
                {"payer", "Payer"},
                {"times", "Times"},
                {"paid", "Paid"},
                {"owed", "Left owing"}},
               {.preview = preview});
  for (const auto& [key, sum] : sums) {
    const auto& [upkeep, account] = key;
    report.Row({words.Name(upkeep), words.Name(account.holder), sum.times,
                words.Tally(sum.paid, account.tally), words.Tally(sum.unpaid, account.tally)});
  }
}

}  // namespace muster
