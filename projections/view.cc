#include "projections/view.h"

#include <fmt/core.h>

#include <algorithm>

#include "projections/indexes/strength_changes.h"
#include "projections/story/links.h"
#include "projections/story/story.h"
#include "proto/failure.h"
#include "rules/armies/orders.h"
#include "rules/text.h"

namespace muster {

Day View::today() {
  if (moment_.is_present()) return books_.today();
  return moment_.at != kLastDay ? moment_.at : books_.TodayAsOf(moment_.as_of);
}

const Lexicon& View::lexicon() {
  if (!lexicon_) {
    lexicon_.emplace(books_.calendar(), rules().coins, [this](Id id) { return NameOf(id); });
  }
  return *lexicon_;
}

Cell View::Summary(const pb::Entry& entry) {
  Story story(entry, lexicon());
  return for_screen_
             ? Cell::Prose(WithNamesLinked(std::move(story).SummaryParts(), entry, lexicon()))
             : story.Summary();
}

const Subject* View::Find(Id id) {
  if (moment_.is_present()) return books_.Find(id);
  auto found = past_.find(id);
  if (found == past_.end()) found = past_.emplace(id, books_.subjects().Load(id, moment_)).first;
  const std::optional<Subject>& subject = found->second;
  return subject ? &*subject : nullptr;
}

const Subject& View::Get(Id id) {
  const Subject* subject = Find(id);
  if (subject == nullptr) Damaged("The books name a subject that they lack.", kRebuildAdvice);
  return *subject;
}

const Subject* View::FindNamed(std::string_view name) {
  const Subject* then = books_.directory().Named(name, [&](Id id) { return Find(id); });
  if (then != nullptr) return then;
  // A name that it takes only later finds it in the past too.
  const Subject* now = books_.Named(name);
  return now == nullptr ? nullptr : Find(now->id);
}

const Subject& View::Named(std::string_view name) {
  const Subject* subject = FindNamed(name);
  if (subject == nullptr) RefuseName(name);
  return *subject;
}

void View::RefuseName(std::string_view name) {
  if (const Subject* now = books_.Named(name)) {
    Refuse(fmt::format("{} did not exist yet: it came with entry {}, on {}.", now->name, now->id,
                       books_.calendar().Format(now->born)),
           "Ask about a later moment.", Code::kUnknown);
  }
  for (const Id id : books_.directory().EverNamed(name)) {
    const std::optional<EntryNumber> by = history().VoidedBy(id);
    if (!by) continue;
    Refuse(fmt::format("{} is no longer in the campaign: entry {} voided it.", NameOf(id), *by),
           {fmt::format("Look at the books as of entry {}, or bring it back.", *by - 1),
            Try("restore", {{"entry", std::to_string(*by)}})},
           Code::kUnknown);
  }
  if (const std::optional<Item> item = books_.ItemNamed(name)) {
    Refuse(fmt::format("{} is an item, and this is not for items.", item->name),
           {"An item keeps the name that it was found under, and has commands of its own.",
            Try("item show", {{"item", item->name}})},
           Code::kUnknown);
  }
  std::vector<std::string> close;
  for (const Id id : books_.directory().Current()) close.push_back(NameOf(id));
  Refuse(fmt::format("Nobody and nothing is called \"{}\".", Shorten(name)),
         {Suggestion(name, close) + "Look at the list of names.", Try("names")}, Code::kUnknown);
}

void View::ForgetStaleNames() {
  constexpr size_t kMostNamesKept = 10'000;
  const EntryNumber entries = books_.progress().entries;
  if (std::exchange(names_as_of_, entries) != entries || names_.size() > kMostNamesKept) {
    names_.clear();
    players_.clear();
  }
}

std::string View::NameOf(Id id) {
  ForgetStaleNames();
  const auto found = names_.find(id);
  return found != names_.end() ? found->second : names_[id] = LookUpName(id);
}

std::string View::LookUpName(Id id) {
  if (std::optional<std::string> name = books_.directory().OnlyName(id)) return *std::move(name);
  if (const Subject* subject = Find(id)) return subject->name;
  return id == kWorld ? "the world" : FirstName(history().Read(id));
}

Cell View::PlayerCell(const std::string& name) {
  if (name.empty()) return "";
  ForgetStaleNames();
  const auto [found, is_new] = players_.try_emplace(name);
  if (is_new) found->second = books_.PlayerNamed(name);
  return Cell::Player(found->second.id, found->second.name);
}

std::vector<Id> View::All(Kind kind, bool with_ended) {
  if (moment_.as_of == kLastEntry) return books_.directory().Listed(kind, moment_.at, with_ended);
  // The directory forgets what was voided since. The names do not.
  std::vector<Id> ids;
  for (const Id id : books_.directory().EverOf(kind)) {
    if (id > moment_.as_of) break;
    const std::optional<Subject> subject = books_.subjects().Load(id, moment_);
    if (subject && (with_ended || !subject->ended)) ids.push_back(id);
  }
  return ids;
}

const Subject& View::On(Id id, Day date) {
  const Subject& latest = Get(id);
  if (!latest.HasGoneOnSince(date)) return latest;
  return as_they_stood_[{id, date}] =
             books_.subjects().Load(id, {.at = date, .as_of = moment_.as_of}).value();
}

const Character& View::GeneralOf(const Subject& army) {
  return On(army.As<Army>().general, std::max(today(), army.clock)).As<Character>();
}

Leadership View::LeadershipOf(const Subject& army) {
  return muster::LeadershipOf(army.As<Army>(), GeneralOf(army));
}

Day View::ClockOf(const Subject& subject) {
  std::span<const Id> members;
  if (const auto* party = subject.If<Party>()) members = party->members;
  if (const auto* session = subject.If<Session>(); session != nullptr && !subject.ended) {
    members = session->members;
  }
  Day clock = subject.clock;
  for (const Id member : members) clock = std::max(clock, Get(member).clock);
  return clock;
}

std::vector<StrengthChange> View::StrengthChanges(Id assault) {
  return StrengthChangesIn(history(), assault, moment_, sees_sealed_);
}

Amount View::Balance(const Account& account) {
  if (moment_.as_of == kLastEntry) return books_.tallies().Balance(account, moment_.at);
  return BalancesOf(account.holder)[account.tally];
}

Balances View::BalancesOf(Id holder, WhichTallies which) {
  if (moment_.as_of == kLastEntry) return books_.tallies().BalancesOf(holder, moment_.at, which);
  const auto [found, is_new] = replayed_.try_emplace(holder);
  Balances& balances = found->second;
  if (!is_new) return balances;
  for (const auto& [account, postings] : ReplayPostings(holder)) {
    for (const auto& [date, amount] : postings) balances[account.tally] += amount;
  }
  return balances;
}

std::vector<Closing> View::ClosingsOf(const Account& account) {
  std::vector<Closing> closings;
  if (moment_.as_of == kLastEntry) {
    books_.tallies().Scan(account, moment_.at, [&](Day date, Amount balance) {
      closings.push_back({.date = date, .balance = balance});
      return true;
    });
    std::ranges::reverse(closings);
    return closings;
  }
  std::map<Account, Postings> postings = ReplayPostings(account.holder);
  Amount balance;
  for (const auto& [date, amount] : postings[account]) {
    closings.push_back({.date = date, .balance = balance += amount});
  }
  return closings;
}

std::map<Account, Postings> View::ReplayPostings(Id holder) const {
  std::map<Account, Postings> postings;
  for (const Feed& feed : {UsesOf(holder), MentionsOf(holder)}) {
    for (const EntryNumber number : history().Live(feed, moment_)) {
      AddPostings(history().Read(number, moment_.as_of), 1, postings);
    }
  }
  std::erase_if(postings, [&](const auto& one) { return one.first.holder != holder; });
  return postings;
}

pb::Entry View::Read(EntryNumber number) const {
  pb::Entry entry = history().Read(number, moment_.as_of);
  if (sees_sealed_) history().Peek(entry);
  return entry;
}

bool View::IsSealed(const pb::Entry& entry) const {
  if (!entry.has_body()) return true;
  return entry.body().has_draw() && history().Read(entry.number(), moment_.as_of).has_sealed();
}

}  // namespace muster
