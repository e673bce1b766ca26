#include "tests/bench/played.h"

#include <fmt/core.h>

#include <numeric>
#include <ranges>

#include "rules/text.h"
#include "tests/support/simulator.h"

namespace muster {
namespace {

void PlayUntil(Game& game, int64_t wanted, uint64_t seed) {
  Simulator simulator(game, seed);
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
}

}  // namespace

Played::Played(int64_t events, uint64_t seed, const std::filesystem::path& kept)
    : title(Count(events, "event")) {
  namespace fs = std::filesystem;
  const fs::path copy = kept / fmt::format("{}-{}", events, seed);
  if (!kept.empty() && fs::exists(copy)) {
    fs::remove_all(game->folder());
    fs::copy(copy, game->folder(), fs::copy_options::recursive);
  } else {
    PlayUntil(*game, events, seed);
    if (!kept.empty()) fs::copy(game->folder(), copy, fs::copy_options::recursive);
  }
  Books& books = game->campaign().books();
  midway = {std::midpoint(books.TodayAsOf(kCampaign).number, books.today().number)};
  midway_text = Quoted(books.calendar().Format(midway));
  const std::vector<Id> fought =
      books.directory().Listed(pb::Created::BATTLE, kLastDay, /*with_ended=*/true);
  for (const Id id : fought | std::views::reverse | std::views::take(100)) {
    battles.push_back(books.Get(id).name);
  }
  game->Close();
}

}  // namespace muster
