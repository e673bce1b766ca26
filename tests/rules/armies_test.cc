#include "tests/support/testing.h"

namespace muster {
namespace {

Json Levels(Game& game) { return Pluck(game.Do("status Host")["soldiers"], "level"); }
Json Purse(Game& game) { return game.Do("status Aldric")["money"]; }

size_t Recruits(Game& game, int charisma, const char* dice, const char* beds = "") {
  game.Play(fmt::format(R"(character add Aldric --class Fighter --level 4 --cha {}
                           stronghold add Keep --owner Aldric --cleared {}
                           army raise Host --general Aldric --stronghold Keep --dice {})",
                        charisma, beds, dice));
  return Levels(game).size();
}

TEST(Raising, IsADieAndTheCharismaModifierForEachLevel) {
  for (const auto& [charisma, dice, recruits] :
       {std::tuple{14, "1,2,3,4", 14}, {7, "1,2,3,4", 6}, {4, "1,1,4,4", 2}, {3, "1,1,1,1", 0}}) {
    Game game;
    EXPECT_EQ(Recruits(game, charisma, dice), recruits);
    EXPECT_EQ(game.Do("status Host")["morale"], 2);
    EXPECT_EQ(game.Do("status Host")["morale_led"], 5);
  }
}

TEST(Raising, StopsAtTheBeds) {
  Game game;
  EXPECT_EQ(Recruits(game, 14, "1,2,3,4", "--beds 9"), 9);
  EXPECT_THAT(game.Text("audit last"), HasSubstr("5 are turned away"));
}

TEST(Raising, NeedsAFighterWithAClearedStrongholdOfTheirOwnOrTheirPartys) {
  Game game;
  game.Play(
      "character add Mira --class wizard\ncharacter add Bren --class fighter\nparty add "
      "Crows\nstronghold add Keep --owner Crows");
  EXPECT_THAT(game.Refusal("army raise A --general Mira --stronghold Keep"),
              HasSubstr("Only a fighter"));
  EXPECT_THAT(game.Refusal("army raise A --general Bren --stronghold Keep"),
              HasSubstr("is not Bren's"));
  game.Play("party join Crows Bren");
  EXPECT_THAT(game.Refusal("army raise A --general Bren --stronghold Keep"),
              HasSubstr("is not cleared"));
  game.Play("stronghold set Keep --cleared\narmy raise A --general Bren --stronghold Keep");
  EXPECT_THAT(game.Refusal("army raise B --general Bren --stronghold Keep"), HasSubstr("one army"));
}

TEST(Replacements, AreEarnedAndMustBeatTheArmysSize) {
  Game game;
  RaiseHost(game, 2, std::vector(10, 0));
  EXPECT_THAT(game.Refusal("recruit Host"), HasSubstr("cannot be bought"));
  game.Play("character set Aldric --level 4\nrecruit Host --dice 1,2,3,4");
  EXPECT_EQ(Levels(game).size(), 10);
  game.Play("recruit Host --dice 3,3,3,3");
  EXPECT_EQ(Levels(game).size(), 12);
  EXPECT_THAT(game.Refusal("recruit Host"), HasSubstr("cannot be bought"));
  game.Play(
      "battle start B --army Host --foe \"1 Rat level 0 fearless\"\nbattle kill --group "
      "Rat\nbattle end --notable");
  EXPECT_EQ(game.Do("recruit Host --dry-run")["chance_of_any"], 0.136719);  // 35 of 256 beat 12.
  game.Play("stronghold set Keep --lost");
  EXPECT_THAT(game.Refusal("recruit Host"), HasSubstr("is lost"));
}

TEST(Training, TakesAMonthALevelPaidAtEachMonthsStart) {
  Game game;
  RaiseHost(game, 10, {0}, 3'500);
  game.Play("train Host --to 3");
  for (const auto& [level, purse] : {std::pair{0, 3'000}, {1, 2'000}, {2, 0}, {3, 0}, {3, 0}}) {
    EXPECT_EQ(Levels(game), List({level}));
    EXPECT_EQ(Purse(game), purse);
    game.Play("advance 1 month");
  }
}

TEST(Training, MustBeCoveredInFull) {
  Game game;
  RaiseHost(game, 10, {0, 0, 1, 2}, 3'999);
  EXPECT_THAT(game.Refusal("train Host"), HasSubstr("4,000 sp"));
  game.Play("award Aldric --money 1\ntrain Host\nadvance 1 month");
  EXPECT_EQ(Levels(game), List({1, 1, 2, 3}));
}

TEST(Training, StopsWhenTheMoneyHasGoneOrItIsCancelled) {
  Game game;
  RaiseHost(game, 10, {0, 0}, 3'000);
  game.Play(
      "train Host --to 2 --soldiers 1\ntrain Host --to 2\ntrain Host --cancel --soldiers 2\npay "
      "Aldric 1001");
  EXPECT_THAT(game.Text("advance 3 months"), HasSubstr("The course stops"));
  EXPECT_EQ(Levels(game), List({1, 0}));
  EXPECT_EQ(Purse(game), 999);
}

TEST(Training, MonthsCountFromTheCoursesStart) {
  Game game("--date 2024-01-31");
  RaiseHost(game, 20, {0}, 9'000);
  game.Play("train Host --to 3\nadvance 1 year");
  EXPECT_EQ(Pluck(JsonLines(game.Text("log --kind train", Format::kJson)), "date"),
            List({"31 January 2024", "29 February 2024", "31 March 2024", "30 April 2024"}));
}

TEST(Training, MonthsThatFallDueStandWhenTheCommandIsRefused) {
  Game game;
  RaiseHost(game, 10, {0}, 1'500);
  game.Play("train Host --to 2");
  const EntryNumber before = game.size();
  EXPECT_THAT(game.Refusal("soldier dismiss Host 9 --on +40d --dice 1"),
              HasSubstr("no living soldier"));
  EXPECT_EQ(game.size(), before);
  EXPECT_THAT(game.Refusal("soldier dismiss Host 9 --on +40d"), HasSubstr("no living soldier"));
  EXPECT_EQ(Levels(game), List({1}));
}

TEST(Training, WarnsOfDesertion) {
  Game game;
  RaiseHost(game, 4, std::vector(14, 0), 21'000);
  const Json forecast = game.Do("train Host --to 2 --dry-run");
  EXPECT_EQ(forecast["price"], 21'000);
  EXPECT_NEAR(forecast["trainees"][0]["chance_to_desert"], 35.0 / 36, 1e-6);
  EXPECT_EQ(forecast["entries"], Json::array());
  EXPECT_THAT(game.Text("train Host --to 2"), HasSubstr("desertion checks"));
}

TEST(Desertion, BeginsAtHalfTheGeneralsLevelRoundedUp) {
  Game game;
  RaiseHost(game, 5, {1, 1}, 9'000);
  game.Play("train Host --to 3\nadvance 1 month");
  EXPECT_THAT(game.Refusal("audit last"), HasSubstr("No dice"));
  game.Play("advance 1 month --dice 1,1,1,2");
  EXPECT_EQ(Levels(game), List({3}));
  EXPECT_EQ(game.Do("status Host --soldier 2")["fate"], "deserted");
}

TEST(Experience, IsARollAboveOnesLevel) {
  Game game;
  RaiseHost(game, 20, {0, 1, 1, 5, 6});
  game.Play("battle start B --army Host --foe \"1 Rat level 0 fearless\"");
  EXPECT_EQ(game.Do("battle end --significant --dry-run")["expected_levels"], 2.83);
  game.Play("battle end --significant --dice 1,1,2,6,6");
  EXPECT_EQ(Levels(game), List({1, 1, 2, 6, 6}));
}

TEST(Experience, IsRolledOnceWhenTheGameSessionCloses) {
  Game game;
  RaiseHost(game, 20, {0, 0});
  game.Play("session open S --with Aldric");
  for (const char* name : {"A", "B"}) {
    game.Play(
        fmt::format("battle start {} --army Host --led --foe \"1 Rat level 0 fearless\"\nbattle "
                    "end --significant",
                    name));
  }
  EXPECT_EQ(Levels(game), List({0, 0}));
  EXPECT_THAT(game.Refusal("train Host"), HasSubstr("owed a roll"));
  game.Play("session close --dice 1,1");
  EXPECT_EQ(Levels(game), List({1, 1}));
}

TEST(Commanders, LeadTenAtMostAndMustOutrankThem) {
  Game game;
  RaiseHost(game, 10, {0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 3}, 3'000);
  EXPECT_THAT(game.Refusal("group command Host Host --hireling Hrolf --level 5"),
              HasSubstr("at most 10"));
  game.Play("group form Host Van --soldiers 1-10");
  EXPECT_THAT(game.Refusal("group command Host Van --hireling Hrolf --level 1"),
              HasSubstr("outrank"));
  game.Play("group command Host Van --soldier 12");
  EXPECT_EQ(Purse(game), 0);  // The other halves of levels 2 and 3.
  EXPECT_EQ(Pluck(game.Do("status Host")["groups"], "morale"), List({5, 6}));
  EXPECT_THAT(game.Refusal("group form Host Van --soldiers 11"), HasSubstr("at most 10"));
  game.Play("ruling Host --soldier 1 level=3 --reason \"caught up\"");
  EXPECT_EQ(Pluck(game.Do("status Host")["groups"], "morale"), List({5, 5}));
}

TEST(Commanders, TrainedAtFullPriceCostNothingMore) {
  Game game;
  RaiseHost(game, 10, {0, 0}, 1'000);
  game.Play(
      "train Host --soldiers 2 --commander\nadvance 1 month\ngroup command Host Host --soldier 2");
  EXPECT_EQ(Purse(game), 0);
  EXPECT_EQ(game.Do("status Host")["groups"][0]["morale"], 6);
}

TEST(Marching, EatsRationsAndTakesItsDays) {
  Game game;
  RaiseHost(game, 10, {0, 0}, 1'000);
  game.Play(
      "group command Host Host --hireling Hrolf --level 2\nplace add Tunnel --cramped\naward "
      "Aldric --tally rations=8");
  EXPECT_THAT(game.Refusal("march Host --days 3"), HasSubstr("9 rations"));
  EXPECT_THAT(game.Refusal("march Host --days 1 --to Tunnel"), HasSubstr("cramped"));
  EXPECT_THAT(game.Text("march Host --days 2"), HasSubstr("noisy"));
  EXPECT_EQ(game.Do("status Host")["date"], "3 Ches 1492");
  game.Play("train Host");
  EXPECT_THAT(game.Refusal("march Host --days 40"), HasSubstr("Trainees cannot march"));
  EXPECT_THAT(game.Refusal("battle start B --army Host --foe \"1 Rat level 0 fearless\""),
              HasSubstr("Trainees cannot fight"));
}

TEST(Armies, OutliveTheirGeneral) {
  Game game;
  RaiseHost(game, 3, {0, 0});
  game.Play("character set Aldric --level 4\ncharacter die Aldric\ncharacter add Bren --level 8");
  EXPECT_THAT(game.Refusal("recruit Host"), HasSubstr("dead"));
  game.Play("army transfer Host Bren\nsoldier name Host 2 \"Old Tam\"\nsoldier dismiss Host 1");
  EXPECT_EQ(game.Do("status Host")["morale"], 4);
  game.Play("army disband Host");
  const Json fallen = game.Do("status Host --fallen")["fallen"];
  EXPECT_EQ(Pluck(fallen, "fate"), List({"dismissed", "went home"}));
  EXPECT_EQ(fallen[1]["name"], "Old Tam");
}

TEST(HouseRules, ActOnLaterEntriesOnly) {
  Game game("--tables bx");
  RaiseHost(game, 9, {7}, 200'000);
  EXPECT_EQ(game.Do("train Host --dry-run")["price"], 60'000);
  game.Play("rules set morale-rounding up\nrules set fighter-xp \"100 200 +50\"");
  EXPECT_EQ(game.Do("train Host --dry-run")["price"], 225);
  EXPECT_EQ(game.Do("status Host")["morale"], 5);
  EXPECT_EQ(game.Do("status Host --as-of 4")["morale"], 4);
  EXPECT_THAT(game.Refusal("rules set coins gp=5"), HasSubstr("worth 1"));
  EXPECT_THAT(game.Refusal("rules set gang-los all"), HasSubstr("Did you mean gang-loss?"));
}

TEST(Rulings, ShowInTheAuditOfLaterRolls) {
  Game game;
  RaiseHost(game, 4, {0, 0});
  game.Play(R"(ruling Host morale=9 --reason "double pay"
               battle start B --army Host --led --foe "1 Rat level 0 fearless"
               battle scare --group Host --reason squeaking)");
  EXPECT_THAT(game.Text("audit last"),
              AllOf(HasSubstr("10 = 2 for a general of level 4 + 3 led in person + 7 by a ruling - "
                              "2 to stay within 0 to 10"),
                    HasSubstr("double pay")));
}

}  // namespace
}  // namespace muster
