#include <fmt/core.h>

#include <algorithm>

#include "projections/story/explain.h"
#include "projections/story/teller.h"
#include "rules/skirmish/tactics.h"
#include "rules/text.h"

namespace muster {
namespace {

void RemindOfSwarm(Teller& teller, const std::string& name, const Tactics& tactics) {
  if (!tactics.Has(Tactic::kSwarm) || tactics.Has(Tactic::kFlanked)) return;
  teller.Detail("A swarm is open to flanking: if {} is caught so, give it {}.", name,
                Cell::Command("flanked"));
}

}  // namespace

void TellArrived(Teller& teller, const pb::GroupArrived& arrived) {
  const pb::Force& force = arrived.force();
  const Tactics tactics = Tactics::From(force.tactics());
  std::string traits = Count(force.count(), "fighter");
  if (force.army() == kWorld) {
    traits += fmt::format(" of level {}, ", force.level());
    traits +=
        force.has_morale()
            ? "morale " + MoraleCell(BandMorale(force.morale(), Leader::kNobody, 0), false).text()
            : "fearless";
  }
  if (const std::string text = tactics.ToString(); !text.empty()) traits += ", " + text;
  const char* side = force.side() == 0 ? "Our side" : "The foe";
  if (teller.event().subject() == teller.entry().number()) {
    teller.Detail("{}: {}, {}.", side, force.name(), traits);
  } else {
    teller.Say("{} is reinforced at {}: {}, {}.", side, teller.subject(), force.name(), traits);
  }
  RemindOfSwarm(teller, force.name(), tactics);
}

void TellBattleBegins(Teller& teller) {
  std::array<std::vector<std::string>, 2> sides;
  for (const pb::Event& event : teller.entry().body().events()) {
    if (event.has_arrived()) {
      sides.at(event.arrived().force().side()).push_back(event.arrived().force().name());
    }
  }
  teller.Say("{} begins: {} against {}.", teller.subject(), Some(sides[0]), Some(sides[1]));
}

void TellGroup(Teller& teller, const pb::GroupChange& change) {
  if (change.withdrawn()) {
    return teller.Say("Withdrawn from {}: {}.", teller.subject(), change.name());
  }
  if (teller.command().has_round()) {
    return teller.Say("Out of reserve, with no line left before it: {}.", change.name());
  }
  if (!change.has_tactics()) return;
  const Tactics tactics = Tactics::From(change.tactics());
  const std::string text = tactics.ToString();
  teller.Say("Tactics of {} at {}: {}.", change.name(), teller.subject(),
             text.empty() ? "none" : text);
  RemindOfSwarm(teller, change.name(), tactics);
}

void TellBattleEnded(Teller& teller, const pb::BattleEnded& ended) {
  if (!ended.has_winner()) return teller.Say("{} ends, and nobody has won.", teller.subject());
  const std::vector<std::string> victors(ended.victors().begin(), ended.victors().end());
  teller.Say("{} ends in a {}victory for {}.", teller.subject(),
             teller.command().end_battle().notable() ? "notable " : "", Some(victors));
}

void TellClashes(Teller& teller, const pb::Clashes& clashes) {
  std::vector<int> dead(clashes.parties_size());
  for (int row = 0; row < clashes.slain_size(); ++row) {
    dead.at(clashes.party(row)) += clashes.slain(row) ? 1 : 0;
  }
  std::vector<std::string> losses;
  for (int party = 0; party < clashes.parties_size(); ++party) {
    if (dead[party] > 0) {
      losses.push_back(
          fmt::format("{} of {}", Grouped(dead[party]), clashes.parties(party).name()));
    }
  }
  const int count = clashes.sizes_size() / 2;
  const std::string what =
      clashes.volley() ? "A volley at " + Count(count, "target") : Count(count, "clash", "clashes");
  const std::string fallen =
      losses.empty()
          ? "nobody falls"
          : Some(losses) + (std::ranges::count(clashes.slain(), true) == 1 ? " falls" : " fall");
  if (count == 1) return teller.Say("{} (roll {}): {}.", what, teller.Roll(), fallen);
  teller.Say("{} (rolls {} to {}): {}.", what, teller.Roll(), teller.Roll(count - 1), fallen);
}

void TellMorale(Teller& teller, const pb::MoraleRoll& check) {
  if (check.cause() == pb::MoraleRoll::DESERTION) return TellDesertions(teller);
  if (teller.command().has_scare() && teller.rolls_before() == 0) {
    teller.Say("A scare at {}: {}.", teller.subject(), check.detail());
  }
  const int score = SumOf(check.parts());
  teller.Detail("{}, {}: {} against morale {} (holds {}), and they {} (roll {}).", check.name(),
                MoraleCause(check), check.faces(0) + check.faces(1), score, ChanceToHold(score),
                check.held() ? "hold" : "run", teller.Roll());
  if (!check.held()) teller.Gist("Fled: {}.", check.name());
}

void TellSlain(Teller& teller, const pb::Slain& slain) {
  if (slain.ridden_down()) {
    return teller.Say("Riders cut down {} of {} as they run.", slain.fighters_size(), slain.name());
  }
  const std::string& reason = teller.command().kill().reason();
  teller.Say("Killed at {}: {} of {}{}.", teller.subject(), slain.fighters_size(), slain.name(),
             reason.empty() ? "" : " (" + reason + ")");
}

void TellBattle(Teller& teller, const pb::BattleChange& change) {
  if (change.front() > 0) {
    teller.Detail("The front has room for {}.", Count(change.front(), "clash", "clashes"));
  }
  if (change.no_room()) teller.Detail("There is no room for mounts to add to a total.");
}

void TellRound(Teller& teller, const pb::BattleRound& round) {
  teller.Say("{}, round {}{}.", teller.subject(), round.round(),
             round.volley() ? ", at a distance" : "");
}

void TellStanding(Teller& teller, const pb::Standing& standing) {
  teller.Last("Standing: {} against {}.", standing.sides(0), standing.sides(1));
}

// It matters only at the battle's end, and is told then.
void TellLedInSession(Teller& /*teller*/, const pb::LedInSession& /*led*/) {}

}  // namespace muster
