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

void TellMembers(Teller& teller, const auto& change) {
  const auto tell = [&](const auto& members, std::string_view one, std::string_view many) {
    if (members.empty()) return;
    teller.Say("{} {} {}.", NamesOf(teller.words(), members), members.size() == 1 ? one : many,
               teller.subject());
  };
  tell(change.joining(), "joins", "join");
  tell(change.leaving(), "leaves", "leave");
}

std::string GainsText(const Lexicon& words, int64_t xp, int64_t xp_pool, int64_t loot) {
  std::vector<std::string> gains;
  if (xp != 0) gains.push_back(words.Tally({xp}, kXp).text() + " each");
  if (xp_pool != 0) gains.push_back(words.Tally({xp_pool}, kXp).text() + " to divide");
  if (loot != 0) gains.push_back(words.Money({loot}).text() + " to share");
  return Listed(gains);
}

}  // namespace

void TellCharacter(Teller& teller, const pb::CharacterChange& change) {
  if (teller.command().has_action_points()) return TellOwnPoints(teller, change);
  if (change.has_heir()) {
    teller.Say("{} is the heir of {}.", teller.words().Name(change.heir()), teller.subject());
  }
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
  if (change.has_retainer_of()) {
    traits.push_back(change.retainer_of() == kWorld
                         ? "nobody's retainer"
                         : "a retainer of " + teller.words().Name(change.retainer_of()).text());
  }
  if (change.has_share()) {
    traits.push_back(change.share() < 0 ? "with the usual share"
                                        : "with a share of " + FormatAmount({change.share()}));
  }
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
  if (!IsNew(teller) && (change.has_text() || change.has_url())) {
    traits.emplace_back("described anew");
  }
  TellTraits(teller, "is on the map", traits);
  if (!change.text().empty()) teller.Detail("{}", change.text());
}

void TellParty(Teller& teller, const pb::PartyChange& change) {
  if (IsNew(teller)) teller.Say("{} is formed.", teller.subject());
  TellMembers(teller, change);
}

void TellAttendance(Teller& teller, const pb::Attendance& change) { TellMembers(teller, change); }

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
  const pb::Sharing& sharing = session.sharing();
  const std::string gains = GainsText(words, session.xp(), sharing.xp_pool(), session.loot());
  teller.Say("{} closes on {}, after {}{}{}.", teller.subject(), teller.date(),
             Count(session.days(), "day"), gains.empty() ? "" : ", with ", gains);
  for (const pb::Taker& taker : sharing.takers()) {
    if (taker.xp() == session.xp()) continue;
    teller.Detail("{} gains {}.", words.Name(taker.character()), words.Tally({taker.xp()}, kXp));
  }
  if (!session.report().empty()) teller.Last("Report: {}", session.report());
}

void TellReshared(Teller& teller, const pb::Reshared& reshared) {
  const pb::Sharing& sharing = reshared.sharing();
  const std::string gains =
      GainsText(teller.words(), sharing.xp(), sharing.xp_pool(), sharing.loot());
  teller.Say("The close of {} is corrected to {}, for {}: {}", teller.subject(),
             gains.empty() ? "no XP or loot" : gains, NamesOf(teller.words(), reshared.members()),
             AsSentence(reshared.reason()));
  if (teller.command().people().reshare().has_report()) {
    teller.Last("Report: {}", reshared.report());
  }
}

void TellRenamed(Teller& teller, const pb::Rename& renamed) {
  teller.Say("{} is now called {}.", renamed.was(), renamed.name());
}

void TellPlayerRenamed(Teller& teller, const pb::RenamePlayer& renamed) {
  teller.Say("The player {} is now called {}.", renamed.was(), renamed.name());
}

}  // namespace muster
