// Whether commands slow down as a campaign grows.
#include <fmt/core.h>

#include <boost/algorithm/string/replace.hpp>
#include <list>
#include <map>

#include "cli/script.h"
#include "rules/text.h"
#include "tests/bench/measure.h"
#include "tests/bench/parts.h"
#include "tests/support/tour.h"

namespace muster {
namespace {

void GrowthTable(const std::string& work, std::span<Played> campaigns, bool with_memory = false) {
  std::vector<std::string> headings = {work};
  for (const Played& played : campaigns) headings.push_back(played.title);
  headings.emplace_back("Ratio");
  if (with_memory) headings.emplace_back("Peak memory");
  Table(headings);
}

// No two entries or battles are alike, so each run takes another.
std::string Filled(std::string line, const Played& played, int run = 0) {
  boost::algorithm::replace_all(line, "DATE", played.midway_text);
  boost::algorithm::replace_all(line, "BATTLE", played.battles.at(run % played.battles.size()));
  boost::algorithm::replace_all(line, "FOLDER", played.game->Path(""));
  const uint64_t size = Ledger::SizeOf(played.game->folder() / kLedgerFolder);
  boost::algorithm::replace_all(line, "LATEST", std::to_string(size));
  return boost::algorithm::replace_all_copy(line, "ENTRY", std::to_string((size / 2) + run));
}

constexpr int kRuns = 41;

// Does the next of the works that `make` gives, each time that it is called.
Work InTurn(const std::function<Work(int run)>& make) {
  std::vector<Work> works(kRuns);
  for (int run = 0; run < kRuns; ++run) works[run] = make(run);
  return [works, run = 0]() mutable { works.at(run++)(); };
}

std::list<Hosted> Host(std::span<Played> campaigns) {
  std::list<Hosted> hosts;
  for (Played& played : campaigns) hosts.emplace_back(*played.game);
  return hosts;
}

// Plays the tour in each campaign, and prints its middling command and those that grow most.
// `work` gives nothing for a command that it cannot time.
void RaceTour(std::span<Played> campaigns, int first_round, int rounds,
              const std::function<Work(size_t campaign, const std::string& line)>& work) {
  const std::vector<std::string> lines = TourLines();
  std::map<std::string, std::vector<Figures>> times;
  for (int round = first_round; round < first_round + rounds; ++round) {
    for (const std::string& line : lines) {
      for (size_t i = 0; i < campaigns.size(); ++i) {
        const Work one = work(i, TourLine(line, *campaigns[i].game, round));
        if (one == nullptr) continue;
        times[line].resize(campaigns.size());
        times[line][i].push_back(Milliseconds(one));
      }
    }
  }
  std::vector<std::string> timed;
  std::vector<std::vector<Figures>> figures;
  for (const auto& [line, each] : times) {
    timed.push_back(line);
    figures.push_back(each);
  }
  GrowthRows(timed, figures);
}

}  // namespace

void TimeEveryday(std::span<Played> campaigns) {
  GrowthTable("A whole command", campaigns);
  double peak = 0;
  for (const std::string line :
       {"status", "status --at DATE", "status Army7", "status Army7 --at DATE", "leaderboard kills",
        "leaderboard soldiers", "log", "log Army7", "balance", "balance General7", "audit last",
        "audit ENTRY", "receipt ENTRY", "roll d20", "undo"}) {
    std::vector<Work> works;
    for (Played& played : campaigns) {
      works.push_back(
          InTurn([&](int run) { return Process(*played.game, Filled(line, played, run)); }));
    }
    RatioRow("`" + line + "`", Race(kRuns, works));
    peak = std::max(peak,
                    CostOf(*campaigns.back().game, Filled(line, campaigns.back())).peak_mebibytes);
  }
  fmt::print("\nThe most memory that any of them took in the largest was {}.\n",
             Figure(peak, "MiB"));
}

void TimePages(std::span<Played> campaigns) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> pages = {
      {"The campaign", {"status"}},
      {"The campaign at a past date", {"status --at DATE"}},
      {"An army", {"status Army7", "trend Army7"}},
      {"A soldier", {"status Army7 --soldier 9"}},
      {"A character", {"status General7", "trend General7"}},
      {"A battle",
       {"status BATTLE", "log BATTLE --all", "status BATTLE --as-of LATEST", "audit ENTRY"}},
      {"The log", {"log"}},
      {"A statement", {"balance General7"}},
      {"A leaderboard", {"leaderboard xp"}},
      {"An audit", {"audit ENTRY", "audit ENTRY"}},
      {"The dice", {"dice-stats"}},
      {"The calendar", {"calendar"}}};
  const std::list<Hosted> hosts = Host(campaigns);
  GrowthTable("The requests of a page", campaigns);
  for (const auto& [page, lines] : pages) {
    std::vector<Work> works;
    for (const Hosted& host : hosts) {
      works.push_back(InTurn([&, typed = lines](int run) {
        std::vector<std::string> filled = typed;
        for (std::string& line : filled) line = Filled(line, campaigns[works.size()], run);
        return host.Asking(filled);
      }));
    }
    RatioRow(page, Race(kRuns, works));
  }
}

void TimeTheRest(std::span<Played> campaigns, int rounds) {
  GrowthTable("The rest, as whole commands", campaigns);
  RaceTour(campaigns, 0, rounds,
           [&](size_t i, const std::string& line) { return Process(*campaigns[i].game, line); });
  GrowthTable("The rest, through the server", campaigns);
  const std::list<Hosted> hosts = Host(campaigns);
  RaceTour(campaigns, rounds, rounds, [&](size_t i, const std::string& line) {
    const bool local = ParseCommandLine(SplitWords(line)).row->access.local;
    return local ? nullptr : std::next(hosts.begin(), i)->Asking({line});
  });
}

void TimeLongWork(Played& played) {
  Table({"At " + played.title, "Time", "Peak memory"});
  for (const std::string line :
       {"verify", "rebuild", "export archive -o FOLDER/archive",
        "clone FOLDER/archive FOLDER/clone", "fork FOLDER/fork", "export journal", "log --all",
        "log --raw", "log --search dragon", "log --kind adopt", "dice-stats --at DATE",
        "status --as-of ENTRY", "status Army7 --fallen", "leaderboard soldiers --all"}) {
    const Cost cost = CostOf(*played.game, Filled(line, played));
    Row({"`" + boost::algorithm::replace_all_copy(line, "FOLDER/", "") + "`",
         Figure(cost.milliseconds, "ms"), Figure(cost.peak_mebibytes, "MiB")});
  }
}

void TimeWear(int commands) {
  Game fresh;
  Game worn;
  Race(commands, {Process(worn, "roll d20")});
  Table({"A whole command", "At the start", fmt::format("After {} commands", Grouped(commands)),
         "Ratio"});
  for (const std::string line : {"roll d20", "status"}) {
    RatioRow("`" + line + "`", Race(51, {Process(fresh, line), Process(worn, line)}));
  }
  const std::filesystem::recursive_directory_iterator files(worn.folder());
  fmt::print("\nThe folder then holds {} files.\n", std::distance(begin(files), end(files)));
}

void TimeOdds() {
  Game game;
  const auto odds = [&](int fighters) {
    return Process(
        game, fmt::format("odds --ally '{0} A level 1 morale 8' --foe '{0} B level 1 morale 8'",
                          fighters));
  };
  Table({"10,000 battles", "100 a side", "1,000 a side", "Ratio"});
  RatioRow("`odds`", Race(3, {odds(100), odds(1'000)}));
}

}  // namespace muster
