#include "server/publish.h"

#include <fmt/format.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "campaign/arguments.h"
#include "campaign/commands/interface_commands.h"
#include "ledger/archive.h"
#include "projections/view.h"
#include "projections/views/leaderboard.h"
#include "rules/text.h"
#include "server/answer.h"
#include "server/assets.h"
#include "server/wire.h"

namespace muster {
namespace {

namespace fs = std::filesystem;

// Each is a replay of the army, so only this many get a page.
constexpr uint32_t kMostSoldierPages = 300;

// A browser lets a page on disk load scripts, but not fetch. So each answer is a call in one of 256
// scripts, chosen by the hash of its question; server/page/site.js reads them.
class Publisher {
 public:
  Publisher(Campaign& campaign, fs::path folder)
      : campaign_(campaign),
        view_(campaign.books(), {}, /*sees_sealed=*/false),
        folder_(std::move(folder)),
        dates_(DatesOf(kWorld)) {}

  void Write(Report& report) {
    for (const char* command : {"status", "log", "calendar"}) Add({command}, dates_);
    Add({"dice-stats"});
    for (const char* board : kLeaderboards) {
      Add({"leaderboard", {{"BOARD", board}}}, dates_);
    }
    for (int kind = pb::Created::CHARACTER; kind <= pb::Created::Kind_MAX; ++kind) {
      for (const Id id : view_.All(static_cast<Kind>(kind), /*with_ended=*/true)) {
        AddSubject(Subject(view_.Get(id)));
      }
    }
    for (EntryNumber entry = 1; entry <= view_.last_entry(); ++entry) {
      report.Progress("Publishing", entry, view_.last_entry());
      for (const char* command : {"audit", "receipt"}) {
        Add({command, {{"ENTRY", std::to_string(entry)}}});
      }
    }
    for (size_t shard = 0; shard < shards_.size(); ++shard) Append(shard);
    nlohmann::json dates = nlohmann::json::object();
    for (const Day day : dates_) dates[view_.lexicon().Date(day).text()] = day.number;
    for (const Asset& asset : Assets()) Save(asset.name, asset.contents, std::ios::trunc);
    Save("dates.js", fmt::format("window.musterDates = {};\n", dates.dump()), std::ios::trunc);
  }

 private:
  struct Question {
    std::string command;
    std::vector<std::pair<std::string, std::string>> arguments;
  };

  std::set<Day> DatesOf(Id id) {
    std::set<Day> dates;
    for (const Feed& feed : {UsesOf(id), MentionsOf(id)}) {
      view_.history().Scan(feed, kLastDay, [&](const Trace& trace) {
        if (!trace.is_void) dates.insert(trace.date);
        return true;
      });
    }
    if (id == kWorld) dates.insert(view_.today());
    return dates;
  }

  void AddSubject(const Subject& subject) {
    const std::set<Day> dates = subject.If<Party>() != nullptr ? dates_ : DatesOf(subject.id);
    std::set<std::string> names(subject.former_names.begin(), subject.former_names.end());
    names.insert(subject.name);
    for (const std::string& name : names) {
      for (const char* command : {"status", "log", "balance", "trend"}) {
        Add({command, {{"NAME", name}}}, dates);
      }
      Add({"dice-stats", {{"NAME", name}}});
      const auto* army = subject.If<Army>();
      for (uint32_t number = 1;
           army != nullptr && number <= std::min(army->joined, kMostSoldierPages); ++number) {
        Add({"status", {{"NAME", name}, {"--soldier", std::to_string(number)}}});
      }
      if (subject.If<Battle>() == nullptr) continue;
      for (const EntryNumber step : view_.history().Live(UsesOf(subject.id), {})) {
        Add({"status", {{"NAME", name}, {"--as-of", std::to_string(step)}}});
      }
    }
  }

  // Its answer now, and on each of the dates where that differs from the one before.
  void Add(const Question& question, const std::set<Day>& dates = {}) {
    std::string key = question.command;
    for (const auto& [name, value] : question.arguments) key += fmt::format("\n{}={}", name, value);
    const size_t shard = static_cast<uint8_t>(Sha256({key}).bytes[0]);
    const auto add = [&](const std::string& day, const std::string& answer) {
      shards_.at(shard) +=
          fmt::format("musterAnswer({}, {}, {});\n", nlohmann::json(key).dump(), day, answer);
    };
    add("null", Answer(question, question.command == "log" ? "--all" : "", ""));
    std::string before;
    for (const Day day : dates) {
      const std::string answer = Answer(question, "--at", view_.lexicon().Date(day).text());
      if (answer != std::exchange(before, answer)) add(std::to_string(day.number), answer);
    }
    if (shards_.at(shard).size() > size_t{64} * 1024) Append(shard);
  }

  // Asked as a player from afar, so nothing can come out that the server would keep back.
  std::string Answer(const Question& question, std::string_view option, const std::string& value) {
    pb::Request request;
    request.set_command(question.command);
    for (const auto& [name, text] : question.arguments) AddArgument(request, name, text);
    if (!option.empty()) AddArgument(request, option, value);
    const pb::Answer answer = Gather([&](Sink& sink) {
      campaign_.Handle(request, {.role = Role::kPlayer, .guest = "the site"}, sink);
    });
    // A refusal is an answer too, but damage must stop the whole site.
    if (answer.exit_code() == static_cast<int>(Failure::Kind::kDamage)) ThrowIfFailed(answer);
    return EncodeAnswer(answer, Dialect::kBlocks);
  }

  void Append(size_t shard) {
    const bool is_new = started_.insert(shard).second;
    Save(fmt::format("answers/{:02x}.js", shard), std::exchange(shards_.at(shard), {}),
         is_new ? std::ios::trunc : std::ios::app);
  }

  void Save(std::string_view name, std::string_view contents, std::ios::openmode mode) const {
    std::ofstream file(folder_ / name, mode);
    if (!(file << contents).flush()) {
      Refuse(fmt::format("{} could not be written.", (folder_ / name).string()),
             "Check that the disk has room, and publish again.");
    }
  }

  Campaign& campaign_;
  View view_;
  fs::path folder_;
  std::set<Day> dates_;
  std::array<std::string, 256> shards_;
  std::set<size_t> started_;
};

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
  if (!fs::exists(folder / "answers/00.js") && std::ranges::any_of(Assets(), taken)) {
    Refuse(fmt::format("{} holds a site that is not Muster's.", folder.string()),
           "Name a new folder.");
  }
  fs::create_directories(folder / "answers");
  Publisher(campaign, folder).Write(report);
  report.Field("folder", "", query.Typed(site));
  report.Say(
      "Open {} in a browser, or put the folder on any web host. It holds only what players may "
      "see.",
      (fs::path(query.Typed(site)) / "index.html").string());
}

}  // namespace muster
