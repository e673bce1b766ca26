#include "campaign/campaign.h"
#include "campaign/commands/topics.h"
#include "campaign/proofs/proofs.h"
#include "campaign/proofs/sealed.h"
#include "projections/story/story.h"

namespace muster {
namespace {

void ShowHead(Call& call) {
  const std::string head = call.campaign().Head();
  const std::string key = call.campaign().PublicKey().ToString();
  const TreeHead tree = Checkpoint::Parse(head).value_or(Checkpoint{}).tree;
  call.report().Field("key", "", key);
  call.report().Field("size", "", tree.size);
  call.report().Field("root", "", Hex(tree.root.view()));
  call.report().Verbatim(call.Has("--key") ? key + "\n" : head);
}

void RevealEntry(Call& call) {
  const EntryNumber number = call.Entry("ENTRY");
  call.Write(RevealCommand(call.books().history(), number));
  // After a dry run it is still a secret.
  if (call.dry_run() && !call.view().sees_sealed()) return;
  Story(call.view().Read(number), call.view().lexicon()).Tell(call.report());
}

}  // namespace

Topic DisputesTopic() {
  const Param entry{"ENTRY",
                    "Such as 42, or 42.3 for its third roll, or `last` for the latest that rolled"};
  const Param all{"[--all]", "Show every roll of a long entry, and every ruling"};
  return {"Disputes",
          {
              {"audit",
               kAnyoneViews,
               "Explain an entry or a roll, and check its dice",
               {entry, all},
               "audit last",
               Audit},
              {"head",
               kAnyoneReads,
               "Print the signed head of the log, for a player to keep",
               {{"[--key]", "Print the key that checks it instead"}},
               "head",
               ShowHead},
              {"verify",
               {.needs = Access::kLog, .role = Role::kReferee, .unchecked = true},
               "Replay the whole log, and check every hash, die and outcome",
               {{"[--since HEADFILE]", "Also prove that the log extends a head that you kept"}},
               "verify --since head.txt",
               Verify},
              {"receipt",
               kAnyoneReads,
               "Write a small file that proves one entry",
               {entry, {"[--output FILE]", "Or -o. Otherwise it is printed"}},
               "receipt 42.3 -o roll.tlog-proof",
               IssueReceipt},
              {"check",
               kStandsAlone,
               "Check a receipt, with no campaign at hand",
               {{"FILE", "The receipt"}, {"--key KEY", "From `muster head --key`"}, all},
               "check roll.tlog-proof --key KEY",
               CheckReceipt},
              {"reveal",
               kRefereeWrites,
               "Make a sealed entry public, for good",
               {{"ENTRY", "The sealed entry"}},
               "reveal 42",
               RevealEntry},
              {"rebuild",
               {.needs = Access::kUpkeep, .role = Role::kReferee, .local = true, .unchecked = true},
               "Work out all derived data again from the entries",
               {},
               "rebuild",
               Rebuild},
          }};
}

}  // namespace muster
