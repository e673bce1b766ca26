// Prints the tables of docs/performance.md. `--quick` plays a tenth as much; `--keep DIR` leaves a
// copy of the large campaign there, to profile.
#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>

#include <chrono>
#include <future>
#include <thread>
#include <unordered_map>

#include "campaign/guests.h"
#include "cli/script.h"
#include "projections/read_ahead.h"
#include "rules/text.h"
#include "server/client.h"
#include "server/http_server.h"
#include "tests/bench/baseline.h"
#include "tests/support/simulator.h"

namespace muster {
namespace {

namespace fs = std::filesystem;
using Work = std::function<void()>;

// The median of each, in milliseconds. They take turns, so that a busy moment hits all alike.
std::vector<double> Race(int runs, const std::vector<Work>& works) {
  std::vector<std::vector<double>> times(works.size());
  for (int run = 0; run < runs; ++run) {
    for (size_t i = 0; i < works.size(); ++i) {
      const auto start = std::chrono::steady_clock::now();
      works[i]();
      times[i].push_back(
          std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
              .count());
    }
  }
  std::vector<double> medians;
  for (std::vector<double>& each : times) {
    std::ranges::sort(each);
    medians.push_back(each[each.size() / 2]);
  }
  return medians;
}

// A command as a whole process.
Work Process(Game& game, const std::string& line) {
  game.Close();
  return [words = SplitWords(fmt::format("muster -C {} {}", game.folder().string(), line)),
          line]() mutable {
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    int status = posix_spawn(&child, MUSTER_PROGRAM, &actions, nullptr, arguments.data(), environ);
    if (status == 0) waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    if (status != 0) throw std::runtime_error("failed: " + line);
  };
}

void Table(std::string_view work, std::string_view first, std::string_view second) {
  fmt::print("\n| {} | {} | {} | Ratio |\n|---|--:|--:|--:|\n", work, first, second);
}

void Row(std::string_view work, const std::vector<double>& figures, std::string_view unit = "ms") {
  fmt::print("| {0} | {1:.{4}f} {3} | {2:.{4}f} {3} | {5:.2f} |\n", work, figures[0], figures[1],
             unit, std::min(figures[0], figures[1]) < 1 ? 2 : 1, figures[1] / figures[0]);
  std::fflush(stdout);
}

// Returns the events that it came to.
int64_t PlayUntil(Game& game, int64_t wanted) {
  Simulator simulator(game, 1);
  simulator.Populate(50);
  int64_t events = 0;
  for (EntryNumber counted = 0; events < wanted;) {
    for (int evening = 0; evening < 10; ++evening) simulator.PlayEvening();
    while (counted < game.size()) {
      events += game.campaign().books().history().Read(++counted).body().events_size();
    }
    game.campaign().Commit();
  }
  game.Close();
  return events;
}

// The state that a replay builds, by Muster's own Apply.
struct State {
  std::unordered_map<Id, Subject> subjects;
  std::map<Account, Amount> balances;
  int64_t events = 0;

  void Take(const pb::Event& event, const Stamp& stamp) {
    ++events;
    if (event.subject() != kWorld) Apply(subjects[event.subject()], event, stamp);
    if (!event.has_transfer()) return;
    const pb::Transfer& transfer = event.transfer();
    if (transfer.from() != kWorld) {
      balances[{transfer.from(), transfer.tally()}] += {-transfer.amount()};
    }
    if (transfer.to() != kWorld) balances[{transfer.to(), transfer.tally()}] += {transfer.amount()};
  }
};

State ReplayLedger(Campaign& campaign) {
  std::vector<bool> is_void(campaign.ledger().log().size() + 1);
  campaign.ledger().store().Scan(
      Store::kDerived, Key(Index::kVoids), "", [&](auto key, auto turns) {
        is_void[ReadBigEndian<EntryNumber>(key)] = turns.size() / sizeof(EntryNumber) % 2 == 1;
        return true;
      });
  State state;
  ReadAhead(campaign.ledger().log(), [&](const pb::Entry& entry, std::string_view) {
    if (is_void[entry.number()]) return;
    for (const pb::Event& event : entry.body().events()) {
      state.Take(event, {.entry = entry.number(), .date = {entry.date()}});
    }
  });
  return state;
}

State ReplayBaseline(const Baseline& baseline) {
  State state;
  baseline.Replay([&](const pb::Event& event, const Stamp& stamp) { state.Take(event, stamp); });
  return state;
}

double Megabytes(const fs::path& folder) {
  uintmax_t bytes = 0;
  for (const auto& file : fs::recursive_directory_iterator(folder)) {
    bytes += file.is_regular_file() ? file.file_size() : 0;
  }
  return static_cast<double>(bytes) / 1e6;
}

// A date halfway through the campaign.
std::string Midway(Game& game) {
  Books& books = game.campaign().books();
  return Quoted(books.calendar().Format(
      {std::midpoint(books.TodayAsOf(kCampaign).number, books.today().number)}));
}

void AfterManyCommands(int commands) {
  Game fresh;
  Game worn;
  Race(commands, {Process(worn, "roll d20")});
  Table("A whole command", "At the start", fmt::format("After {} commands", Grouped(commands)));
  for (const char* line : {"roll d20", "status"}) {
    Row(fmt::format("`{}`", line), Race(51, {Process(fresh, line), Process(worn, line)}));
  }
  const fs::recursive_directory_iterator files(worn.folder());
  fmt::print("\nThe folder then holds {} files.\n", std::distance(begin(files), end(files)));
}

void BesideSqlite(Game& game, int64_t events) {
  fs::create_directory(game.Path("sqlite"));
  const Baseline baseline(game.Path("sqlite/baseline.db"), game.campaign());
  const State ours = ReplayLedger(game.campaign());
  const State theirs = ReplayBaseline(baseline);
  if (ours.events != theirs.events || ours.balances != theirs.balances) {
    throw std::runtime_error("the replays disagree");
  }
  Table(fmt::format("At {} events", Grouped(events)), "Muster", "SQLite");
  Row("Replay every event into state",
      Race(5, {[&] { ReplayLedger(game.campaign()); }, [&] { ReplayBaseline(baseline); }}));
  Books& books = game.campaign().books();
  const Id army = books.Named("Army7")->id;
  const Day date = ParseDate(SplitWords(Midway(game)).at(0), books.reckoning(), {});
  Row("One army at a past date",
      Race(21, {[&] { books.subjects().Load(army, {.at = date}); },
                [&] {
                  Subject subject;
                  baseline.Replay(army, date, [&](const pb::Event& event, const Stamp& stamp) {
                    Apply(subject, event, stamp);
                  });
                }}));
  Row("`verify`, against a plain replay",
      Race(1, {Process(game, "verify"), [&] { ReplayBaseline(baseline); }}));
  Row("Size on disk", {Megabytes(game.folder()), Megabytes(game.Path("sqlite"))}, "MB");
}

// A campaign behind a server, asked over HTTP with a new connection each time.
class Hosted {
 public:
  explicit Hosted(Game& game)
      : token_(Guests(game.folder() / kLedgerFolder)
                   .Invite({.name = "Bench", .role = Role::kReferee})),
        server_(game.folder() / kLedgerFolder, "127.0.0.1:0"),
        thread_([this] { server_.Run(); }) {}
  Hosted(const Hosted&) = delete;
  Hosted& operator=(const Hosted&) = delete;
  ~Hosted() { server_.Stop(); }

  // Each of the clients gives the command that many times.
  Work Asking(const std::string& line, int clients, int times) const {
    return [=, client = Client(server_.url(), token_),
            request = ParseCommandLine(SplitWords(line)).request] {
      std::vector<std::future<void>> running(clients);
      for (std::future<void>& one : running) {
        one = std::async(std::launch::async, [&] {
          for (int i = 0; i < times; ++i) {
            if (client.Ask(request).exit_code() != 0) throw std::runtime_error("failed: " + line);
          }
        });
      }
      for (std::future<void>& one : running) one.get();
    };
  }

 private:
  std::string token_;
  HttpServer server_;
  std::jthread thread_;
};

void AsItGrows(Game& large, int64_t events) {
  Game small;
  Table("A whole command", fmt::format("{} events", Grouped(PlayUntil(small, 10'000))),
        fmt::format("{} events", Grouped(events)));
  const auto at = [](Game& game) { return Process(game, "status Army7 --at " + Midway(game)); };
  Row("`status Army7 --at`", Race(21, {at(small), at(large)}));
  for (const char* line :
       {"status", "status Army7", "leaderboard kills", "log Army7", "balance General7",
        "dice-stats", "audit last", "receipt last", "roll d20", "undo"}) {
    Row(fmt::format("`{}`", line), Race(21, {Process(small, line), Process(large, line)}));
  }
  const std::array<Hosted, 2> hosts = {Hosted(small), Hosted(large)};
  const auto served = [&](const std::string& what, const char* line, int clients, int times) {
    Row(what + ", through the server",
        Race(11, {hosts[0].Asking(line, clients, times), hosts[1].Asking(line, clients, times)}));
  };
  for (const char* line : {"status", "trend Army7", "roll d20"}) {
    served(fmt::format("`{}`", line), line, 1, 1);
  }
  served("640 rolls from 64 clients", "roll d20", 64, 10);
}

void OfOdds() {
  Game game;
  const auto odds = [&](int fighters) {
    return Process(
        game, fmt::format("odds --ally '{0} A level 1 morale 8' --foe '{0} B level 1 morale 8'",
                          fighters));
  };
  Table("10,000 battles", "100 a side", "1,000 a side");
  Row("`odds`", Race(3, {odds(100), odds(1'000)}));
}

}  // namespace
}  // namespace muster

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  const int share = std::ranges::count(words, "--quick") > 0 ? 10 : 1;
  muster::AfterManyCommands(2'000 / share);
  muster::Game large;
  const int64_t events = muster::PlayUntil(large, 1'000'000 / share);
  if (words.size() > 1 && words.end()[-2] == "--keep") {
    std::filesystem::copy(large.folder(), words.back(), std::filesystem::copy_options::recursive);
  }
  muster::BesideSqlite(large, events);
  muster::AsItGrows(large, events);
  muster::OfOdds();
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
