#include "cli/program.h"

#include <fmt/core.h>

#include "campaign/arguments.h"
#include "campaign/campaign.h"
#include "campaign/files/text_file.h"
#include "cli/script.h"
#include "server/publish.h"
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
  return LocalBackend(FindLedger(invocation, console), invocation.row->access,
                      {.ask = console.Asker()});
}

void Answer(const Invocation& invocation, Output& output, const Console& console) {
  const CommandRow& row = *invocation.row;
  const Arguments arguments(invocation.request);
  if (row.access.needs == Access::kNothing || arguments.Has("--template")) {
    Campaign::HandleAlone(invocation.request, {}, output);
    return output.End();
  }
  if (row.words == "publish") {
    Campaign campaign(FindLedger(invocation, console), row.access);
    Report report(output);
    Publish(campaign, arguments.Text("DIR"), report);
    return output.End();
  }
  const std::unique_ptr<Backend> backend = OpenBackend(invocation, console);
  backend->Handle(invocation.request, output);
  // The answer need not wait while the store tidies up.
  output.End();
  console.out.flush();
}

void Execute(Invocation invocation, const Console& console) {
  const CommandRow& row = *invocation.row;
  const Format format = invocation.format.value_or(Format::kText);
  const Arguments arguments(invocation.request);
  if (invocation.remote && invocation.campaign) row.Misuse("Give either -C or --remote.");
  if (row.words == "run") {
    const std::string script =
        DecodeText(ReadInput(arguments.Text("FILE")), arguments.Text("--encoding", "utf-8"));
    return RunScript(script, *OpenBackend(invocation, console), format, console);
  }
  if (invocation.remote && row.access.local) RefuseAsLocal(row);
  const std::string folder = invocation.campaign.value_or(console.campaign);
  if (row.words == "init" && !arguments.Has("DIR") && !folder.empty()) {
    AddArgument(invocation.request, "DIR", folder);
  }
  Complete(invocation, format, console);
  Output output(console, console.out, format, invocation.request);
  if (row.words == "serve") {
    return Serve(FindLedger(invocation, console), invocation.request, output, [&] {
      output.End();
      console.out.flush();
    });
  }
  try {
    Answer(invocation, output, console);
  } catch (const Failure&) {
    output.Abandon();
    throw;
  }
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
