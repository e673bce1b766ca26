#include <fmt/format.h>

#include "projections/story/teller.h"
#include "rules/text.h"

namespace muster {
namespace {

bool IsNew(const Teller& teller) { return teller.event().subject() == teller.entry().number(); }

void TellTraits(Teller& teller, std::string_view arrival, const std::vector<std::string>& traits) {
  const std::string list = fmt::to_string(fmt::join(traits, ", "));
  if (IsNew(teller)) {
    return teller.Say("{} {}{}{}.", teller.subject(), arrival, list.empty() ? "" : ": ", list);
  }
  teller.Say(list.empty() ? "The books of {} are corrected{}." : "{} is now: {}.", teller.subject(),
             list);
}

}  // namespace

void TellCharacter(Teller& teller, const pb::CharacterChange& change) {
  if (teller.command().has_action_points()) return TellOwnPoints(teller, change);
  if (!teller.command().has_character()) return;
  if (change.has_standing()) {
    constexpr std::array kChanges = {"returns to play", "retires", "dies"};  // As in the enum.
    teller.Say("{} {}.", teller.subject(), kChanges.at(change.standing()));
  }
  std::vector<std::string> traits;
  if (change.has_class_name()) traits.push_back(change.class_name());
  if (change.has_level()) traits.push_back(fmt::format("level {}", change.level()));
  if (change.has_charisma()) traits.push_back(fmt::format("Charisma {}", change.charisma()));
  if (change.has_player()) traits.push_back("played by " + change.player());
  if (!traits.empty() || !change.has_standing()) TellTraits(teller, "joins the campaign", traits);
}

void TellPlace(Teller& teller, const pb::PlaceChange& change) {
  if (!teller.command().has_place()) return;
  std::vector<std::string> traits;
  if (change.has_owner()) {
    traits.push_back("a stronghold of " + teller.words().Name(change.owner()).text());
  }
  if (change.has_beds()) {
    traits.push_back(change.beds() < 0 ? "beds for all" : Count(change.beds(), "bed"));
  }
  if (change.has_cleared()) traits.emplace_back(change.cleared() ? "cleared" : "not cleared");
  if (change.has_lost()) traits.emplace_back(change.lost() ? "lost" : "held");
  if (change.has_cramped()) {
    traits.emplace_back(change.cramped() ? "too cramped for an army" : "roomy");
  }
  TellTraits(teller, "is on the map", traits);
}

void TellParty(Teller& teller, const pb::PartyChange& change) {
  const auto tell = [&](const auto& members, std::string_view one, std::string_view many) {
    if (members.empty()) return;
    teller.Say("{} {} {}.", NamesOf(teller.words(), members), members.size() == 1 ? one : many,
               teller.subject());
  };
  if (IsNew(teller)) teller.Say("{} is formed.", teller.subject());
  tell(change.joining(), "joins", "join");
  tell(change.leaving(), "leaves", "leave");
}

void TellSessionOpened(Teller& teller, const pb::OpenSession& session) {
  const Lexicon& words = teller.words();
  teller.Say("{} opens on {}{}{} with {}, run by {}.", teller.subject(), teller.date(),
             session.place() == kWorld ? "" : " at ", words.Name(session.place()),
             NamesOf(words, session.members()), session.referee());
  for (int i = 0; i < std::min(session.members_size(), session.skipped_days_size()); ++i) {
    if (session.skipped_days(i) == 0) continue;
    teller.Detail("{} skips {} to be there.", words.Name(session.members(i)),
                  Count(session.skipped_days(i), "day"));
  }
}

void TellSessionClosed(Teller& teller, const pb::CloseSession& session) {
  const Lexicon& words = teller.words();
  std::vector<std::string> gains;
  if (session.xp() != 0) gains.push_back(words.Tally({session.xp()}, kXp).text() + " each");
  if (session.loot() != 0) gains.push_back(words.Money({session.loot()}).text() + " to share");
  teller.Say("{} closes on {}, after {}{}{}.", teller.subject(), teller.date(),
             Count(session.days(), "day"), gains.empty() ? "" : ", with ", Listed(gains));
}

void TellRenamed(Teller& teller, const pb::Rename& renamed) {
  teller.Say("{} is now called {}.", renamed.was(), renamed.name());
}

void TellPlayerRenamed(Teller& teller, const pb::RenamePlayer& renamed) {
  teller.Say("The player {} is now called {}.", renamed.was(), renamed.name());
}

}  // namespace muster
