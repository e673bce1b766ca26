#include <fmt/core.h>

#include "projections/story/teller.h"
#include "rules/text.h"
#include "rules/units/units.h"

namespace muster {
namespace {

std::string EnemiesText(const pb::Enemies& enemies) { return Enemies::From(enemies).ToString(); }

void TellUnitSet(Teller& teller, const pb::UnitChange& change) {
  const Cell party = teller.words().Name(change.party());
  if (teller.event().subject() == teller.entry().number()) {
    teller.Say("{} musters{}{}: {}, of maximum {}.", teller.subject(),
               change.party() == kWorld ? "" : " for ", party, TierName(change.tier()),
               TierName(change.max()));
  } else if (change.has_party()) {
    teller.Say("{} goes over to {}.", teller.subject(), party);
  }
  if (change.has_won()) teller.Say("How it was won: {}", change.won());
  for (const pb::UnitChange::Member& member : change.members()) {
    teller.Say(member.dead() ? "{} of {} dies." : "{} is with {}.", member.name(),
               teller.subject());
  }
}

}  // namespace

void TellUnit(Teller& teller, const pb::UnitChange& change) {
  const pb::Command& command = teller.command();
  if (command.has_unit()) return TellUnitSet(teller, change);
  if (change.lapsed() > 0) {
    teller.Say("{} left with {}.",
               Count(change.lapsed(), "action point lapses,", "action points lapse,"),
               teller.subject());
  }
  if (command.has_close_assault() && change.has_tier()) {
    teller.Say("{} sat it out, and recovers to {}.", teller.subject(), TierName(change.tier()));
  }
  if (!command.has_action_points()) return;
  const std::string held = Count(change.ap(), "action point");
  if (change.has_max()) {
    return teller.Say("{} raises its maximum to {}, and has {} left.", teller.subject(),
                      TierName(change.max()), held);
  }
  if (change.has_tier()) {
    return teller.Say("{} heals to {}, and has {} left.", teller.subject(), TierName(change.tier()),
                      held);
  }
  teller.Say("{} now has {}.", teller.subject(), held);
}

void TellOwnPoints(Teller& teller, const pb::CharacterChange& change) {
  const pb::ActionPoints& command = teller.command().action_points();
  const std::string held = Count(change.ap(), "action point");
  switch (command.use()) {
    case pb::ActionPoints::GIVE:
      return teller.Say("{} gives {} to {}, and keeps {}.", teller.subject(),
                        Count(command.points(), "action point"),
                        teller.words().Name(command.unit()), change.ap());
    case pb::ActionPoints::USE:
      return teller.Say("{} uses an action point, and has {} left.", teller.subject(), change.ap());
    case pb::ActionPoints::MILESTONE:
      return teller.Say("{} reaches a milestone, and has {}.", teller.subject(), held);
    case pb::ActionPoints::REST:
      return teller.Say(
          "{} takes an extended rest, and has {}{}.", teller.subject(), held,
          change.ap() == 0 ? ": after a gift, a rest raises nobody until the next milestone" : "");
    default: return;
  }
}

void TellPosted(Teller& teller, const pb::Posted& posted) {
  if (!posted.has_believed()) {
    return teller.Say("Now at {} in {}: {}.", posted.name(), teller.subject(),
                      EnemiesText(posted.known()));
  }
  const bool scouted = teller.command().post().change() == pb::PostEnemies::SCOUT;
  teller.Say("{} at {} in {}: {}.", scouted ? "Scouts report" : "Believed to be", posted.name(),
             teller.subject(), EnemiesText(posted.believed()));
}

void TellUncovered(Teller& teller, const pb::Uncovered& uncovered) {
  teller.Say("At {} they expected {}, and find {}.", uncovered.name(),
             EnemiesText(uncovered.believed()), EnemiesText(uncovered.truth()));
  if (uncovered.lost()) {
    teller.Say("Its sealed strength is lost or void, so the believed strength stands.");
  }
  if (uncovered.secrets().empty()) return;
  const std::vector<EntryNumber> entries(uncovered.secrets().begin(), uncovered.secrets().end());
  teller.Detail("{} sealed before any unit was sent, in {} {}, and matches its seal.",
                uncovered.lost() ? "A change to it was" : "That was",
                entries.size() == 1 ? "entry" : "entries", Cell::Links(entries));
}

void TellPortion(Teller& teller, const pb::Portion& portion) {
  std::string cost = fmt::format("drops to {}", TierName(portion.tier_after()));
  if (portion.tier_after() == portion.tier()) {
    cost = portion.prevented() ? "spends an action point to keep its tier" : "keeps its tier";
  }
  if (portion.tier_after() == kDestroyed) cost = "is destroyed";
  const Enemies killed = Enemies::From(portion.killed());
  teller.Detail("{}, {}, takes out {} ({}) and {}.", teller.subject(), TierName(portion.tier()),
                Count(portion.points(), "point"),
                killed == Enemies{} ? "not yet a whole enemy" : killed.ToString(), cost);
  if (portion.tier_after() == kDestroyed) teller.Gist("{} is destroyed.", teller.subject());
}

void TellEngaged(Teller& teller, const pb::Engaged& engaged) {
  teller.Gist("Sent against {} in {}: {}.", engaged.name(), teller.subject(),
              NamesOf(teller.words(), engaged.units()));
  if (Enemies::From(engaged.left()) == Enemies{}) {
    teller.Say("{} is clear.", engaged.name());
  } else {
    teller.Say("Left at {} for the player characters: {}.", engaged.name(),
               EnemiesText(engaged.left()));
  }
  if (engaged.gives_cover()) teller.Detail("The characters can take a short rest under cover.");
}

void TellAssaultOpened(Teller& teller, const pb::OpenAssault& opened) {
  teller.Say("The assault {} opens{}{}.", teller.subject(), opened.party() == kWorld ? "" : " for ",
             teller.words().Name(opened.party()));
}

void TellCovered(Teller& teller, const pb::Cover& cover) {
  teller.Say("The characters take a short rest under cover in {}: {} for {}.", teller.subject(),
             Count(cover.surges(), "round"), Count(cover.surges(), "healing surge"));
}

void TellAssaultClosed(Teller& teller, const pb::CloseAssault& closed) {
  const char* result = closed.won() ? "is won" : "is lost";
  teller.Say("The assault {} {}.", teller.subject(), closed.has_won() ? result : "closes");
}

void TellSecretEnemies(Teller& teller, const pb::SecretEnemies& secret) {
  teller.Say("In truth, {} in {} {} {}.", secret.name(), teller.words().Name(secret.assault()),
             secret.thins() ? "loses" : "gets", EnemiesText(secret.enemies()));
}

}  // namespace muster
