#include "rules/between/upkeep.h"

#include <fmt/format.h>

#include "proto/books.pb.h"
#include "rules/between/debts.h"
#include "rules/kinds.h"
#include "rules/text.h"

namespace muster {

void Upkeep::Advance(const Reckoning& reckoning) {
  const auto after = [&](int count) { return reckoning.Add(since, int64_t{every} * count, unit); };
  // The length of a month is a house rule, and may have changed.
  if (next && after(periods) != *next) {
    since = *next;
    periods = 0;
  }
  next = after(++periods);
}

bool TakesPartInUpkeep(const Subject& subject) {
  const auto* character = subject.If<Character>();
  return character == nullptr ? !subject.ended : character->standing == pb::CharacterChange::ACTIVE;
}

pb::UpkeepTerms Upkeep::Terms() const {
  pb::UpkeepTerms terms;
  terms.set_every(every);
  terms.set_unit(unit);
  terms.set_tally(tally);
  terms.set_amount(amount.hundredths);
  terms.mutable_payers()->Add(payers.begin(), payers.end());
  terms.set_to(to);
  terms.set_per_head(per_head);
  return terms;
}

std::optional<pb::UpkeepTerms> Upkeep::TermsAmong(const std::function<bool(Id)>& takes_part,
                                                  int most_payers) const {
  for (const Id needed : {to, per_head}) {
    if (needed != kWorld && !takes_part(needed)) return std::nullopt;
  }
  pb::UpkeepTerms terms = Terms();
  terms.clear_payers();
  for (const Id payer : payers) {
    if (terms.payers_size() == most_payers) break;
    if (takes_part(payer)) terms.add_payers(payer);
  }
  if (terms.payers().empty() && !payers.empty()) return std::nullopt;
  return terms;
}

int64_t Upkeep::EntriesDueBy(Day date, const Reckoning& reckoning) const {
  const int64_t days = std::max(1, reckoning.Add(since, every, unit).number - since.number);
  const int64_t times = ((int64_t{date.number} - next->number) / days) + 1;
  return times * (1 + std::max<int64_t>(1, std::ssize(payers)));
}

pb::Command Upkeep::DueCommand(Id id) {
  pb::Command command;
  command.mutable_between()->mutable_call_upkeep()->set_subject(id);
  return command;
}

namespace {

// Keeps the amount for the largest army within the limit on a balance.
constexpr Amount kMaxUpkeep = Amount::Whole(10'000'000);

void EmitNextDate(Step& step, Id id, Upkeep upkeep) {
  upkeep.Advance(step.reckoning());
  pb::UpkeepSchedule& schedule = *step.Emit(id).mutable_between()->mutable_upkeep_scheduled();
  schedule.set_since(upkeep.since.number);
  schedule.set_periods(upkeep.periods);
  schedule.set_next(upkeep.next->number);
}

void CheckTerms(Step& step, const pb::UpkeepTerms& terms) {
  InRange(terms.every(), 1, 10'000, "The length of a period");
  CheckName(terms.tally());
  if (terms.amount() <= 0 || Amount{terms.amount()} > kMaxUpkeep) {
    Refuse(fmt::format("An upkeep is more than 0, and at most {}.", FormatAmount(kMaxUpkeep)),
           "Give another amount. For income, name nobody who pays.", Code::kRule, "amount");
  }
  if (IsDebtTally(terms.tally())) {
    Refuse("An upkeep cannot be paid in debt.", "Name another tally.", Code::kRule, "tally");
  }
  if (terms.payers().empty() && terms.to() == kWorld) {
    Refuse("Nobody would pay it, and nobody would get it.", "Name who pays, or who is paid.",
           Code::kRule, "from");
  }
  for (const Id payer : terms.payers()) {
    step.Mention(payer);
    if (payer == terms.to()) {
      Refuse("Nobody can pay themselves.", "Name another payee, or none.", Code::kRule, "to");
    }
  }
  if (terms.to() != kWorld) step.Mention(terms.to());
  if (terms.per_head() != kWorld) step.Mention(terms.per_head()).As<Army>();
}

void SetUpkeep(Step& step, const pb::SetUpkeep& command) {
  const pb::UpkeepTerms& terms = command.terms();
  const bool is_new = command.upkeep() == kWorld;
  const Upkeep before = is_new ? Upkeep{} : step.Change<Upkeep>(command.upkeep());
  const Id id = is_new ? step.Create(pb::Created::UPKEEP, command.name()) : command.upkeep();
  CheckTerms(step, terms);
  *step.Emit(id).mutable_between()->mutable_upkeep_set() = terms;

  const int every = static_cast<int>(terms.every());
  const bool goes_on = !is_new && !step.Latest(id).ended;
  if (goes_on && before.every == every && before.unit == terms.unit()) return;
  EmitNextDate(step, id, {.every = every, .unit = terms.unit(), .since = step.date()});
}

void EndUpkeep(Step& step, const pb::SubjectOrder& command) {
  step.ChangeOpen<Upkeep>(command.subject());
  step.Emit(command.subject()).mutable_ended();
}

void CallUpkeep(Step& step, const pb::SubjectOrder& command) {
  const Id id = command.subject();
  const auto& upkeep = step.ChangeOpen<Upkeep>(id);
  if (upkeep.next != step.date()) {
    Refuse("It does not fall due on this date.", "Upkeep is written as today passes its date.");
  }
  std::vector<Id> gone;
  std::optional<pb::UpkeepTerms> terms = upkeep.TermsAmong([&](Id one) {
    const bool takes_part = TakesPartInUpkeep(step.Glimpse(one));
    if (!takes_part) gone.push_back(one);
    return takes_part;
  });
  if (!terms) {
    for (const Id one : gone) step.Read(one);  // To take back the death is to take back this end.
    step.Emit(id).mutable_ended();
    return;
  }
  EmitNextDate(step, id, upkeep);

  const int heads = upkeep.per_head == kWorld ? 1 : step.Glimpse(upkeep.per_head).As<Army>().size();
  if (heads == 0) return;
  if (terms->payers().empty()) terms->add_payers(kWorld);
  for (const Id payer : terms->payers()) {
    pb::Charge& charge = *step.Then(id).mutable_between()->mutable_charge();
    charge.set_upkeep(id);
    charge.set_from(payer);
    charge.set_to(upkeep.to);
    charge.set_tally(upkeep.tally);
    charge.set_amount((upkeep.amount * heads).hundredths);
  }
}

void ChargeOne(Step& step, const pb::Charge& command) {
  step.Read<Upkeep>(command.upkeep());
  const Account payer{command.from(), command.tally()};
  const Amount due{command.amount()};
  const Amount paid = payer.holder == kWorld ? due : std::min(due, step.OutlookOf(payer).lowest);
  for (const Id id : {command.from(), command.to()}) {
    if (id != kWorld) step.Mention(id);
  }

  pb::Charge& charged = *step.Emit(kWorld).mutable_between()->mutable_charged() = command;
  charged.set_unpaid((due - paid).hundredths);
  step.Move(payer.tally, payer.holder, command.to(), paid);
  if (paid < due) Owe(step, payer, command.to(), due - paid);
}

void TakeTerms(Subject& subject, const pb::UpkeepTerms& terms, const Stamp& /*stamp*/) {
  auto& upkeep = StateOf<Upkeep>(subject);
  subject.ended.reset();
  upkeep.every = static_cast<int>(terms.every());
  upkeep.unit = terms.unit();
  upkeep.tally = terms.tally();
  upkeep.amount = {terms.amount()};
  upkeep.payers.assign(terms.payers().begin(), terms.payers().end());
  upkeep.to = terms.to();
  upkeep.per_head = terms.per_head();
}

void TakeSchedule(Upkeep& upkeep, const pb::UpkeepSchedule& schedule) {
  upkeep.since = {schedule.since()};
  upkeep.periods = static_cast<int>(schedule.periods());
  upkeep.next = Day{schedule.next()};
}

}  // namespace

constexpr CommandKind<pb::SetUpkeep> kSetUpkeepCommand{SetUpkeep, "upkeep"};
constexpr CommandKind<pb::SubjectOrder> kEndUpkeepCommand{EndUpkeep, "upkeep"};
constexpr CommandKind<pb::SubjectOrder> kCallUpkeepCommand{CallUpkeep, "due", Timing::kDue};
constexpr CommandKind<pb::Charge> kChargeCommand{ChargeOne, "upkeep"};

constexpr EventKind<pb::UpkeepTerms> kUpkeepSetEvent{TakeTerms, kNoDice};
constexpr EventKind<pb::UpkeepSchedule> kUpkeepScheduledEvent{kBy<TakeSchedule>, kNoDice};
constexpr EventKind<pb::Charge> kChargedEvent{kNoChange, kNoDice};

}  // namespace muster
