#include "rules/people/proposals.h"

#include <fmt/format.h>

#include "rules/kinds.h"
#include "rules/step.h"
#include "rules/text.h"

namespace muster {

Proposal OpenProposal(World& world, EntryNumber entry) {
  std::optional<Proposal> proposal = world.ProposalIn(entry);
  if (proposal && !proposal->answered_in) return *std::move(proposal);
  Refuse(proposal ? fmt::format("The proposal in entry {} was answered already, in entry {}.",
                                entry, *proposal->answered_in)
                  : fmt::format("Entry {} is not a proposal, or has been taken back.", entry),
         {"Look at those that are open.", Try("proposals")}, Code::kRule, "entry");
}

namespace {

void Propose(Step& step, const pb::Proposal& command) {
  CheckNote(command.line());
  step.Emit(kWorld).mutable_players()->mutable_proposed();
}

template <bool Approved>
void GiveVerdict(Step& step, const pb::Verdict& command) {
  const Proposal proposal = OpenProposal(step.world(), command.proposal());
  if (!Approved) CheckNote(command.reason());
  pb::Verdict& verdict = *step.Emit(kWorld).mutable_players()->mutable_answered() = command;
  verdict.set_approved(Approved);
  verdict.set_asker(proposal.asker);
  verdict.set_gist(Shorten(proposal.request.gist(), 200));
}

}  // namespace

constexpr CommandKind<pb::Proposal> kProposeCommand{Propose, "propose", Timing::kUndoable};
// A proposal is decided once. What came of it can be undone, but that does not open it again.
constexpr CommandKind<pb::Verdict> kApproveCommand{GiveVerdict<true>, "approve", Timing::kUndated};
constexpr CommandKind<pb::Verdict> kDeclineCommand{GiveVerdict<false>, "decline",
                                                   Timing::kUndoable};

constexpr EventKind<pb::Proposal> kProposedEvent{kNoChange, kNoDice};
constexpr EventKind<pb::Verdict> kAnsweredEvent{kNoChange, kNoDice};

}  // namespace muster
