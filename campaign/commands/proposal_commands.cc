#include <fmt/format.h>

#include "campaign/access/permission.h"
#include "campaign/call.h"
#include "campaign/commands/topics.h"
#include "campaign/lines/command_line.h"
#include "campaign/lines/words.h"
#include "campaign/next_request.h"
#include "projections/views/log_view.h"
#include "proto/entry.pb.h"
#include "rules/people/proposals.h"
#include "rules/text.h"

namespace muster {
namespace {

// For a request whose preview has nothing to say.
std::string PlainGist(const pb::Request& request) {
  const CommandRow& row = CommandNamed(request.command());
  std::vector<std::string> values;
  for (const Argument& argument : request.arguments()) {
    const Param& param = *row.Find(argument.name());
    values.push_back(param.is_option() ? Squeezed(param.Key() + " " + argument.value())
                                       : argument.value());
  }
  return fmt::format("{} ({}).", row.summary, fmt::join(values, ", "));
}

std::string GistOf(const HeldReport& preview) {
  std::vector<std::string> sentences;
  for (const pb::Block& block : preview.blocks()) {
    const auto& cells = block.sentence().cells();
    if (!cells.empty() && std::ranges::count(cells, pb::Cell::COMMAND, &pb::Cell::kind) == 0) {
      sentences.push_back(PlainText(block.sentence()));
    }
  }
  return fmt::to_string(fmt::join(sentences, " "));
}

// By the time that it is approved, another game session, battle or assault may be the one open.
void NameWhatIsOpen(View& view, pb::Request& request) {
  for (const Param* param : CommandNamed(request.command()).params) {
    for (const Kind kind : {pb::Created::SESSION, pb::Created::BATTLE, pb::Created::ASSAULT}) {
      if (param->kinds != 1U << static_cast<unsigned>(kind) || Arguments(request).Has(*param)) {
        continue;
      }
      const std::vector<Id> open = view.All(kind);
      if (open.size() == 1) AddArgument(request, param->name, view.NameOf(open.front()));
    }
  }
}

struct Propose : Params {
  CommandParam words{this, "COMMAND...", "The rest of a command line"};

  pb::Request Proposed(Call& call) const {
    std::vector<std::string> given;
    for (const Argument& argument : call.request().arguments()) {
      if (argument.name() == words.name) given.push_back(argument.value());
    }
    pb::Request request = ParseWords(given.size() == 1 ? SplitWords(given.front()) : given).request;
    CheckMayBeProposed(request);
    NameWhatIsOpen(call.view(), request);
    return request;
  }

  void Run(Call& call) const try {
    const pb::Request request = Proposed(call);
    pb::Command command;
    pb::Proposal& proposal = *command.mutable_players()->mutable_propose();
    proposal.set_command(request.command());
    for (const Argument& argument : request.arguments()) {
      pb::Proposal::Argument& kept = *proposal.add_arguments();
      kept.set_name(argument.name());
      kept.set_value(argument.value());
    }
    proposal.set_line(Shorten(CommandLineOf(request), kMaxNoteLength - 1));

    // One that the books do not allow yet may be allowed by the time that it is approved.
    HeldReport preview;
    try {
      call.RehearseAsPlayer(request, preview);
    } catch (const Failure& failure) {
      constexpr std::array kMayPass = {Code::kShort, Code::kTooEarly, Code::kOccupied};
      if (std::ranges::count(kMayPass, failure.code()) == 0) throw;
      call.report().Say("As things stand it could not be done. {}", failure.what());
    }
    const std::string gist = GistOf(preview);
    proposal.set_gist(Shorten(gist.empty() ? PlainGist(request) : gist, 1'000));
    call.Write(command);
    call.report().Say("Nothing changes until a referee approves it.");
  } catch (const Failure& failure) {
    throw failure.In(words.Key());
  }
};

struct OfProposal : Params {
  EntryParam entry{this, "ENTRY", "The proposal"};

  Proposal Chosen(Call& call) const {
    const std::vector<EntryNumber> open = call.books().arrangements().OpenProposals();
    const bool latest = call.Says(entry, "last") && !open.empty();
    return OpenProposal(call.books(), latest ? open.back() : call[entry]);
  }
};

struct Approve : OfProposal {
  void Run(Call& call) const {
    const Proposal proposal = Chosen(call);
    pb::Request request;
    request.set_command(proposal.request.command());
    for (const pb::Proposal::Argument& argument : proposal.request.arguments()) {
      AddArgument(request, argument.name(), argument.value());
    }
    CheckMayBeProposed(request);

    Draft approval{.note = ""};
    approval.command.mutable_players()->mutable_approve()->set_proposal(proposal.entry);
    call.Write(approval);
    try {
      call.CarryOut(request);
    } catch (const Failure& failure) {
      // Real dice are asked for through this request. No other question can be.
      if (failure.field() == shared::kDice.Key() || failure.kind() == Failure::Kind::kDamage) throw;
      Refuse(failure.what(),
             {fmt::format("The proposal stays open. {}", failure.remedy().advice),
              Try("decline", {{"entry", std::to_string(proposal.entry)}})},
             failure.kind() == Failure::Kind::kUsage || failure.remedy().question ? Code::kRule
                                                                                  : failure.code());
    }
  }
};

struct Decline : OfProposal {
  TextParam reason{this, "--reason TEXT", "Why. It stays in the log"};

  void Run(Call& call) const {
    pb::Command command;
    command.mutable_players()->mutable_decline()->set_proposal(Chosen(call).entry);
    command.mutable_players()->mutable_decline()->set_reason(call[reason]);
    call.Write(command);
  }
};

struct ListProposals : Params {
  SwitchParam all{this, shared::kAll.synopsis, "Show every row"};

  static void Run(Query& query) {
    constexpr size_t kLatestAnswers = 10;
    View& view = query.view();
    Report& report = query.report();
    const Arrangements& arrangements = view.books().arrangements();
    const std::vector<EntryNumber> open = arrangements.OpenProposals();
    report.Table({"proposals", ""},
                 {{"entry", "Entry"},
                  {"author", "Asked by"},
                  {"time", ""},
                  {"command", "Command"},
                  {"text", "What it would do"}},
                 {.preview = query.preview() * 2, .principal = true});
    for (const EntryNumber number : open) {
      const pb::Entry entry = view.Read(number);
      const pb::Proposal& proposal = entry.body().command().players().propose();
      report.Row({Cell::Link(number), view.PlayerCell(entry.author()), RealTime(entry.time()),
                  proposal.line().substr(proposal.line().find(' ') + 1), proposal.gist()});
    }
    if (open.empty()) report.Say("Nothing is waiting for a referee.");
    if (view.for_screen()) {
      ListEntries(view, {"answers", ""}, arrangements.Verdicts(kLatestAnswers), {}, report);
    }
  }
};

}  // namespace

Topic ProposalsTopic() {
  return {
      "Proposals",
      {
          Row<Propose>(
              "propose", {.needs = Access::kEntries, .players = Access::kAlways},
              "Ask a referee to approve a command", "propose award Mira --xp 50",
              "Anything can be proposed but what concerns secrets, access, files or the "
              "server. Options that every command has, such as --json, belong to `propose`."),
          Row<ListProposals>("proposals", kAnyoneReads, "List what is waiting for a referee",
                             "proposals"),
          Row<Approve>(
              "approve", {.needs = Access::kPlay, .players = Access::kNever},
              "Carry out a proposal", "approve 42",
              "It is decided now, and once. If it no longer holds, it is refused and stays open."),
          Row<Decline>("decline", {.needs = Access::kEntries, .players = Access::kTheirOwn},
                       "Turn a proposal down, or withdraw your own",
                       R"(decline 42 --reason "not in town")"),
      }};
}

}  // namespace muster
