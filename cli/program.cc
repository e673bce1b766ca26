#include "cli/program.h"

#include <fmt/core.h>

#include "campaign/access/permission.h"
#include "campaign/arguments.h"
#include "campaign/campaign.h"
#include "campaign/commands/interface_commands.h"
#include "campaign/files/text_file.h"
#include "cli/completion.h"
#include "cli/dialogue.h"
#include "cli/manuals.h"
#include "cli/script.h"
#include "server/serve.h"

namespace muster {
namespace {

namespace fs = std::filesystem;

fs::path FindLedger(const Invocation& invocation, const Console& console) {
  const std::string named = invocation.campaign.value_or(console.campaign);
  if (!named.empty()) {
    if (fs::is_directory(fs::path(named) / kLedgerFolder)) return fs::path(named) / kLedgerFolder;
    Refuse(fmt::format("There is no campaign in {}.", named),
           "Check the folder's name, or start one with `muster init`.");
  }
  for (fs::path folder = fs::current_path();; folder = folder.parent_path()) {
    if (fs::is_directory(folder / kLedgerFolder)) return folder / kLedgerFolder;
    if (folder == folder.parent_path()) break;
  }
  Refuse("There is no campaign in this folder, or in any above it.",
         "Go to its folder, name it with -C DIR, or start one with `muster init`.");
}

std::unique_ptr<Backend> OpenBackend(const Invocation& invocation, const Console& console) {
  if (invocation.remote) return RemoteBackend(*invocation.remote, console.token);
  return LocalBackend(FindLedger(invocation, console), invocation.row->access);
}

// The documents that are made from the command table.
std::optional<std::string> DocumentFor(Query& query) {
  const std::string& command = query.request().command();
  if (command == "completion") return CompletionScript(query[ParamsOf<Completion>().shell]);
  if (command == "help" && query[ParamsOf<Help>().manual]) return ReferenceManual();
  if (command == "help" && query[ParamsOf<Help>().man]) return ManualPage();
  return std::nullopt;
}

void Answer(const Invocation& invocation, Output& output, const Console& console) {
  const Caller owner;
  Query query(invocation.request, owner, nullptr, output);
  if (const std::optional<std::string> document = DocumentFor(query)) {
    return query.report().Verbatim(*document);
  }
  if (invocation.row->access.needs == Access::kNothing || query.Has(shared::kTemplate)) {
    return Campaign::HandleAlone(invocation.request, owner, output);
  }
  const std::unique_ptr<Backend> backend = OpenBackend(invocation, console);
  Converse(
      invocation.request, console,
      [&](const pb::Request& request) { backend->Handle(request, output); },
      [&] { backend->Release(); });
}

void Execute(Invocation invocation, const Console& console) {
  const CommandRow& row = *invocation.row;
  const Format format = invocation.format.value_or(Format::kText);
  const Arguments arguments(invocation.request);
  if (invocation.remote && invocation.campaign) row.Misuse("Give either -C or --remote.");

  // It outlasts the backend, so the campaign is closed before any wait for the reader.
  Spool spool(console.out);
  if (row.words == "run") {
    const auto& params = ParamsOf<RunScriptFile>();
    const std::string script = DecodeText(ReadInput(arguments.Typed(params.file)),
                                          arguments.Typed(params.encoding, "utf-8"));
    return RunScript(script, *OpenBackend(invocation, console), format, console, spool);
  }

  if (invocation.remote && row.access.local) RefuseAsLocal(row);
  const std::string folder = invocation.campaign.value_or(console.campaign);
  if (row.words == "init" && !arguments.Has(*row.Find("DIR")) && !folder.empty()) {
    AddArgument(invocation.request, "DIR", folder);
  }
  Complete(invocation, format, console);
  Output output(console, spool.stream(), format, invocation.request);
  if (row.words == "serve") {
    return Serve(FindLedger(invocation, console), invocation.request, output, [&] {
      output.End();
      spool.Drain();
    });
  }
  try {
    Answer(invocation, output, console);
  } catch (const Failure&) {
    output.Abandon();
    throw;
  }
  output.End();
}

}  // namespace

int RunProgram(const std::vector<std::string>& words, const Console& console) {
  if (words == std::vector<std::string>{"--version"}) {
    console.out << "muster " MUSTER_VERSION "\n";
    return 0;
  }
  try {
    WithSystemErrors([&] { Execute(ParseCommandLine(words), console); });
    if (!console.out.flush()) {
      Refuse("The command was carried out, but its answer could not be written.",
             "Check that the disk has room, and see `muster log`.");
    }
    return 0;
  } catch (const Failure& failure) {
    return console.Complain(failure);
  }
}

}  // namespace muster
