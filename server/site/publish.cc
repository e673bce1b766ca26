#include "server/site/publish.h"

#include <fmt/format.h>

#include "campaign/commands/interface_commands.h"
#include "campaign/query.h"
#include "ledger/archive.h"
#include "server/assets.h"
#include "server/site/publisher.h"

namespace muster {
namespace {

namespace fs = std::filesystem;

// Those of an earlier site, by how they begin.
std::vector<fs::path> ScriptsIn(const fs::path& answers) {
  constexpr std::string_view kMark = "muster";
  std::vector<fs::path> scripts;
  if (!fs::is_directory(answers)) return scripts;
  for (const fs::directory_entry& file : fs::directory_iterator(answers)) {
    if (file.is_regular_file() && file.path().extension() == ".js" &&
        ReadFile(file, kMark.size()).starts_with(kMark)) {
      scripts.push_back(file);
    }
  }
  return scripts;
}

// The whole folder goes to a web host, with all that was in it before.
void CheckHoldsNoSecrets(const fs::path& folder) {
  const auto refuse = [&](const fs::path& secret, const char* what) {
    Refuse(fmt::format("A site in {} would lie with {}, which {}.", folder.string(),
                       secret.string(), what),
           "Name a folder of its own for the site, such as `muster publish site`.");
  };
  const auto check_folder = [&](const fs::path& one) {
    if (Ledger::IsAt(one)) refuse(one, "holds a campaign's secret keys");
  };
  for (fs::path above = fs::weakly_canonical(fs::absolute(folder)); above.has_relative_path();
       above = above.parent_path()) {
    check_folder(above);
  }
  if (!fs::exists(folder)) return;
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(folder, fs::directory_options::skip_permission_denied)) {
    if (entry.is_directory()) check_folder(entry);
    // The walk does not follow a link, but a web server may.
    if (entry.is_symlink()) check_folder(entry.path() / kLedgerFolder);
    if (entry.is_regular_file() && AudienceOf(ReadFile(entry, 0)) == Audience::kReferee) {
      refuse(entry, "is a referee's archive, with all that is sealed");
    }
  }
}

}  // namespace

void HandleOrPublish(Campaign& campaign, const pb::Request& request, const Caller& caller,
                     Sink& sink) {
  if (request.command() != "publish" || !caller.local()) {
    return campaign.Handle(request, caller, sink);
  }
  CheckRequest(request);
  Query query(request, caller, &campaign, sink);
  const PathParam& site = ParamsOf<PublishSite>().folder;
  const fs::path folder = query[site];
  Report& report = query.report();

  CheckHoldsNoSecrets(folder);
  const auto taken = [&](const Asset& asset) { return fs::exists(folder / asset.name); };
  const fs::path answers = folder / kAnswersFolder;
  const std::vector<fs::path> earlier = ScriptsIn(answers);
  if (earlier.empty() && std::ranges::any_of(SiteAssets(), taken)) {
    Refuse(fmt::format("{} holds a site that is not Muster's.", folder.string()),
           "Name a new folder.");
  }
  fs::create_directories(answers);
  for (const fs::path& script : earlier) fs::remove(script);
  WriteSite(campaign, folder, report);
  report.Field("folder", "", query.Typed(site));
  report.Say(
      "Open {} in a browser, or put the folder on any web host. It holds only what players may "
      "see.",
      (fs::path(query.Typed(site)) / "index.html").string());
}

}  // namespace muster
