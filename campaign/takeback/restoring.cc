#include <fmt/core.h>

#include <algorithm>

#include "campaign/takeback/takeback.h"
#include "campaign/takeback/trial_balance.h"
#include "proto/entry.pb.h"
#include "proto/failure.h"
#include "rules/people/plans.h"
#include "rules/text.h"

namespace muster {
namespace {

// Checks that voided entries could all be live again, beside those that are live now.
class Revival {
 public:
  Revival(Books& books, std::vector<EntryNumber> entries)
      : books_(books),
        history_(books.history()),
        entries_(std::move(entries)),
        balance_(books),
        today_(books.today()) {
    for (const EntryNumber number : entries_) Read(history_.Read(number));
    for (const auto& [id, uses] : uses_) CheckSubject(id, uses);
  }

  TrialBalance& balance() { return balance_; }
  // The latest date that one of them advanced to, or else today.
  Day today() const { return today_; }

 private:
  bool Revives(EntryNumber number) const { return std::ranges::binary_search(entries_, number); }

  void Read(const pb::Entry& entry) {
    const pb::Body& body = entry.body();
    balance_.Add(entry);
    for (const Id id : SubjectsOf(body)) {
      if (Revives(id) || books_.Find(id) != nullptr) continue;
      InTheWay(history_.VoidedBy(id).value_or(id),
               fmt::format("voided {}", FirstName(history_.Read(id))));
    }
    for (const Id id : body.uses()) {
      if (id == kCampaign) continue;
      uses_[id].push_back(
          {.date = DateOf(entry), .entry = entry.number(), .changes = Changes(entry, id)});
    }
    for (const Id id : body.reads()) CheckWhatItRead(id, entry);
    for (const pb::Event& event : body.events()) {
      CheckArrangement(event.players());
      if (event.items().item_changed().is_new()) {
        CheckItem(event.items().item_changed().item(), entry.number());
      }
      if (event.has_today()) today_ = std::max(today_, Day{event.today().to()});
      const std::string& name =
          event.has_created() ? event.created().name() : event.renamed().name();
      const Subject* holder = name.empty() ? nullptr : books_.Named(name);
      if (holder != nullptr && holder->id != event.subject()) {
        InTheWay(holder->id, "has taken the name " + name);
      }
    }
    // A correction cannot come back beside the entry that it corrected.
    const EntryNumber before = entry.number() - 1;
    const std::optional<EntryNumber> cancelled =
        entry.step() > 0 ? history_.VoidedBy(before) : std::nullopt;
    if (cancelled && !Revives(before) && history_.Read(before).body().command().has_amend()) {
      Refuse(fmt::format("Entry {} is in the way: it brought back what entry {} corrected.",
                         *cancelled, entry.number()),
             {"Correct it again.", Try("amend")}, Code::kBuiltOn);
    }
  }

  void CheckArrangement(const pb::PlayersEvent& event) {
    const std::optional<Proposal> proposal = books_.ProposalIn(event.answered().proposal());
    if (proposal && proposal->answered_in) {
      InTheWay(*proposal->answered_in, "has answered that proposal");
    }
    if (!event.has_game_planned()) return;
    const std::optional<Plan> plan = PendingPlan(books_, event.game_planned().game());
    if (plan && plan->terms.plan() != event.game_planned().plan()) {
      InTheWay(plan->terms.plan(), "has planned another game of that name");
    }
  }

  // Two finds of one name become one kind of item, which can have only one secret.
  void CheckItem(const std::string& name, EntryNumber found_in) {
    const auto may_have_secret = [&](const Item& item) {
      if (item.sealed_in() > books_.progress().entries) return false;
      const pb::Entry next = history_.Read(item.sealed_in());
      return next.step() > 0 &&
             (next.has_sealed() || next.body().command().items().has_seal_item());
    };
    const std::optional<Item> other = books_.ItemNamed(name);
    if (other && other->found_in != found_in &&
        (may_have_secret(*other) || may_have_secret({.found_in = found_in}))) {
      InTheWay(other->found_in, "has taken the name " + other->name);
    }
  }

  // The last change that a read saw must stand. One that was entered later does not matter.
  void CheckWhatItRead(Id id, const pb::Entry& entry) {
    history_.Scan(UsesOf(id), DateOf(entry), [&](const Trace& change) {
      if (!change.changes || change.entry > entry.number() ||
          history_.VoidedBy(change.entry, entry.number())) {
        return true;
      }
      if (change.is_void && !Revives(change.entry)) {
        InTheWay(history_.VoidedBy(change.entry).value(),
                 fmt::format("has changed {} since", FirstName(history_.Read(id))));
      }
      return false;
    });
  }

  // `uses` are the subject's entries that would be revived, in order.
  void CheckSubject(Id id, const std::vector<Trace>& uses) {
    const auto change = std::ranges::find_if(uses, &Trace::changes);
    std::vector<EntryNumber> changes;  // Of the subject, void or not, back to one that stays live.
    history_.Scan(UsesOf(id), kLastDay, [&](const Trace& other) {
      if (other.changes) changes.push_back(other.entry);
      if (other.is_void) return true;
      const auto later = std::ranges::lower_bound(uses, other.entry, {}, &Trace::entry);
      const bool relied_on_it_unchanged = change != uses.end() && other.entry > change->entry;
      const bool turned_back_clock = (later != uses.begin() && (later - 1)->date > other.date) ||
                                     (later != uses.end() && later->date < other.date);
      if (relied_on_it_unchanged || turned_back_clock) {
        InTheWay(other.entry, fmt::format("has used {} since", FirstName(history_.Read(id))));
      }
      return !other.changes || other.entry > uses.front().entry;
    });
    std::ranges::sort(changes, std::greater());
    for (const Trace& use : uses) CheckPredecessor(id, use.entry, changes);
  }

  // The change before an entry must be the one that it saw. That one vouches for all before it.
  void CheckPredecessor(Id id, EntryNumber entry, const std::vector<EntryNumber>& changes) {
    for (auto change = std::ranges::upper_bound(changes, entry, std::greater());
         change != changes.end(); ++change) {
      const bool was_live = !history_.VoidedBy(*change, entry - 1);
      const std::optional<EntryNumber> voided_by = history_.VoidedBy(*change);
      const bool will_be_live = !voided_by || Revives(*change);
      if (was_live != will_be_live) {
        InTheWay(voided_by.value_or(*change),
                 fmt::format("has changed {} since", FirstName(history_.Read(id))));
      }
      if (was_live) return;
    }
  }

  [[noreturn]] static void InTheWay(EntryNumber entry, std::string_view deed) {
    Refuse(fmt::format("Entry {} is in the way: it {}.", entry, deed),
           {"Take that back first.", Try("undo", {{"entry", std::to_string(entry)}})},
           Code::kBuiltOn);
  }

  Books& books_;
  const History& history_;
  std::vector<EntryNumber> entries_;
  TrialBalance balance_;
  Day today_;
  std::map<Id, std::vector<Trace>> uses_;
};

// The entry that an amendment put in place of the one that it voided, if that still stands.
std::optional<pb::Entry> CorrectionOf(Books& books, EntryNumber amend) {
  const History& history = books.history();
  const std::optional<EntryNumber> by = history.VoidedBy(amend + 1);
  if (!by) return ReadEarlier(books, amend + 1);
  if (!history.Read(*by).body().command().has_amend()) return std::nullopt;
  Refuse(fmt::format("Entry {} is in the way: it corrected the correction.", *by),
         {"Take that back first.", Try("restore", {{"entry", std::to_string(*by)}})},
         Code::kBuiltOn);
}

}  // namespace

void DecideRestore(Books& books, const pb::Restore& restore, pb::Body& body) {
  if (!restore.reason().empty()) CheckNote(restore.reason());
  const pb::Entry takeback = ReadEarlier(books, restore.entry());
  const pb::Command& command = takeback.body().command();
  if (!IsRestorable(command)) {
    const std::optional<EntryNumber> by = books.history().VoidedBy(restore.entry());
    Refuse(fmt::format("Entry {} is not an undo, a rewind or a correction.", restore.entry()),
           by ? Remedy("To bring it back, cancel what voided it.",
                       Try("restore", {{"entry", std::to_string(*by)}}))
              : Remedy("Look at the list of those.", Try("log", {{"kind", "undo,rewind,amend"}})),
           Code::kRule, "entry");
  }
  ReadLive(books, restore.entry());

  const auto& events = takeback.body().events();
  Revival revival(books, FromEntryList(events[0].voided()));
  std::vector<EntryNumber> voided = {restore.entry()};
  if (const auto correction =
          command.has_amend() ? CorrectionOf(books, restore.entry()) : std::nullopt) {
    revival.balance().Remove(*correction);
    voided.push_back(correction->number());
  }
  revival.balance().CheckLimit();
  revival.balance().CheckSolvent(voided.back(), "Undo or amend a later payment first.");

  *body.add_events()->mutable_voided() = ToEntryList(voided);
  *body.add_events()->mutable_revived() = events[0].voided();
  // It may have moved today back from a date that no live advance had reached.
  const bool moved_today = events.size() > 1 && Day{events[1].today().to()} == books.today();
  EmitToday(books, moved_today ? Day{events[1].today().from()} : revival.today(), body);
}

}  // namespace muster
