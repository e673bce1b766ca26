#include "rules/step.h"

#include <fmt/core.h>

#include "proto/failure.h"
#include "rules/text.h"

namespace muster {

const Subject& Step::Touch(Id id, Ids& touched, Day Subject::* earliest) {
  const Subject& subject = world_.Get(id);
  touched.insert(id);
  if (subject.*earliest > (ahead_ == nullptr ? begins_ : ahead_until_)) {
    ahead_ = &subject;
    ahead_until_ = subject.*earliest;
  }
  return subject;
}

const Subject& Step::Use(Id id) {
  if (uses_.contains(id)) return world_.Get(id);
  const Subject& subject = Touch(id, uses_, &Subject::clock);
  if (const auto* army = subject.If<Army>(); army != nullptr && !subject.ended) Use(army->general);
  if (const auto* general = subject.If<Character>();
      general != nullptr && general->army != kWorld) {
    Use(general->army);
  }
  NoteTraining(subject);
  return subject;
}

const Subject& Step::Mention(Id id) { return Touch(id, mentions_, &Subject::born); }

void Step::NoteTraining(const Subject& subject) {
  const auto* general = subject.If<Character>();
  if (general == nullptr || general->army == kWorld || body_.command().has_training_month()) return;
  const Course* course = world_.Get(general->army).As<Army>().NextDue();
  if (course != nullptr && course->due <= begins_) training_due_.insert(general->army);
}

void Step::CheckOpen(Id id) {
  const Subject& subject = world_.Get(id);
  if (!subject.ended) return;
  Refuse(fmt::format("{} ended on {}.", subject.name, DateText(*subject.ended)),
         "Begin another, or take back its end with `muster undo`.");
}

void Step::CheckNameIsFree(const std::string& name, Id except) {
  CheckName(name);
  const Subject* holder = world_.Named(name);
  if (holder == nullptr || holder->id == except) return;
  Refuse(fmt::format("The name {} is taken: entry {} gave it to {}.", name, holder->id,
                     holder->Noun()),
         fmt::format("Choose another, such as {}.", Quoted(name + " II")));
}

Id Step::Create(Kind kind, const std::string& name) {
  if (kind == pb::Created::CAMPAIGN) {
    CheckName(name);
  } else {
    CheckNameIsFree(name);
  }
  pb::Created& created = *Emit(entry()).mutable_created();
  created.set_kind(kind);
  created.set_name(name);
  return entry();
}

pb::Event& Step::Emit(Id subject) {
  if (subject != kWorld && subject != kCampaign && subject != entry()) Use(subject);
  pb::Event& event = *body_.add_events();
  event.set_subject(subject);
  return event;
}

Outlook Step::OutlookOf(const Account& account) {
  Outlook outlook = world_.OutlookOf(account, date());
  const Amount moved = moved_[account];
  for (Amount* amount :
       {&outlook.balance, &outlook.lowest, &outlook.highest, &outlook.in_the_end}) {
    *amount += moved;
  }
  return outlook;
}

void Step::CheckCanPay(const Account& account, Amount amount) {
  if (account.holder != entry()) NoteTraining(Mention(account.holder));
  const Outlook outlook = OutlookOf(account);
  if (outlook.lowest >= amount) return;
  if (account.holder == entry()) Refuse("Nobody can start below zero.", "Give 0 or more.");
  const auto shown = [&](Amount value) { return FormatTally(value, account.tally, rules().coins); };
  const std::string& name = NameOf(account.holder);
  const std::string option = account.tally == kMoney || account.tally == kXp
                                 ? fmt::format("--{} ", account.tally)
                                 : fmt::format("--tally {}=", Quoted(account.tally));
  Refuse(outlook.balance < amount
             ? fmt::format("That takes {}, and {} has {} on {}.", shown(amount), name,
                           shown(outlook.balance), DateText(date()))
             : fmt::format("That takes {}, but later payments leave {} with only {} on {}.",
                           shown(amount), name, shown(outlook.lowest), DateText(outlook.lowest_on)),
         fmt::format(
             "Spend less{} or, if the books are behind, add the rest: `muster award {} {}{}{}`.",
             outlook.in_the_end >= amount ? ", date it with --on after more has come in," : "",
             Quoted(name), option, PlainAmount(amount - outlook.lowest),
             date() == today() ? "" : " --on " + Quoted(DateText(date()))));
}

void Step::Move(const std::string& tally, Id from, Id to, Amount amount) {
  if (amount < Amount{}) return Move(tally, to, from, -amount);
  if (amount == Amount{}) return;
  if (from != kWorld) {
    CheckCanPay({from, tally}, amount);
    moved_[{from, tally}] += -amount;
  }
  if (to != kWorld) {
    if (to != entry()) Mention(to);
    CheckBalanceLimit(OutlookOf({to, tally}).highest + amount);
    moved_[{to, tally}] += amount;
  }
  pb::Transfer& transfer = *Emit(kWorld).mutable_transfer();
  transfer.set_tally(tally);
  transfer.set_from(from);
  transfer.set_to(to);
  transfer.set_amount(amount.hundredths);
}

Dice& Step::dice() {
  CheckClocks();
  return dice_;
}

void Step::CheckClocks() {
  if (ahead_ != nullptr) {
    const std::string until = DateText(ahead_until_);
    const std::string works =
        DateText(world_.calendar().AddDays(ahead_until_, date().number - begins_.number));
    Refuse(ahead_until_ == ahead_->born
               ? fmt::format("This is on {}, but {} does not exist until {} (entry {}).",
                             DateText(begins_), ahead_->name, until, ahead_->id)
               : fmt::format("This is on {}, but {} is already at {} (entry {}).",
                             DateText(begins_), ahead_->name, until, ahead_->clock_entry),
           fmt::format("Add `--on {}`, or take back that entry first.", Quoted(works)));
  }
  if (training_due_.empty()) return;
  TrainingDue due;
  due.by = begins_;
  due.armies.assign(training_due_.begin(), training_due_.end());
  throw std::move(due);
}

void Step::Finish() {
  CheckClocks();
  for (const pb::Event& event : body_.events()) {
    if (event.subject() != kWorld) uses_.insert(event.subject());
  }
  body_.mutable_uses()->Add(uses_.begin(), uses_.end());
  for (const Id id : mentions_) {
    if (!uses_.contains(id)) body_.add_mentions(id);
  }
}

}  // namespace muster
