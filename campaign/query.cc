#include "campaign/query.h"

#include <fmt/format.h>

#include "campaign/campaign.h"
#include "projections/story/teller.h"
#include "projections/views/audit.h"
#include "rules/text.h"

namespace muster {

Books& Query::books() { return campaign_->books(); }

std::string Query::Author() {
  if (!caller_.local()) {
    return caller_.role == Role::kPlayer ? PlayerNamed(caller_.guest).name : caller_.guest;
  }
  std::string author =
      Typed(shared::kBy, request().author().empty() ? "referee" : request().author());
  CheckName(author);
  return author;
}

View& Query::view() {
  books().Flush();
  if (view_) return *view_;

  const bool referee = caller_.role == Role::kReferee && !request().players_view();
  Moment moment;
  if (Has(shared::kAsOf)) {
    View present(books(), {}, referee);
    moment.as_of = ParseEntryNumber(present, Typed(shared::kAsOf));
  }
  if (Has(shared::kAt)) moment.at = *Maybe(shared::kAt, books().TodayAsOf(moment.as_of));
  view_.emplace(books(), moment, referee);
  if (request().for_screen()) view_->set_for_screen();
  return *view_;
}

View Query::ViewAt(const Moment& moment) {
  books().Flush();
  return {books(), moment, /*sees_sealed=*/false};
}

void Query::CheckMayShowTruth() {
  if (!Has(shared::kTrue) || view().sees_sealed()) return;
  Refuse("Markdown is for chat, so it never shows a true strength or a secret.",
         "Leave out --true.", Code::kNotAllowed, "true");
}

Day Query::today() { return books().today(); }
Reckoning Query::reckoning() { return books().reckoning(); }
Player Query::PlayerNamed(std::string_view name) { return books().PlayerNamed(name); }

Amount Query::AmountFrom(std::string_view text, std::string_view tally) {
  return tally == kMoney ? ParseAmount(text, books().rules().coins) : ParseAmount(text);
}

std::vector<Id> Query::AllNamed(const Param& param) try {
  std::vector<Id> ids;
  for (const Argument& argument : request().arguments()) {
    if (argument.name() != param.name) continue;
    for (const Id id : ReadSubjects(*this, param, argument)) {
      if (std::ranges::count(ids, id) == 0) ids.push_back(id);
    }
  }
  return ids;
} catch (const Failure& failure) {
  throw failure.In(param.Key());
}

std::vector<Id> Query::Characters(const Param& param) {
  std::vector<Id> characters;
  for (const Id id : AllNamed(param)) {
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

Id Query::OnlyOpen(const Param& param, Kind kind, const char* opener) {
  const std::vector<Id> open = view().All(kind);
  if (open.size() == 1) return open.front();
  if (open.empty()) {
    Refuse(fmt::format("No {} is under way.", KindWord(kind)), {"Begin one.", Try(opener)},
           Code::kUnknown, param.Key());
  }
  std::vector<std::string> names;
  names.reserve(open.size());
  for (const Id id : open) names.push_back(view().NameOf(id));
  Refuse(fmt::format("More than one {} is under way: {}.", KindWord(kind), Some(names)),
         {"Name the one that you mean.", AgainWith(param.Key(), names.back())}, Code::kUnknown,
         param.Key());
}

}  // namespace muster
