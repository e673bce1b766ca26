// Only a change moves a clock, and what passes between clocks is an entry of its own.
#include "tests/support/forgery.h"
#include "tests/support/testing.h"

namespace muster {
namespace {

// Aldric has Host, and Bren has Levy. Entry 10 is the next.
class TwoArmies : public ::testing::Test {
 protected:
  TwoArmies() {
    RaiseHost(game, 4, {0, 0}, 1'000);
    game.Play(R"(character add Bren --level 4
                 stronghold add Tower --owner Bren --cleared
                 army raise Levy --general Bren --stronghold Tower --dice 1,1,1,1
                 place add Ford
                 award Aldric Bren --tally rations=100)");
  }
  ~TwoArmies() override { EXPECT_EQ(game.Run("verify").err, ""); }

  Json DateOf(const std::string& name) { return game.Do("status " + name)["date"]; }
  void Fight(const std::string& how) {
    game.Play(fmt::format("battle start Fray --army Host {} --foe '1 Rat level 0 fearless'", how));
  }

  Game game;
};

TEST_F(TwoArmies, MarchToOnePlaceAndArriveOnTheSameDay) {
  EXPECT_EQ(game.Do("march Host --days 3 --to Ford")["entries"], List({10, 11}));
  game.Play("march Levy --days 2 --to Ford --on '4 Ches'");
  for (const char* army : {"Host", "Levy"}) {
    EXPECT_EQ(DateOf(army), "4 Ches 1492");
    EXPECT_EQ(game.Do(fmt::format("status {}", army))["place"], "Ford");
  }
  EXPECT_EQ(DateOf("Ford"), "1 Ches 1492");
  EXPECT_EQ(DateOf("Aldric"), "1 Ches 1492");
}

TEST_F(TwoArmies, MidwayThroughAMarchAnArmyIsOnTheRoad) {
  game.Play("march Host --days 4 --to Ford");
  const Json midway = game.Do("status Host --at '3 Ches'");
  EXPECT_EQ(midway["doing"], "on the road to Ford until 5 Ches 1492");
  EXPECT_EQ(midway["place"], "");
  EXPECT_EQ(midway["marching_to"], "Ford");
  EXPECT_EQ(game.Do("status Host --at '5 Ches'")["doing"], "at Ford");
  // The campaign's own status is headed with today, when it has not arrived.
  EXPECT_EQ(game.Do("status")["armies"][0]["doing"], "marching, to be at Ford on 5 Ches 1492");
}

TEST_F(TwoArmies, AfterAMarchTheNextCommandNeedsNoDateAndSaysWhoItWaitsFor) {
  game.Play("march Host --days 3 --to Ford");
  EXPECT_THAT(game.Refusal("battle start Clash --army Levy --foe-army Host --on today"),
              AllOf(HasSubstr("Host is already at 4 Ches"), HasSubstr(R"(--on "4 Ches 1492")")));
  EXPECT_THAT(game.Text("battle start Clash --army Levy --foe-army Host"),
              HasSubstr("Levy waits for Host, until 4 Ches 1492."));
  EXPECT_EQ(DateOf("Levy"), "4 Ches 1492");
}

TEST_F(TwoArmies, ARefusedMarchOffersTheDateOfItsEnd) {
  game.Play("march Host --days 3");
  EXPECT_THAT(game.Refusal("march Host --days 2 --on '5 Ches'"),
              HasSubstr(R"(--on "6 Ches 1492")"));
  EXPECT_EQ(game.Refusal("march Host --days 2 --on '6 Ches'"), "");
}

TEST_F(TwoArmies, AMarchThatIsRewoundToItsMiddleStillArrives) {
  game.Play(
      "march Host --days 4 --to Ford\nmarch Levy --days 9\nadvance 2 days\nrewind today --reason "
      "x");
  EXPECT_EQ(game.Do("status Host")["marching_to"], "Ford");
  EXPECT_THAT(game.Refusal("soldier name Host 1 Wick --on today"),
              HasSubstr("not free until 5 Ches"));
  EXPECT_THAT(game.Text("soldier name Host 1 Wick"), HasSubstr("Host reaches Ford on 5 Ches"));
  EXPECT_THAT(game.Text("advance 7 days"), HasSubstr("Levy ends its march on 10 Ches"));
}

TEST_F(TwoArmies, AnArmyIsAttackedWhileItsGeneralIsInAGameSession) {
  game.Play("session open Delve --with Aldric");
  Fight("--on +2d");
  EXPECT_EQ(game.Do("battle end --significant --dice 1,1")["entries"], List({12}));
  EXPECT_EQ(Pluck(game.Do("status Host")["soldiers"], "level"), List({1, 1}));
  EXPECT_EQ(game.Do("session close --days 1")["entries"], List({13}));
  EXPECT_EQ(DateOf("Aldric"), "2 Ches 1492");
}

TEST_F(TwoArmies, AReadSeesTheGeneralAsHeStoodAndFallsOnlyWithWhatItSaw) {
  game.Play(
      "ruling Aldric level=2 --reason drained\nruling Aldric level=9 --reason wish --on +20d");
  EXPECT_EQ(game.Do("status Host")["morale"], 1);
  EXPECT_EQ(game.Do("status Host --at +20d")["morale"], 4);
  game.Play("ruling Host rerolls=1 --reason earned");
  EXPECT_EQ(game.Do("recruit Host --dice 4,4")["entries"], List({13}));
  EXPECT_EQ(game.Do("undo 11")["voided"], List({11}));
  EXPECT_THAT(game.Refusal("undo 10"), HasSubstr("built on that: 12-13"));
}

TEST_F(TwoArmies, AReadCannotComeBackWithoutWhatItSaw) {
  game.Play(
      "ruling Aldric level=2 --reason drained\nruling Host morale=5 --reason paid\nundo 11\nundo "
      "10");
  EXPECT_THAT(game.Refusal("restore 12"), HasSubstr("Entry 13 is in the way"));
  game.Play("restore 13\nrestore 12");
}

TEST_F(TwoArmies, AnEntryStandsThoughWhatItReadIsChangedEarlierAfterwards) {
  game.Play("march Host --days 1 --to Ford --on +9d\nstronghold set Ford --cramped");
  EXPECT_EQ(DateOf("Ford"), "1 Ches 1492");
  EXPECT_EQ(game.Do("undo")["voided"], List({12}));
}

TEST_F(TwoArmies, ToLeadABattleIsToBeThere) {
  game.Play("session open Delve --with Aldric\nsession close --days 6");
  Fight("--led");
  EXPECT_EQ(DateOf("Fray"), "7 Ches 1492");
}

TEST_F(TwoArmies, AGeneralWhoLeadsFarAwayIsSaidToWaitAndSoIsTheirSession) {
  game.Play("session open Delve --with Aldric\nmarch Host --days 20");
  EXPECT_THAT(game.Text("battle start Far --army Host --led --foe '1 Rat level 0 fearless'"),
              HasSubstr("Aldric waits for Host, until 21 Ches"));
  EXPECT_THAT(game.Text("session close --days 5"),
              AllOf(HasSubstr("Delve waits for Aldric"), HasSubstr("longer than the 5 days")));
}

TEST_F(TwoArmies, ExperienceIsItsOwnEntryAtTheLaterOfTheTwoClocks) {
  game.Play("session open Delve --with Aldric");
  Fight("--led");
  game.Play("battle order --group Host --unset led\nbattle end --significant\nmarch Host --days 9");
  EXPECT_EQ(game.Do("session close --days 1 --dice 1,1")["entries"], List({16, 17}));
  EXPECT_EQ(game.Do("audit 17")["date"], "10 Ches 1492");
  EXPECT_THAT(game.Refusal("undo 16"), HasSubstr("built on that: 17"));
  game.Play("undo 17\narmy experience Host --dice 1,1");
  EXPECT_THAT(game.Refusal("army experience Host"), HasSubstr("Nobody in Host is owed"));
}

TEST_F(TwoArmies, ExperienceDoesNotWaitForASessionThatHasClosed) {
  game.Play("session open Delve --with Aldric");
  Fight("--led");
  game.Play("session close\nbattle end --significant --dice 1,1");
  EXPECT_EQ(Pluck(game.Do("status Host")["soldiers"], "level"), List({1, 1}));
}

TEST_F(TwoArmies, ARerollReachesTheArmyWhereverItHasGotTo) {
  game.Play("march Host --days 9");
  EXPECT_EQ(game.Do("character set Aldric --level 6")["entries"], List({12, 13}));
  EXPECT_EQ(DateOf("Aldric"), "1 Ches 1492");
  EXPECT_EQ(game.Do("audit 13")["date"], "10 Ches 1492");
  EXPECT_EQ(game.Do("status Host")["rerolls"], 2);
  EXPECT_EQ(game.Do("undo 12 --cascade")["voided"], List({12, 13}));
}

TEST_F(TwoArmies, ARerollLastsAsLongAsItsLevel) {
  game.Play("march Host --days 30\ncharacter set Aldric --level 5\nrewind +9d --reason x");
  EXPECT_EQ(game.Do("status Host")["rerolls"], 1);
  game.Play("recruit Host");
  EXPECT_THAT(game.Refusal("recruit Host"), HasSubstr("has earned no new roll"));
}

TEST_F(TwoArmies, ABattleWithoutTheGeneralNeitherPaysNorHoldsUpWhatIsOwed) {
  game.Play("ruling Aldric level=20 --reason loyal\nsession open Delve --with Aldric");
  Fight("--led");
  game.Play(
      "battle end --significant\nbattle start Raid --army Host --foe '1 Rat level 0 fearless'");
  EXPECT_THAT(game.Text("session close"), HasSubstr("muster army experience Host"));
  game.Play("battle end --significant --dice 6,6\narmy experience Host --dice 6,6");
  EXPECT_EQ(Pluck(game.Do("status Host")["soldiers"], "level"), List({2, 2}));
}

TEST_F(TwoArmies, RewindingAGeneralTakesTheArmyThatTheyHadThen) {
  game.Play("character add Cy\nmarch Host --days 1 --on +5d\narmy transfer Host Cy");
  EXPECT_EQ(game.Do("rewind today --only Cy --reason x --dry-run")["voided"], List({13}));
  EXPECT_EQ(game.Do("rewind today --only Aldric --reason x")["voided"], List({11, 12, 13}));
}

TEST_F(TwoArmies, WhatIsDueIsWrittenForNoReadAndNoPayment) {
  game.Play("train Host");
  EXPECT_THAT(game.Do("character set Aldric --cha 9 --on +40d")["entries"], testing::SizeIs(1));
  EXPECT_THAT(game.Do("pay Aldric 1 --tally rations")["entries"], testing::SizeIs(1));
  EXPECT_THAT(game.Do("soldier name Host 1 Wick --on +40d")["entries"], testing::SizeIs(2));
}

TEST_F(TwoArmies, TrainingWaitsForTheLootThatPaysForIt) {
  game.Play("session open Delve --with Bren\nsession close --days 5 --loot 9000");
  EXPECT_THAT(game.Refusal("train Levy --on today"), HasSubstr("Bren has 0 sp"));
  EXPECT_EQ(game.Do("train Levy")["waited_for"], "Bren");
  EXPECT_EQ(DateOf("Levy"), "6 Ches 1492");
}

TEST_F(TwoArmies, RewindingAGeneralTakesTheArmyAndNoOther) {
  game.Play("march Host --days 1 --to Ford --on +5d\nmarch Levy --days 1 --to Ford --on +5d");
  EXPECT_EQ(game.Do("rewind today --only Aldric --reason x")["voided"], List({10, 11}));
  EXPECT_THAT(game.Refusal("rewind today --only Ford --reason x"), HasSubstr("nothing to rewind"));
}

TEST(Sequels, CanBeNeitherLeftOutNorMadeUp) {
  const auto verdict = [](const std::function<void(Entries&)>& cheat) {
    Game game;
    RaiseHost(game, 4, {0});
    game.Play("character set Aldric --level 5\nnote after");
    Forge(game, cheat);
    return game.Run("verify").err;
  };
  EXPECT_THAT(verdict([](Entries& entries) { entries.erase(entries.begin() + 5); }),
              HasSubstr("not what the entry before it called for"));
  EXPECT_THAT(verdict([](Entries& entries) { entries.resize(5); }),
              HasSubstr("what must follow it is missing"));
  EXPECT_THAT(verdict([](Entries& entries) { (entries.back() = entries[5]).set_step(0); }),
              HasSubstr("has gained no level"));
}

}  // namespace

}  // namespace muster
