#include <fmt/core.h>

#include <future>
#include <unordered_map>

#include "projections/entries/read_ahead.h"
#include "tests/bench/baseline.h"
#include "tests/bench/measure.h"
#include "tests/bench/parts.h"

namespace muster {
namespace {

// The state that a replay builds, by Muster's own Apply.
struct State {
  std::vector<std::unique_ptr<Subject>> subjects;  // By id.
  std::unordered_map<Id, std::vector<std::pair<std::string, Amount>>> balances;
  int64_t events = 0;

  void Take(const pb::Event& event, const Stamp& stamp) {
    ++events;
    if (event.has_created()) {
      subjects.resize(event.subject() + 1);
      subjects.back() = std::make_unique<Subject>();
    }
    if (event.subject() != kWorld) Apply(*subjects[event.subject()], event, stamp);
    if (!event.has_transfer()) return;
    const pb::Transfer& transfer = event.transfer();
    Post(transfer.from(), transfer.tally(), {-transfer.amount()});
    Post(transfer.to(), transfer.tally(), {transfer.amount()});
  }

  void Post(Id holder, const std::string& tally, Amount amount) {
    if (holder == kWorld) return;
    auto& held = balances[holder];
    for (auto& [name, balance] : held) {
      if (name != tally) continue;
      balance += amount;
      return;
    }
    held.emplace_back(tally, amount);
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
  ReadAhead(
      campaign.ledger().log(),
      [&](EntryNumber number, auto bytes, auto& arena) {
        if (is_void[number]) return &pb::Entry::default_instance();
        auto& entry = *google::protobuf::Arena::CreateMessage<pb::Entry>(&arena);
        return &ParseEntry(bytes, number, entry, EntryParts::kEvents);
      },
      [&](const pb::Entry* entry) {
        for (const pb::Event& event : entry->body().events()) {
          state.Take(event, {.entry = entry->number(), .date = {entry->date()}});
        }
      });
  return state;
}

State ReplayBaseline(const Baseline& baseline) {
  State state;
  baseline.Replay([&](const pb::Event& event, const Stamp& stamp) { state.Take(event, stamp); });
  return state;
}

double Megabytes(const std::filesystem::path& folder) {
  uintmax_t bytes = 0;
  for (const auto& file : std::filesystem::recursive_directory_iterator(folder)) {
    bytes += file.is_regular_file() ? file.file_size() : 0;
  }
  return static_cast<double>(bytes) / 1e6;
}

void RaceReplays(Game& game, const Baseline& baseline) {
  State ours;
  State theirs;
  // Clearing a state away is no part of making it.
  std::array<Figures, 2> times;
  for (int run = 0; run < 5; ++run) {
    ours = {};
    times[0].push_back(Milliseconds([&] { ours = ReplayLedger(game.campaign()); }));
    theirs = {};
    times[1].push_back(Milliseconds([&] { theirs = ReplayBaseline(baseline); }));
  }
  if (ours.events != theirs.events || ours.balances != theirs.balances) {
    throw std::runtime_error("the replays disagree");
  }
  RatioRow("Replay every event into state", {Median(times[0]), Median(times[1])});
}

void RaceOneArmy(Played& played, const Baseline& baseline) {
  Books& books = played.game->campaign().books();
  std::array<Figures, 2> times;
  for (const Id army : books.All(pb::Created::ARMY)) {
    std::optional<Subject> ours;
    Subject theirs;
    times[0].push_back(
        Milliseconds([&] { ours = books.subjects().Load(army, {.at = played.midway}); }));
    times[1].push_back(Milliseconds([&] {
      baseline.Replay(army, played.midway, [&](const pb::Event& event, const Stamp& stamp) {
        Apply(theirs, event, stamp);
      });
    }));
    if (ours.value().As<Army>().Members(0) != theirs.As<Army>().Members(0)) {
      throw std::runtime_error("the armies disagree");
    }
  }
  RatioRow("One army at a past date", {Median(times[0]), Median(times[1])});
}

// The baseline only stores a roll that is already made. It has one writer, so clients that took
// turns at it could only be slower than this loop.
void RaceClients(Game& game, Baseline& baseline) {
  constexpr int kClients = 64;
  constexpr int kRollsEach = 20;
  game.Do("roll d20");
  const pb::Entry roll = game.campaign().books().history().Read(game.size());
  const Hosted hosted(game);
  std::vector<Work> clients(kClients);
  for (Work& client : clients) {
    client = hosted.Asking(std::vector<std::string>(kRollsEach, "roll d20"));
  }
  const Work ours = [&] {
    std::vector<std::future<void>> running;
    running.reserve(kClients);
    for (const Work& client : clients) running.push_back(std::async(std::launch::async, client));
    for (std::future<void>& one : running) one.get();
  };
  const Work theirs = [&] {
    for (int i = 0; i < kClients * kRollsEach; ++i) baseline.Commit(roll);
  };
  RatioRow(fmt::format("{} durable rolls from each of {} clients", kRollsEach, kClients),
           Race(7, {ours, theirs}));
}

}  // namespace

void BesideSqlite(Played& played) {
  Game& game = *played.game;
  std::filesystem::create_directory(game.Path("sqlite"));
  Baseline baseline(game.Path("sqlite/baseline.db"), game.campaign());
  Table({"At " + played.title, "Muster", "SQLite", "Ratio"});
  RaceReplays(game, baseline);
  RaceOneArmy(played, baseline);
  RatioRow("`verify`, against a plain replay",
           Race(3, {Process(game, "verify"), [&] { ReplayBaseline(baseline); }}));
  RatioRow("Size on disk", {Megabytes(game.folder()), Megabytes(game.Path("sqlite"))}, "MB");
  RaceClients(game, baseline);
}

}  // namespace muster
