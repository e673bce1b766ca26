#include "rules/step.h"

#include <fmt/core.h>

#include "proto/books.pb.h"
#include "rules/text.h"

namespace muster {

Day Step::Takes(int days) {
  takes_ = days;
  if (!version().has_own_clocks()) begins_ = world_.calendar().AddDays(date(), -days);
  return world_.calendar().AddDays(begins_, days);
}

void Step::NotBefore(Day day, const Subject& subject) {
  if (day <= (ahead_ == nullptr ? begins_ : ahead_until_)) return;
  ahead_ = &subject;
  ahead_until_ = day;
}

const Subject& Step::Change(Id id) {
  const Subject& subject = Latest(id);
  if (!changes_.insert(id).second) return subject;
  NotBefore(subject.FreeFrom(), subject);
  NoteWhatIsDue(subject);
  if (!version().has_own_clocks() && subject.Partner() != kWorld) Change(subject.Partner());
  return subject;
}

const Subject& Step::Read(Id id) {
  if (!version().has_own_clocks() || changes_.contains(id)) return Change(id);
  reads_.insert(id);
  return Glimpse(id);
}

const Subject& Step::Glimpse(Id id) {
  const Subject& latest = Mention(id);
  if (!latest.HasGoneOnSince(date())) return latest;
  if (!as_they_stood_.contains(id)) as_they_stood_[id] = world_.At(id, date());
  return as_they_stood_[id];
}

const Subject& Step::Mention(Id id) {
  const Subject& subject = Latest(id);
  mentions_.insert(id);
  NotBefore(subject.born, subject);
  return subject;
}

void Step::NoteWhatIsDue(const Subject& subject) {
  const std::optional<Due> due = subject.NextDue();
  if (!fell_due_ && due && due->date <= begins_) due_first_.insert(subject.id);
}

void Step::CheckOpen(Id id) {
  const Subject& subject = world_.Get(id);
  if (!subject.ended) return;
  Refuse(fmt::format("{} ended on {}.", subject.name, DateText(*subject.ended)),
         {"Begin another, or take back its end.",
          Try("undo", {{"entry", std::to_string(subject.clock_entry)}})});
}

void Step::CheckNameIsFree(const std::string& name, Id except) {
  CheckName(name);
  const Subject* holder = world_.Named(name);
  if (holder == nullptr || holder->id == except) return;
  Refuse(fmt::format("The name {} is taken: entry {} gave it to {}.", name, holder->id,
                     holder->Noun()),
         fmt::format("Choose another, such as {}.", Quoted(name + " II")), Code::kNameTaken,
         except == kWorld ? "name" : "new");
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
  if (subject != kWorld && subject != kCampaign && subject != entry()) Change(subject);
  pb::Event& event = *body_.add_events();
  event.set_subject(subject);
  return event;
}

pb::Command& Step::Then(Id subject) {
  sequels_.push_back({.date = std::max(date(), Latest(subject).FreeFrom())});
  return sequels_.back().command;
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
  if (account.holder != entry()) {
    const Id partner = Mention(account.holder).Partner();
    if (!version().has_own_clocks() && partner != kWorld) NoteWhatIsDue(Latest(partner));
  }
  const Outlook outlook = OutlookOf(account);
  if (outlook.lowest >= amount) return;
  if (account.holder == entry()) Refuse("Nobody can start below zero.", "Give 0 or more.");
  RefuseAsShort(account, amount, outlook);
}

void Step::RefuseAsShort(const Account& account, Amount amount, const Outlook& outlook) {
  const std::optional<Item> item =
      IsItemTally(account.tally) ? world_.ItemNamed(ItemOf(account.tally)) : std::nullopt;
  const auto shown = [&](Amount value) {
    return item ? FormatItems(value, item->name) : FormatTally(value, account.tally, rules().coins);
  };
  const Subject& holder = Latest(account.holder);
  const std::string cause =
      outlook.balance < amount
          ? fmt::format("That takes {}, and {} has {} on {}.", shown(amount), holder.name,
                        shown(outlook.balance), DateText(date()))
          : fmt::format("That takes {}, but later payments leave {} with only {} on {}.",
                        shown(amount), holder.name, shown(outlook.lowest),
                        DateText(outlook.lowest_on));

  const std::string lacking = PlainAmount(amount - outlook.lowest);
  NextRequest award = Try("award", {{"name", holder.name}, {account.tally, lacking}});
  if (account.tally != kMoney && account.tally != kXp) {
    award.values.back() = {"tally", account.tally + "=" + lacking};
  }
  if (item) {
    award = Try("item add", {{"item", item->name}, {"to", holder.name}, {"count", lacking}});
  }
  if (date() != today()) award.values.emplace_back("on", DateText(date()));
  const char* later = outlook.in_the_end >= amount ? ", date it after more has come in," : "";
  const Remedy remedy(fmt::format("{}{} or, if the books are behind, add the rest.",
                                  item ? "Take fewer" : "Spend less", later),
                      award);

  // A payer who is further on may have come back with enough.
  if (holder.clock > date() &&
      world_.OutlookOf(account, holder.clock).lowest + moved_[account] >= amount) {
    throw TooEarly({Code::kShort, cause, remedy}, holder.clock, holder.id);
  }
  Refuse(cause, remedy, Code::kShort);
}

pb::Transfer* Step::Move(const std::string& tally, Id from, Id to, Amount amount) {
  if (amount < Amount{}) return Move(tally, to, from, -amount);
  if (amount == Amount{}) return nullptr;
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
  return &transfer;
}

Dice& Step::dice() {
  CheckClocks();
  return dice_;
}

void Step::CheckClocks() {
  if (ahead_ != nullptr) {
    const bool unborn = ahead_until_ == ahead_->born;
    const char* state = ahead_until_ == ahead_->clock ? "is already at" : "is not free until";
    const std::string cause =
        fmt::format("This is on {}, but {} {} {} (entry {}).", DateText(begins_), ahead_->name,
                    unborn ? "does not exist until" : state, DateText(ahead_until_),
                    unborn ? ahead_->id : ahead_->clock_entry);
    const Remedy remedy("Give it a later date, or take back that entry first.",
                        AgainWith("on", DateText(world_.calendar().AddDays(ahead_until_, takes_))));
    throw TooEarly({Code::kTooEarly, cause, remedy, "on"}, ahead_until_, ahead_->id);
  }
  if (due_first_.empty()) return;
  FallsDueFirst due;
  due.by = begins_;
  due.subjects.assign(due_first_.begin(), due_first_.end());
  throw std::move(due);
}

std::vector<Sequel> Step::Finish() {
  CheckClocks();
  for (const pb::Event& event : body_.events()) {
    if (event.subject() != kWorld) changes_.insert(event.subject());
  }
  body_.mutable_uses()->Add(changes_.begin(), changes_.end());
  for (const Id id : mentions_) {
    if (changes_.contains(id)) continue;
    body_.add_mentions(id);
    if (reads_.contains(id)) body_.add_reads(id);
  }
  return std::move(sequels_);
}

}  // namespace muster
