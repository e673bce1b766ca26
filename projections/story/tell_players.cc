#include <fmt/format.h>

#include "projections/story/teller.h"
#include "rules/text.h"

namespace muster {

void TellGamePlanned(Teller& teller, const pb::PlanGame& plan) {
  std::vector<std::string> terms;
  if (plan.seats() > 0) terms.push_back(", with " + Count(plan.seats(), "seat"));
  if (!plan.levels().empty()) terms.push_back(", for levels " + plan.levels());
  teller.Say("{} is {} for {}{}.", plan.game(),
             plan.plan() == teller.entry().number() ? "planned" : "now planned",
             TimeCell(plan.when()), fmt::to_string(fmt::join(terms, "")));
  if (!plan.text().empty()) teller.Detail("{}", plan.text());
  for (const std::string& name : plan.move_up()) teller.Say("{} moves up to a seat.", name);
  for (const std::string& name : plan.wait()) teller.Say("{} must now wait for a seat.", name);
}

void TellSeatTaken(Teller& teller, const pb::Seat& seat) {
  if (seat.waits_at() == 0) return teller.Say("{} has a seat in {}.", seat.name(), seat.game());
  teller.Say("{} is full, so {} is number {} on its waiting list.", seat.game(), seat.name(),
             seat.waits_at());
}

void TellSeatGivenUp(Teller& teller, const pb::Seat& seat) {
  teller.Say("{} withdraws from {}.", seat.name(), seat.game());
  if (!seat.moves_up().empty()) teller.Say("{} moves up to a seat.", seat.moves_up());
}

void TellGameCancelled(Teller& teller, const pb::CancelGame& cancelled) {
  teller.Say("{} is cancelled.", cancelled.game());
}

// Its command holds the request.
void TellProposed(Teller& teller, const pb::Proposal& /*proposed*/) {
  const pb::Proposal& proposal = teller.command().players().propose();
  teller.Say("{} asks a referee to approve this: {}", teller.entry().author(), proposal.gist());
}

void TellAnswered(Teller& teller, const pb::Verdict& verdict) {
  const std::string& author = teller.entry().author();
  const char* deed = author == verdict.asker() ? "withdraws" : "declines";
  teller.Say("{} {} what {} asked in entry {} (\"{}\"){}{}", author,
             verdict.approved() ? "approves" : deed, verdict.asker(),
             Cell::Link(verdict.proposal()), verdict.gist(), verdict.approved() ? "." : ": ",
             verdict.reason());
}

}  // namespace muster
