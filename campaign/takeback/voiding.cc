#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "campaign/takeback/takeback.h"
#include "campaign/takeback/trial_balance.h"
#include "proto/entry.pb.h"
#include "proto/failure.h"
#include "rules/decide.h"
#include "rules/step.h"
#include "rules/text.h"

namespace muster {
namespace {

// A set of entries to void, grown to take in everything that was built on them.
class Cascade {
 public:
  explicit Cascade(Books& books) : books_(books), balance_(books), today_(books.today()) {}

  void Add(EntryNumber number) {
    if (entries_.insert(number).second) unread_.insert(number);
  }

  // Adds the live entries of a feed that are dated from `date` on and numbered after `after`, or
  // `only` those that have some mark.
  void AddFeed(const Feed& feed, Day date, EntryNumber after, bool Trace::* only = nullptr) {
    books_.history().Scan(feed, kLastDay, [&](const Trace& trace) {
      const bool wanted = trace.entry > after && !trace.is_void && (only == nullptr || trace.*only);
      if (wanted && trace.date >= date) Add(trace.entry);
      return trace.date >= date;
    });
  }

  // It gives up once it has more than `most`.
  void Complete(size_t most = SIZE_MAX) {
    while (true) {
      while (!unread_.empty()) {
        if (entries_.size() > most) return;
        Follow(books_.history().Read(unread_.extract(unread_.begin()).value()));
      }
      const std::optional<Overdraft> overdraft = balance_.FirstOverdraft();
      if (!overdraft) return;
      const auto payments = balance_.NewestPayments(
          *overdraft, [&](EntryNumber entry) { return entries_.contains(entry); });
      if (payments.empty()) {
        Damaged("A balance is below zero with no payment to explain it.", kRebuildAdvice);
      }
      for (const EntryNumber payment : payments) Add(payment);
    }
  }

  std::vector<EntryNumber> entries() const { return {entries_.begin(), entries_.end()}; }

  // Today, less the latest advances that are voided.
  Day today() const {
    Day day = today_;
    for (auto advance = advances_.find(day); advance != advances_.end();
         advance = advances_.find(day)) {
      day = advance->second;
    }
    return day;
  }

 private:
  void Follow(const pb::Entry& entry) {
    balance_.Remove(entry);
    // A true strength changes no subject, but what followed its reveal was built on it.
    if (const Id assault = entry.body().command().secret_enemies().assault(); assault != kWorld) {
      AddFeed(UsesOf(assault), DateOf(entry),
              books_.history().RevealOf(entry.number()).value_or(kLastEntry));
    }
    for (const pb::Event& event : entry.body().events()) {
      if (event.has_today()) advances_[{event.today().to()}] = {event.today().from()};
    }
    for (const Id id : entry.body().uses()) {
      // A house rule acts on later entries, but they do not fall with it.
      if (id == kCampaign || !Changes(entry, id)) continue;
      const auto [followed, is_new] = followed_.try_emplace(id, entry.number());
      if (!is_new && followed->second <= entry.number()) continue;
      followed->second = entry.number();
      AddFeed(UsesOf(id), DateOf(entry), entry.number());
      AddFeed(MentionsOf(id), DateOf(entry), entry.number(),
              id == entry.number() ? nullptr : &Trace::reads);
    }
  }

  Books& books_;
  TrialBalance balance_;
  Day today_;
  std::set<EntryNumber> entries_;
  std::set<EntryNumber> unread_;
  std::map<Id, EntryNumber> followed_;  // From which entry on each subject's later uses are in.
  std::map<Day, Day> advances_;         // To, from.
};

void EmitVoid(Books& books, std::span<const EntryNumber> entries, Day today, pb::Body& body) {
  *body.add_events()->mutable_voided() = ToEntryList(entries);
  EmitToday(books, today, body);
}

bool IsVoidable(const pb::Entry& entry) {
  return entry.has_date() || TraitsOf(entry.body().command()).timing == Timing::kUndoable;
}

}  // namespace

std::vector<EntryNumber> LatestRequest(Books& books, EntryNumber last) {
  const History& history = books.history();
  for (; last > kCampaign; --last) {
    if (history.VoidedBy(last)) continue;
    const pb::Entry entry = history.Read(last);
    if (entry.body().command().has_rewind()) return {last};
    if (!IsVoidable(entry)) continue;
    std::vector<EntryNumber> entries;
    for (EntryNumber number = last - entry.step(); number <= last; ++number) {
      const pb::Entry part = history.Read(number);
      if (history.VoidedBy(number)) continue;
      if (part.body().command().has_amend()) return {number};
      if (IsVoidable(part)) entries.push_back(number);
    }
    return entries;
  }
  return {};
}

bool IsRestorable(const pb::Command& command) {
  return command.has_undo() || command.has_rewind() || command.has_amend();
}

void EmitToday(Books& books, Day today, pb::Body& body) {
  if (today == books.today()) return;
  pb::TodayMoved& moved = *body.add_events()->mutable_today();
  moved.set_from(books.today().number);
  moved.set_to(today.number);
}

EntryNumber LatestInPlay(Books& books) {
  EntryNumber number = books.progress().entries;
  while (number > kCampaign &&
         (books.history().VoidedBy(number) || !books.history().Read(number).has_date())) {
    --number;
  }
  return number;
}

pb::Entry ReadEarlier(Books& books, EntryNumber number) {
  return books.history().Read(InRange(number, 1, books.progress().entries, "An entry's number"));
}

pb::Entry ReadLive(Books& books, EntryNumber number) {
  pb::Entry entry = ReadEarlier(books, number);
  if (const std::optional<EntryNumber> by = books.history().VoidedBy(number)) {
    Refuse(fmt::format("Entry {} was already taken back, by entry {}.", number, *by),
           {"Its audit tells of that.", Try("audit", {{"entry", std::to_string(*by)}})},
           Code::kRule, "entry");
  }
  return entry;
}

pb::Command UndoCommand(Books& books, const std::vector<EntryNumber>& entries, bool cascade,
                        const std::string& reason) {
  pb::Command command;
  if (entries.size() == 1 && IsRestorable(ReadEarlier(books, entries.front()).body().command())) {
    command.mutable_restore()->set_entry(entries.front());
    command.mutable_restore()->set_reason(reason);
  } else {
    command.mutable_undo()->mutable_entries()->Add(entries.begin(), entries.end());
    command.mutable_undo()->set_cascade(cascade);
    command.mutable_undo()->set_reason(reason);
  }
  return command;
}

void DecideUndo(Books& books, const pb::Undo& undo, pb::Body& body) {
  if (!undo.reason().empty()) CheckNote(undo.reason());
  Cascade cascade(books);
  for (const EntryNumber number : undo.entries()) {
    if (!IsVoidable(ReadLive(books, number))) {
      Refuse(fmt::format("Entry {} cannot be undone: it is part of the log's own record.", number),
             "Undo the play itself, or rewind.");
    }
    if (const auto proposal = books.ProposalIn(number); proposal && proposal->answered_in) {
      Refuse(fmt::format("That proposal was answered, in entry {}.", *proposal->answered_in),
             "A referee can undo what came of it.", Code::kBuiltOn, "entry");
    }
    cascade.Add(number);
  }
  // One that will be refused need not keep other writers waiting.
  constexpr int kMostCounted = 200;
  cascade.Complete(undo.cascade() ? SIZE_MAX : undo.entries_size() + kMostCounted);
  const std::vector<EntryNumber> entries = cascade.entries();
  std::vector<EntryNumber> built_on;
  std::ranges::set_difference(entries, undo.entries(), std::back_inserter(built_on));
  if (!built_on.empty() && !undo.cascade()) {
    Refuse(fmt::format("{}{} built on that: {}.",
                       std::ssize(built_on) > kMostCounted ? "At least " : "",
                       Count(std::ssize(built_on), "other entry was", "other entries were"),
                       Shorten(Ranges(built_on), 200)),
           {"Those would have to be taken back with it, so look at them first. A wrong award, "
            "payment, sale or close can be corrected instead.",
            NextRequest{.values = {{"cascade", ""}, {"dry-run", ""}}}},
           Code::kBuiltOn, "entry");
  }
  EmitVoid(books, entries, cascade.today(), body);
}

void DecideRewind(Books& books, RulesVersion version, const pb::Rewind& rewind, pb::Body& body) {
  CheckNote(rewind.reason());
  const Day date{rewind.date()};
  const Day after = {books.calendar().AddDays(date, 0).number + 1};
  Cascade cascade(books);
  Day today = books.today();
  if (rewind.only() == kWorld) {
    // Whatever was built on these is dated after them, and so is among them.
    cascade.AddFeed(MentionsOf(kWorld), after, 0);
    today = std::min(today, date);
  } else {
    for (const Id id : WithMembers(books, rewind.only())) {
      cascade.AddFeed(UsesOf(id), after, 0, version.has_own_clocks() ? &Trace::changes : nullptr);
      if (!version.has_own_clocks() || books.Get(id).If<Character>() == nullptr ||
          books.Get(id).born > date) {
        continue;
      }
      // An army that they took later falls with the taking of it.
      const Id army = books.At(id, date).As<Character>().army;
      if (army != kWorld) cascade.AddFeed(UsesOf(army), after, 0, &Trace::changes);
    }
    cascade.Complete();
  }
  const std::vector<EntryNumber> entries = cascade.entries();
  if (entries.empty() && today == books.today()) {
    Refuse(fmt::format("There is nothing to rewind after {}.", books.calendar().Format(date)),
           "A rewind keeps the date that it names. Give the day before what should go.");
  }
  EmitVoid(books, entries, today, body);
}

void DecideAmend(Books& books, const pb::Amend& amend, pb::Body& body) {
  CheckNote(amend.reason());
  const pb::Entry entry = ReadLive(books, amend.entry());
  const pb::Command& command = entry.body().command();
  if (!command.has_award() && !command.has_pay() && !command.has_note() &&
      !command.items().has_sell_item()) {
    Refuse(fmt::format("Only a payment, an award, a sale, a public note or a game's close can be "
                       "corrected, and entry {} is none.",
                       amend.entry()),
           "Make up a difference with a back-dated award, set a number right with a ruling, or "
           "undo it.",
           Code::kRule, "entry");
  }
  pb::Entry corrected;
  corrected.set_date(amend.date());
  for (const pb::Transfer& transfer : amend.transfers()) {
    *corrected.mutable_body()->add_events()->mutable_transfer() = transfer;
  }
  TrialBalance balance(books);
  balance.Remove(entry);
  balance.Add(corrected);
  balance.CheckSolvent(amend.entry(), "Amend or undo that payment first, or give another amount.");
  EmitVoid(books, std::array{amend.entry()}, books.today(), body);
}

}  // namespace muster
