// Seeded random campaigns.
#include "tests/support/model.h"
#include "tests/support/simulator.h"
#include "tests/support/testing.h"

namespace muster {
namespace {

// It compares about so many of the dates, and others at the next step.
std::string Audited(Game& game, int step, size_t dates = SIZE_MAX) {
  const Model model(game.campaign());
  std::string faults = model.CheckHistory() + model.CheckArmies() + model.CheckUnits() +
                       model.CheckHoldings() + model.CheckClocks() + model.CheckCascade() +
                       model.Compare(kLastDay);
  const std::vector<Day> all = model.Dates();
  const size_t stride = 1 + (all.size() / dates);
  for (size_t i = step % stride; i < all.size(); i += stride) faults += model.Compare(all[i]);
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

// Such as "Ada 12.5", for each purse that is not empty.
std::set<std::string> PursesByHledger(Game& game) {
  game.Run("export journal -o " + game.Path("journal"));
  const Result result =
      Shell("hledger -f journal balance purses --no-total -O json", game.Path(""));
  std::set<std::string> purses;
  for (const Json& row : Json(Json::parse(result.out)[0])) {
    purses.insert(fmt::format("{} {}", row[0].get<std::string>().substr(std::size("purses:") - 1),
                              row[3][0]["aquantity"]["floatingPoint"].get<double>()));
  }
  return purses;
}

TEST(Simulation, AnOpenTableMakesAndLosesNothingButWhatItsEntriesSay) {
  std::set<std::string> played;
  for (int seed = 0; seed < Seeds(12); ++seed) {
    Game game;
    Simulator simulator(game, seed);
    simulator.Populate(3);
    for (int step = 0; step < 300; ++step) {
      const EntryNumber before = game.size();
      ASSERT_NO_THROW(step % 10 == 0 ? simulator.Meddle() : simulator.KeepTheBooks())
          << "seed " << seed << ": " << simulator.line();
      if (game.size() == before) continue;
      ASSERT_EQ(Audited(game, step, /*dates=*/3), "")
          << "seed " << seed << ": " << simulator.line();
    }
    played.insert(simulator.commands().begin(), simulator.commands().end());
    game.Play("verify\nexport archive --players -o " + game.Path("archive"));
    ASSERT_NO_THROW(Game::CloneOf(game.Path("archive"))
                        ->Play("log --void --all\nstatus\nupkeep\ninventory\ngames\ndue"))
        << "seed " << seed;
    for (const Json& name : Pluck(game.Do("names --ended")["names"], "name")) {
      ASSERT_NO_THROW(game.Play("status --history " + Quoted(name.get<std::string>())))
          << "seed " << seed << ": " << name;
    }

    std::set<std::string> purses;
    for (const Json& row : Json(game.Do("balance --tally money")["balances"])) {
      purses.insert(
          fmt::format("{} {}", row["name"].get<std::string>(), row["balance"].get<double>()));
    }
    EXPECT_EQ(PursesByHledger(game), purses) << "seed " << seed;
  }
  EXPECT_THAT(played, testing::IsSupersetOf(
                          Split("item add, item set, item give, item use, item buy, item sell, "
                                "item identify, upkeep add, upkeep set, upkeep end, repay, "
                                "downtime, remind, propose, approve, decline, session plan, "
                                "session signup, session withdraw, session cancel, session join, "
                                "session leave, amend, character die, undo, rewind, restore",
                                ",")));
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
