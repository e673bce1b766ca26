#include <fmt/format.h>

#include "campaign/call.h"
#include "campaign/commands/topics.h"
#include "campaign/maintenance.h"
#include "campaign/proofs/receipts.h"
#include "campaign/proofs/sealed.h"
#include "projections/story/story.h"
#include "rules/text.h"

namespace muster {
namespace {

constexpr size_t kMaxReceiptBytes = size_t{64} << 20U;
constexpr std::string_view kAllRollsHelp = "Show every roll of a long entry, and every ruling";

struct OfRoll : Params {
  EntryParam entry{this, "ENTRY",
                   "Such as 42, or 42.3 for its third roll, or `last` for the latest that rolled",
                   "last"};
};

struct Audit : OfRoll {
  SwitchParam all{this, shared::kAll.synopsis, kAllRollsHelp};

  void Run(Query& query) const {
    const Evidence evidence = GatherEvidence(query.view(), query.Typed(entry), query[all]);
    query.records().CheckIsCovered(evidence.entry.number());
    ShowAudit(evidence, query.view().lexicon(), query.preview() * 10, query.report());
    if (query.view().for_screen()) {
      query.report().Field("story", "", query.view().Summary(evidence.entry));
    }
  }
};

struct ShowHead : Params {
  SwitchParam only_key{this, "[--key]", "Print the key that checks it instead"};

  void Run(Query& query) const {
    const std::string head = query.records().Head();
    const std::string key = query.records().Key();
    const TreeHead tree = Checkpoint::Parse(head).value_or(Checkpoint{}).tree;
    query.report().Field("key", "", key);
    query.report().Field("size", "", tree.size);
    query.report().Field("root", "", Hex(tree.root.view()));
    query.report().Verbatim(query[only_key] ? key + "\n" : head);
  }
};

void SayItExtends(uint64_t kept, const Findings& findings, Report& report) {
  report.Field("since", "", kept);
  report.Say("It extends the head that you kept: its {} unchanged, and {} since.",
             Count(static_cast<int64_t>(kept), "entry is", "entries are"),
             Count(static_cast<int64_t>(findings.entries - kept), "was added", "were added"));
  if (KeyAt(findings, kept).from == findings.keys.back().from) return;
  report.Say(
      "But it is now signed by another key, from entry {} on. Anyone with a copy can do that, so "
      "ask your referee whether this key is theirs: {}",
      Cell::Link(findings.keys.back().from), findings.keys.back().verifier.ToString());
}

struct Verify : Params {
  FileParam since{this, "[--since HEADFILE]",
                  "Also prove that the log extends a head that you kept"};

  void Run(Query& query) const {
    const auto kept = query.Has(since) ? std::optional(AsSent(query[since])) : std::nullopt;
    const Findings findings = query.records().Verify(kept, query.report());
    query.report().Say(
        "The campaign verifies. Every hash, seed and die holds, and every command comes to the "
        "same outcome again.");
    if (kept) SayItExtends(Checkpoint::SizeIn(*kept), findings, query.report());
    ShowFindings(findings, query.report());
  }
};

struct IssueReceipt : OfRoll {
  PathParam output{this, "[--output FILE]", "Or -o. Otherwise it is printed"};

  void Run(Query& query) const {
    // A receipt is for passing on, so it is made from what a player sees, whoever asks.
    View view = query.ViewAt({});
    const Evidence evidence = GatherEvidence(view, query.Typed(entry), /*all=*/false);
    const EntryNumber number = evidence.entry.number();
    Report& report = query.report();
    report.Verbatim(query.records().Receipt(number, evidence.roll, EntriesBehind(evidence, view)));
    if (!query.Has(output)) return;

    const std::string key = query.records().Key();
    report.Field("entry", "", Cell::Link(number));
    report.Field("key", "", key);
    report.Say(
        "{} is written. Anyone can check it, with no campaign at hand: {}", query.Typed(output),
        Cell::Command(fmt::format("muster check {} --key {}", Quoted(query.Typed(output)), key)));
    if (evidence.sealed) {
      report.Say("The entry is sealed, so the receipt proves only that it was made.");
    }
  }
};

struct CheckReceipt : Params {
  PathParam file{this, "FILE", "The receipt"};
  NameParam key{this, "--key KEY", "From `muster head --key`"};
  SwitchParam all{this, shared::kAll.synopsis, kAllRollsHelp};

  void Run(Query& query) const {
    ShowReceipt(ReadFile(query[file], kMaxReceiptBytes), query[key], query.preview() * 10,
                query.report());
  }
};

struct RevealEntry : Params {
  EntryParam entry{this, "ENTRY", "The sealed entry"};

  void Run(Call& call) const {
    const EntryNumber number = call[entry];
    call.Write(RevealCommand(call.books().history(), number));
    // After a dry run it is still a secret.
    if (call.dry_run() && !call.view().sees_sealed()) return;
    Story(call.view().Read(number), call.view().lexicon()).Tell(call.report());
  }
};

struct Rebuild : Params {
  static void Run(Maintenance& maintenance) {
    const Campaign::Mended mended = maintenance.Mend();
    Report& report = maintenance.report();
    report.Field("size", "", mended.size);
    report.Say("Everything was worked out again from {}.", Count(mended.size, "entry", "entries"));
    if (mended.headless) {
      report.Say("The signed head was missing, so the log has been signed as it stands.");
    } else if (mended.missigned) {
      report.Say("The head's signature did not hold, so the log has been signed again.");
    }
  }
};

}  // namespace

Topic DisputesTopic() {
  return {"Disputes",
          {
              Row<Audit>("audit", kAnyoneViews, "Explain an entry or a roll, and check its dice",
                         "audit last"),
              Row<ShowHead>("head", kAnyoneReads,
                            "Print the signed head of the log, for a player to keep", "head"),
              Row<Verify>("verify",
                          {.needs = Access::kLog, .players = Access::kNever, .unchecked = true},
                          "Replay the whole log, and check every hash, die and outcome",
                          "verify --since head.txt"),
              Row<IssueReceipt>("receipt", kAnyoneReads, "Write a small file that proves one entry",
                                "receipt 42.3 -o roll.tlog-proof"),
              Row<CheckReceipt>("check", kStandsAlone, "Check a receipt, with no campaign at hand",
                                "check roll.tlog-proof --key KEY"),
              Row<RevealEntry>("reveal", {.needs = Access::kEntries, .players = Access::kNever},
                               "Make a sealed entry public, for good", "reveal 42"),
              Row<Rebuild>("rebuild",
                           {.needs = Access::kMaintenance,
                            .players = Access::kNever,
                            .local = true,
                            .unchecked = true},
                           "Work out all derived data again from the entries", "rebuild"),
          }};
}

}  // namespace muster
