// Commands whose first reading would give a wrong result.
#include "tests/support/testing.h"

namespace muster {
namespace {

TEST(BareUndo, NeverVoidsAnotherPersonsEntry) {
  Game game;
  game.Play("character add Ada\naward Ada --xp 100\nroll d20 --by Sam");
  EXPECT_THAT(game.Refusal("undo"),
              AllOf(HasSubstr("Sam wrote entry 4"), HasSubstr("Your own last is entry 3"),
                    HasSubstr("muster undo 3")));
  EXPECT_THAT(game.Refusal("amend last --xp 5 --reason slip"), HasSubstr("muster amend 3"));
  EXPECT_THAT(game.Refusal("undo last"), HasSubstr("Sam wrote entry 4"));
  EXPECT_THAT(game.Refusal("undo --by Kim"), HasSubstr("If you mean that, name it. muster undo 4"));
  EXPECT_EQ(game.Do("undo --by sam")["voided"], List({4}));
  EXPECT_EQ(game.Do("undo")["voided"], List({3}));
}

TEST(BareUndo, NamesAllTheEntriesOfYourOwnCommand) {
  Game game;
  game.Play("import characters " + game.File("people.csv", "name\nAda\nBo\n") +
            "\nroll d20 --by Sam");
  EXPECT_THAT(game.Refusal("undo"), HasSubstr("muster undo 2-3"));
  EXPECT_EQ(game.Do("undo 2-3")["voided"], List({2, 3}));
}

TEST(Previews, ListAllThatWouldBeVoided) {
  Game game;
  game.Play("character add Ada");
  for (int i = 0; i < 40; ++i) game.Play("award Ada --xp 1");
  const auto listed = [&](const char* line) {
    return std::ranges::count_if(Split(game.Text(line), "\n"), [](const std::string& row) {
      return row.find(" void ") != std::string::npos;
    });
  };
  EXPECT_EQ(listed("undo 2 --cascade --dry-run"), 41);
  EXPECT_EQ(listed("rewind -1d --reason x --dry-run"), 41);
  EXPECT_EQ(listed("undo 2 --cascade --all"), 41);
}

TEST(Trend, HasEveryPeakOnItsDate) {
  Game game("--date 2024-01-01");
  game.Play(
      "character add Ada\nadvance 200 days\naward Ada --money 9000\npay Ada 9000 --on +1d\nadvance "
      "201 days\naward Ada --money 5");
  for (const char* line : {"trend Ada", "trend Ada --as-of 7"}) {
    const Json points = game.Do(line)["points"];
    EXPECT_EQ(Pluck(points, "date"),
              List({"1 January 2024", "19 July 2024", "20 July 2024", "5 February 2025"}));
    EXPECT_EQ(Pluck(points, "value"), List({0, 9000, 0, 5}));
  }
  for (int day = 1; day <= 300; ++day) game.Play(fmt::format("award Ada --money 1 --on -{}d", day));
  EXPECT_EQ(game.Do("trend Ada")["points"].size(), 302);
  const std::string shown = game.Text("trend Ada");
  EXPECT_THAT(shown, testing::ContainsRegex("19 July 2024 +9,100 sp"));
  EXPECT_LT(Split(shown, "\n").size(), 50);
}

class GroupAward : public ::testing::Test {
 protected:
  GroupAward() {
    game.Play(
        "character add Ada\ncharacter add Bo\ncharacter add Cy\nparty add Lanterns --with "
        "Ada,Bo,Cy");
  }
  Json Each(const char* tally) {
    Json amounts;
    for (const char* name : {"Ada", "Bo", "Cy", "Lanterns"}) {
      amounts.push_back(game.Do(fmt::format("balance {}", name))[tally]);
    }
    return amounts;
  }

  Game game;
};

TEST_F(GroupAward, APartysXpGoesToItsMembersOfThatDateAndItsMoneyToItsPurse) {
  game.Play(
      "advance 5 days\ncharacter die Cy\naward Lanterns Ada --xp 100 --money 10\naward Lanterns "
      "--xp 7 --on -1d");
  EXPECT_EQ(Each("xp"), List({107, 107, 7, 0}));
  EXPECT_EQ(Each("money"), List({10, 0, 0, 10}));
  game.Play("amend last --xp 9 --reason slip");
  EXPECT_EQ(Each("xp"), List({109, 109, 9, 0}));
  EXPECT_THAT(game.Text("log Lanterns"), HasSubstr("Cy gains 9 XP"));
  game.Play("party add Nobody");
  EXPECT_THAT(game.Refusal("award Nobody --xp 1"), HasSubstr("has nobody to take that"));
  EXPECT_EQ(game.Run("verify").err, "");
}

TEST_F(GroupAward, ASessionsGoesToThoseWhoCameBack) {
  game.Play(
      "session open One --with Lanterns\ncharacter die Cy\nsession close --days 2\naward One --xp "
      "100 --money 10.1");
  EXPECT_EQ(Each("xp"), List({100, 100, 0, 0}));
  EXPECT_THAT(Each("money"), testing::AnyOf(List({5.1, 5, 0, 0}), List({5, 5.1, 0, 0})));
  game.Play("amend last --money 30 --reason slip");
  EXPECT_EQ(Each("money"), List({15, 15, 0, 0}));
  EXPECT_EQ(game.Run("verify").err, "");
}

TEST(Charisma, RunsFromOneToThirtyWithTheModifierOfTheTablesEnd) {
  Game game;
  game.Play("character add Dee --cha 20\ncharacter add Eve --cha 1");
  EXPECT_THAT(game.Text("status Dee"), HasSubstr("20 (+3)"));
  EXPECT_THAT(game.Text("status Eve"), HasSubstr("1 (-3)"));
  game.Play("ruling Dee cha=30 --reason wish\nrules set charisma '1=-5 2=-4 10=0 30=+10'");
  EXPECT_THAT(game.Text("status Dee"), HasSubstr("30 (+10)"));
  EXPECT_THAT(game.Text("status Eve"), HasSubstr("1 (-5)"));
  EXPECT_THAT(game.Refusal("character add Fen --cha 31"), HasSubstr("from 1 to 30"));
}

TEST(RealTime, ALeapThatTheClockCannotExplainIsRefused) {
  constexpr int64_t kDay = int64_t{24} * 60 * 60;
  Game game;
  const int64_t now = game.caller.now + (1'000 * kDay);
  const auto real_days_after = [&](int64_t kept, int64_t later) {
    game.caller.now = now;
    game.Play("note here");
    game.caller.now = kept;
    game.Play("advance 1 day");
    game.caller.now = later;
    return game.Refusal("advance --real");
  };
  EXPECT_THAT(real_days_after(5, now), HasSubstr("clock said 1970-01-01"));
  EXPECT_THAT(real_days_after(now - (400 * kDay), now), HasSubstr("must be wrong"));
  EXPECT_THAT(real_days_after(now + (9 * kDay), now), HasSubstr("must be wrong"));
  EXPECT_THAT(real_days_after(now, now + (20'000 * kDay)), HasSubstr("must be wrong"));
  const int before = game.Do("date")["day"];
  EXPECT_EQ(real_days_after(now + (9 * kDay), now + (409 * kDay)), "");
  EXPECT_EQ(game.Do("date")["day"], before + 401);
}

TEST(HiddenStrength, OnceRevealedIsWhatTheAssaultShows) {
  Game game;
  game.Play(
      "unit add Levy\nassault open Raid\nassault post Gate --enemy '9 minions' --believed '1 "
      "minion'");
  const auto shown = [&](const char* options = "") {
    const Json gate = game.Do(fmt::format("status Raid {}", options))["positions"][0];
    return List({gate["enemies"], gate["hidden"]});
  };
  game.Play("assault post Gate --enemy '1 elite'\nreveal 5");
  EXPECT_EQ(shown(), List({"9 minions", false}));
  EXPECT_EQ(shown("--as-of 6"), List({"1 minion", true}));
  EXPECT_EQ(game.Do("assault engage Gate Levy --dry-run")["enemies"], "9 minions");
  game.Play("assault post Gate --enemy '3 minions' --believed '2 minions'");
  EXPECT_EQ(shown(), List({"11 minions", true}));
  game.Play("reveal 9\nreveal 6");
  EXPECT_EQ(shown(), List({"1 elite, 12 minions", false}));
}

}  // namespace
}  // namespace muster
