#include "campaign/files/copies.h"

#include <fmt/core.h>

#include <fstream>

#include "campaign/files/new_campaign.h"
#include "campaign/proofs/verifier.h"
#include "ledger/archive.h"
#include "rules/text.h"

namespace muster {
namespace {

// Keeps a long copy's memory flat.
void WriteIfLarge(Store& store) {
  if (store.staged_bytes() > (size_t{4} << 20U)) store.WriteUnlogged();
}

// Derives the books of a copy that has only its entries, and accepts them if they pass.
Findings Accept(Campaign& copy, const std::string& head, Checks checks, Report& report) {
  copy.ledger().store().WriteUnlogged();
  Findings findings = copy.Rebuild(checks, report);
  CheckHead(copy.ledger().log(), findings, head);
  copy.ledger().StoreHead(head);
  copy.ledger().MarkAsCopy();
  return findings;
}

void TakeOver(Call& call, Campaign& campaign, const std::string& reason) {
  pb::Command command;
  command.mutable_adopt()->set_reason(reason);
  campaign.Rekey(command, std::nullopt, call.caller(), AuthorOf(call.request(), call.caller()));
}

// Takes a fork back to the end of a date, if anything came after it.
void RewindFork(Call& call, Campaign& fork) {
  const Day date = call.Date("--at");
  bool later = fork.books().today() > date;
  fork.books().history().Scan(MentionsOf(kWorld), kLastDay, [&](const Trace& trace) {
    later |= trace.date > date && !trace.is_void;
    return !later && trace.date > date;
  });
  if (!later) return;
  pb::Request request;
  request.set_command("rewind");
  request.set_author(AuthorOf(call.request(), call.caller()));
  AddArgument(request, "DATE", call.Text("--at"));
  AddArgument(request, "--reason", "the fork starts here");
  HeldReport unheard;
  fork.Handle(request, call.caller(), unheard);
}

}  // namespace

void ExportArchive(Call& call) {
  const bool for_players = call.Has("--players") || call.caller().role != Role::kReferee;
  const Log& log = call.campaign().ledger().log();
  const uint32_t bodies =
      WriteArchive(log, call.campaign().Head(), !for_players,
                   [&](std::string_view piece) { call.report().Verbatim(piece); });
  call.report().Field("size", "", log.size());
  call.report().Field("sealed_bodies", "", bodies);
  call.report().Say("{} holds {} and the signed head, and no keys.", call.Text("--output"),
                    Count(log.size(), "entry", "entries"));
  if (bodies > 0) {
    call.report().Say("It also holds {}, so keep it from the players. For them, add {}.",
                      Count(bodies, "sealed body", "sealed bodies"), Cell::Command("--players"));
  }
}

void Clone(Call& call) {
  const std::filesystem::path archive = call.Text("FILE");
  std::ifstream file(archive, std::ios::binary);
  if (!file || std::filesystem::is_directory(archive)) {
    Refuse(fmt::format("{} cannot be read.", archive.string()),
           "Give a file made by `muster export archive`.");
  }
  Findings findings;
  MakeCampaign(call.Text("DIR"), [&](Campaign& copy) {
    Ledger& ledger = copy.ledger();
    const std::string head = ReadArchive(file, ledger.log(), [&] { WriteIfLarge(ledger.store()); });
    try {
      findings = Accept(copy, head, Checks::kAll, call.report());
    } catch (const Failure& failure) {
      Damaged(failure.what(),
              "No campaign was made. The archive is whole, but what it holds does not verify: ask "
              "whoever made it.");
    }
  });
  call.report().Say("{} is a read-only copy, and all of it verifies.", call.Text("DIR"));
  ShowFindings(findings, call.report());
  call.report().Field("key", "Key", findings.keys.back().verifier.ToString());
  call.report().Say("Check that key against the one your referee gave you.");
}

void Adopt(Call& call) {
  TakeOver(call, call.campaign(), call.Text("--reason"));
  const EntryNumber entry = call.books().progress().entries;
  call.report().Say(
      "This copy can now be written. It has new dice, and a new key to give the players.");
  call.report().Field("key", "Key", call.campaign().PublicKey().ToString());
  call.report().Field("entries", "", Cell::Entries({entry}));
  call.report().Say("Written as entry {}.", Cell::Link(entry));
}

void Fork(Call& call) {
  const Log& log = call.campaign().ledger().log();
  MakeCampaign(call.Text("DIR"), [&](Campaign& fork) {
    Ledger& ledger = fork.ledger();
    log.ForEach(
        1, log.size(),
        [&](EntryNumber, std::string_view bytes) {
          ledger.log().Append(bytes);
          WriteIfLarge(ledger.store());
        },
        [&](EntryNumber number, std::string_view body) {
          ledger.log().PutSealedBody(number, body);
        });
    Accept(fork, call.campaign().Head(), Checks::kNone, call.report());
    TakeOver(call, fork, call.Text("--reason", "a fork"));
    if (call.Has("--at")) RewindFork(call, fork);
  });
  call.report().Field("folder", "", call.Text("DIR"));
  call.report().Say(
      "{} is a campaign of its own now, with its own dice and key. This one is unchanged.",
      call.Text("DIR"));
}

}  // namespace muster
