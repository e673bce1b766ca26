// Tallies, clocks, parties and game sessions.
#include "tests/support/testing.h"

namespace muster {
namespace {

Json Money(Game& game, const std::string& who) { return game.Do("status " + who)["money"]; }

TEST(Tallies, APaymentMustLeaveEnoughForEveryLaterOne) {
  Game game;
  game.Play("character add Ana --money 100\npay Ana 80 --on +10d");
  EXPECT_THAT(game.Refusal("pay Ana 30"), HasSubstr("only 20 sp on 11 Ches 1492"));
  game.Play("award Ana --money 0.2gp --on +5d\npay Ana 30");
  EXPECT_EQ(Money(game, "Ana --at +4d"), 70);
  EXPECT_EQ(Money(game, "Ana"), 0);
  EXPECT_THAT(game.Refusal("award Ana --money 1 --on -1d"), HasSubstr("does not exist until"));
  EXPECT_THAT(game.Refusal("award Ana --money 1000000000000"), HasSubstr("limit"));
}

TEST(Tallies, SettingABalanceSetsWhatStatusShows) {
  Game game;
  game.Play(
      "character add Ana --money 100\naward Ana --money 50 --xp 400 --on +4d\ncharacter set Ana "
      "--money 120\nruling Ana xp=500 --reason recount");
  EXPECT_EQ(Pluck(game.Do("balance")["balances"], "balance"), List({120, 500}));
}

TEST(Tallies, AnAwardAndItsUndoAThousandTimesOverChangeNothing) {
  Game game;
  game.Play("character add Ana --money 0.1");
  for (int i = 0; i < 1'000; ++i) game.Play("award Ana --money 0.07 --xp 1\nundo");
  EXPECT_EQ(game.Do("balance")["balances"],
            Json::parse(R"([{"name": "Ana", "tally": "money", "balance": 0.1}])"));
}

TEST(Tallies, AStatementShowsTheLatestAndCountsEverything) {
  Game game;
  game.Play("character add Ana");
  for (int i = 0; i < 50; ++i) game.Play("award Ana --money 1.5gp");
  EXPECT_THAT(game.Text("balance Ana"), AllOf(HasSubstr("3,750 sp"), HasSubstr("latest 20")));
  const Json statement = game.Do("balance Ana")["statement"];
  EXPECT_EQ(statement.size(), 50);
  EXPECT_EQ(statement[1]["balance"], 150);
}

TEST(Clocks, ARefusalNamesTheEntryInTheWayAndTheDateThatWorks) {
  Game game;
  RaiseHost(game, 4, {0});
  game.Play("soldier name Host 1 Wick --on +9d");
  EXPECT_THAT(game.Refusal("group form Host Van --soldiers 1 --on +2d"),
              AllOf(HasSubstr("(entry 5)"), HasSubstr("--on \"10 Ches 1492\"")));
  game.Play("group form Host Van --soldiers 1\naward Aldric --xp 5 --on today");
  EXPECT_EQ(game.Do("status Host")["date"], "10 Ches 1492");
}

TEST(Sessions, EachPartyKeepsItsOwnDate) {
  Game game;
  game.Play(R"(character add Ana
               character add Bo
               party add First --with Ana
               party add Second --with Bo
               session open S1 --with First
               session close --days 39
               session open S2 --with Second
               session close --days 9
               session open S3 --with Bo
               session close --days 5)");
  EXPECT_EQ(Pluck(game.Do("status")["parties"], "date"), List({"10 Tarsakh 1492", "15 Ches 1492"}));
  EXPECT_THAT(game.Text("session open S4 --with Ana,Bo"), HasSubstr("Bo skips 25 days"));
  EXPECT_THAT(game.Refusal("session open S5 --with Bo"), HasSubstr("still in the game session S4"));
}

TEST(Sessions, ShareLootToTheLastCoinAmongTheLiving) {
  Game game;
  game.Play(R"(character add A
               character add B
               character add C
               character add D
               session open S --with A,B,C,D
               character die D)");
  EXPECT_THAT(game.Text("session close --xp 2000 --loot 100"), HasSubstr("level 2 is due"));
  const Json characters = game.Do("status")["characters"];
  EXPECT_EQ(Pluck(characters, "money"), List({33.4, 33.3, 33.3, 0}));
  EXPECT_EQ(Pluck(characters, "level"), List({1, 1, 1, 1}));
  EXPECT_EQ(Pluck(game.Do("leaderboard xp")["rows"], "rank"), List({1, 1, 1, 4}));
  EXPECT_EQ(Pluck(game.Do("leaderboard sessions --at -1d")["rows"], "value"), Json::array());
}

TEST(Sessions, CountForThePlayerAcrossTheirCharacters) {
  Game game;
  game.Play(R"(character add Ana --player Sam
               character add Bo --player sam
               character add Cy --player Jo
               session open S --with Ana,Cy
               session close
               character retire Ana)");
  const Json player = game.Do("status SAM");
  EXPECT_EQ(player["sessions"], 1);
  EXPECT_EQ(Pluck(player["members"], "standing"), List({"retired", "active"}));
}

TEST(Time, RealDaysLoseNoFraction) {
  Game game;
  game.Play("rules set days-per-real-day 0.5\nadvance --real");
  for (int day = 0; day < 6; ++day) {
    game.caller.now += 86'400;
    game.Play("advance --real");
  }
  EXPECT_EQ(game.Do("date")["date"], "4 Ches 1492");
}

TEST(Time, APastDateReadsAsItDidThenBeforeAndAfterARebuild) {
  Game game;
  RaiseHost(game, 6, std::vector(12, 0), 50'000);
  const std::vector<std::string> days = {
      "train Host --to 3 --soldiers 1-6",
      "group form Host Van --soldiers 7-12",
      "rename Keep Greywatch",
      "battle start B --army Host/Van --foe '5 Orcs level 0 morale 7'",
      "battle round",
      "battle end --significant",
      "pay Aldric 7"};
  std::map<std::string, std::string> shown;
  for (size_t day = 0; day < 100; ++day) {
    if (day < days.size()) game.Play(days[day]);
    for (const char* who : {"", "Host", "Aldric"}) {
      shown[fmt::format("status {} --at {}", who, game.Do("date")["date"].dump())] =
          game.Text(fmt::format("status {}", who));
    }
    game.Play("advance 1 day");
  }
  for (const char* upkeep : {"verify", "rebuild"}) {
    game.Play(upkeep);
    for (const auto& [command, text] : shown) ASSERT_EQ(game.Text(command), text) << command;
  }
}

TEST(Reading, TheLogHasFiltersAndADiffSaysWhatChanged) {
  Game game;
  game.Play(R"(character add Ana --money 10
               character add Bo
               pay Ana Bo 4 --on +1d --note "for the Mule"
               roll d6 --for Bo --on +2d
               undo
               rename Bo Bob --on +3d)");
  const auto listed = [&](const std::string& filter) {
    return Pluck(JsonLines(game.Text("log " + filter, Format::kJson)), "entry");
  };
  EXPECT_EQ(listed("Bo"), List({3, 4, 7}));
  EXPECT_EQ(listed("Bob --void --to +2d"), List({3, 4, 5}));
  EXPECT_EQ(listed("--from +1d --at +2d"), List({4}));
  EXPECT_EQ(listed("--kind roll --as-of 5"), List({5}));
  EXPECT_EQ(listed("--search mule"), List({4}));
  EXPECT_EQ(listed("--played today").size(), 6);
  EXPECT_EQ(listed("--played 2001-01-01").size(), 0);
  EXPECT_EQ(Pluck(game.Do("diff today +3d Bob")["changes"], "after"),
            List({"Bob", "4 Ches 1492", "4 sp"}));
  EXPECT_THAT(game.Text("calendar Ches"),
              AllOf(HasSubstr("[1]"), HasSubstr("2*"), HasSubstr("for the Mule")));
}

}  // namespace
}  // namespace muster
