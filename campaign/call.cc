#include "campaign/call.h"

#include <fmt/core.h>

#include <algorithm>

#include "campaign/campaign.h"
#include "projections/indexes/strength_changes.h"
#include "projections/story/teller.h"
#include "projections/views/audit.h"
#include "rules/books/bookkeeping.h"
#include "rules/decide.h"
#include "rules/text.h"

namespace muster {

Books& Call::books() { return campaign_->books(); }

View& Call::view() {
  books().Flush();
  if (view_) return *view_;
  const bool referee = caller_.role == Role::kReferee && !request().players_view();
  Moment moment;
  if (Has("--as-of")) {
    View present(books(), {}, referee);
    moment.as_of = ParseEntryNumber(present, Text("--as-of"));
  }
  if (Has("--at")) {
    moment.at = ParseDate(Text("--at"), books().reckoning(), books().TodayAsOf(moment.as_of));
  }
  return view_.emplace(books(), moment, referee);
}

std::vector<StrengthChange> Call::StrengthChanges(Id assault) {
  books().Flush();
  return StrengthChangesIn(books().history(), assault, {}, caller_.role == Role::kReferee);
}

void Call::CheckMayShowTruth() {
  if (!Has("--true") || view().sees_sealed()) return;
  Refuse(caller_.role == Role::kReferee ? "Markdown is for chat, so it never shows a true strength."
                                        : "Only a referee can see a true strength.",
         "Leave out --true.");
}

Day Call::DateFrom(std::string_view text) {
  return ParseDate(text, books().reckoning(), books().today());
}

Amount Call::AmountFrom(std::string_view text, std::string_view tally) {
  return tally == kMoney ? ParseAmount(text, books().rules().coins) : ParseAmount(text);
}

EntryNumber Call::Entry(std::string_view name) { return ParseEntryNumber(view(), Text(name)); }

uint32_t Call::SoldierNumber(std::string_view name) const {
  return InRange(Int(name), 1, kFirstHireling - 1, "A soldier's number");
}

std::vector<Id> Call::AllNamed(std::string_view name) {
  std::vector<Id> ids;
  for (const std::string& value : All(name)) {
    const bool whole = view().FindNamed(value) != nullptr || Split(value, ",").empty();
    for (const std::string& one : whole ? std::vector{value} : Split(value, ",")) {
      const Id id = view().Named(one).id;
      if (std::ranges::count(ids, id) == 0) ids.push_back(id);
    }
  }
  return ids;
}

std::vector<Id> Call::Characters(std::string_view name) {
  std::vector<Id> characters;
  for (const Id id : AllNamed(name)) {
    const auto* party = view().Get(id).If<Party>();
    for (const Id member : party != nullptr ? party->members : std::vector{id}) {
      const bool active =
          view().Get(member).As<Character>().standing == pb::CharacterChange::ACTIVE;
      if ((active || party == nullptr) && std::ranges::count(characters, member) == 0) {
        characters.push_back(member);
      }
    }
  }
  return characters;
}

Id Call::OnlyOpen(std::string_view name, Kind kind, std::string_view opener) {
  const std::vector<Id> open = view().All(kind);
  if (open.size() == 1) return open.front();
  const std::string noun = Fold(name.substr(name.find_first_not_of('-')));
  if (open.empty()) {
    Refuse(fmt::format("No {} is under way.", noun),
           fmt::format("Begin one with `muster {}`.", opener));
  }
  std::vector<std::string> names;
  names.reserve(open.size());
  for (const Id id : open) names.push_back(view().NameOf(id));
  Refuse(fmt::format("More than one {} is under way: {}.", noun, Some(names)),
         fmt::format("Name the one that you mean: `muster {} {}{} ...`.", request().command(),
                     name.starts_with('-') ? fmt::format("{} ", name) : "", Quoted(names.back())));
}

Day Call::DateForAll(const std::vector<Id>& subjects) {
  if (Has("--on")) return Date("--on");
  View present(books(), {}, /*sees_sealed=*/false);
  Day date = books().today();
  for (const Id id : subjects) {
    if (id != kWorld) date = std::max(date, present.ClockOf(books().Get(id)));
  }
  return date;
}

Day Call::EndFor(Day start, int days) {
  return Has("--on") ? Date("--on") : books().calendar().AddDays(start, days);
}

const pb::Entry& Call::Write(pb::Command command, Id first_subject) {
  const std::optional<Day> date =
      IsDated(command) ? std::optional(DateFor(first_subject)) : std::nullopt;
  return Write({.command = std::move(command), .date = date, .secrecy = secrecy()});
}

Secrecy Call::secrecy() const {
  if (!Has("--secret")) return Secrecy::kPublic;
  if (caller_.role != Role::kReferee) {
    Refuse("Only a referee can seal an entry.", "Leave out --secret.");
  }
  return Secrecy::kSealed;
}

void Call::WriteMonths(Day until, Id army) {
  writer_->WriteMonths(army == kWorld ? view().All(pb::Created::ARMY) : std::vector{army}, until);
}

void Call::WriteMonthsBefore(const Draft& draft) {
  for (const pb::Transfer& transfer : TransfersOf(draft.command).transfers()) {
    const Subject* payer = books().Find(transfer.amount() < 0 ? transfer.to() : transfer.from());
    const auto* general = payer == nullptr ? nullptr : payer->If<Character>();
    if (general != nullptr && general->army != kWorld) {
      WriteMonths(draft.date.value_or(kFirstDay), general->army);
    }
  }
}

}  // namespace muster
