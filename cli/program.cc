#include "cli/program.h"

#include <fmt/core.h>

#include "campaign/arguments.h"
#include "cli/script.h"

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

void Carry(Invocation invocation, const Console& console) {
  const CommandRow& row = *invocation.row;
  const Format format = invocation.format.value_or(Format::kText);
  const Arguments arguments(invocation.request);
  if (row.words == "run") {
    const std::string script = ReadInput(arguments.Text("FILE"));
    Campaign campaign(FindLedger(invocation, console), row.access);
    return RunScript(script, campaign, format, console);
  }
  const std::string folder = invocation.campaign.value_or(console.campaign);
  if (row.words == "init" && !arguments.Has("DIR") && !folder.empty())
    AddArgument(invocation.request, "DIR", folder);
  const Caller caller = Complete(invocation, format, console);
  Output output(console, console.out, format, invocation.request);
  try {
    if (row.access.needs == Access::kNothing || arguments.Has("--template")) {
      Campaign::HandleAlone(invocation.request, caller, output);
      return output.End();
    }
    Campaign campaign(FindLedger(invocation, console), row.access);
    campaign.Handle(invocation.request, caller, output);
    // The answer need not wait while the store tidies up.
    output.End();
    console.out.flush();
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
    WithSystemErrors([&] { Carry(ParseCommandLine(words), console); });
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
