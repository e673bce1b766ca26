// Seeded random campaigns.
#include "tests/support/model.h"
#include "tests/support/simulator.h"
#include "tests/support/testing.h"

namespace muster {
namespace {

std::string Audited(Game& game, int step) {
  const Model model(game.campaign());
  std::string faults = model.CheckHistory() + model.CheckArmies() + model.CheckUnits() +
                       model.CheckClocks() + model.CheckCascade() + model.Compare(kLastDay);
  for (const Day date : model.Dates()) faults += model.Compare(date);
  // Between an amendment's two entries a balance may be short, so only the state is compared.
  return faults + Model(game.campaign(), 1 + (step * 7 % game.size())).Compare(kLastDay);
}

TEST(Simulation, TheBooksEqualAPlainReplayAfterEveryStep) {
  int64_t accepted = 0;
  for (int seed = 0; seed < Seeds(8); ++seed) {
    Game game;
    Simulator simulator(game, seed);
    simulator.Populate(4);
    for (int step = 0; step < 250; ++step) {
      const EntryNumber before = game.size();
      ASSERT_NO_THROW(simulator.Meddle()) << "seed " << seed << ": " << simulator.line();
      if (game.size() == before) continue;
      ASSERT_EQ(Audited(game, step), "") << "seed " << seed << ": " << simulator.line();
      if (step % 25 != 0) continue;
      game.Play("export archive --players -o " + game.Path("archive"));
      ASSERT_NO_THROW(Game::CloneOf(game.Path("archive"))) << "seed " << seed;
      game.Close();
    }
    accepted += simulator.accepted();
    EXPECT_NO_THROW(game.Play(
        "verify\nlog --void --all\nstatus\ndice-stats\nbalance\nleaderboard soldiers --all"))
        << "seed " << seed;
  }
  EXPECT_GT(accepted, 100 * Seeds(8));
}

TEST(Simulation, ThousandsOfArmiesAddUpAndVerify) {
  // Twenty short campaigns share a log, each rewound before the next, to spare making a folder for
  // each.
  for (int first = 0; first < Seeds(2'000); first += 20) {
    Game game(fmt::format("--seed {}", first));
    for (int seed = first; seed < first + 20; ++seed) {
      game.Play("advance 1 day");
      const std::string start = game.Do("date -1d")["date"];
      Simulator simulator(game, seed);
      simulator.Populate(2);
      for (int step = 0; step < 20; ++step) {
        ASSERT_NO_THROW(simulator.Skirmish()) << "seed " << seed << ": " << simulator.line();
      }
      ASSERT_EQ(Model(game.campaign()).CheckArmies(), "") << "seed " << seed;
      game.Play(fmt::format("rewind {} --reason next", Quoted(start)));
    }
    ASSERT_NO_THROW(game.Play("verify")) << "seeds from " << first;
  }
}

TEST(Simulation, TheSameSeedAndCommandsGiveTheSameDiceAndState) {
  std::vector<std::string> told;
  for (const char* seed : {"same", "same", "another"}) {
    Game game(fmt::format("--calendar harptos --seed {}", seed));
    Simulator simulator(game, 1);
    simulator.Populate(3);
    for (int evening = 0; evening < 20; ++evening) simulator.PlayEvening();
    told.push_back(game.Text("log --void --all") + game.Text("status") +
                   game.Text("status Army0 --all"));
  }
  EXPECT_EQ(told[0], told[1]);
  EXPECT_NE(told[0], told[2]);
}

}  // namespace
}  // namespace muster
