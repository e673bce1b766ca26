// Shares, retainers, corrected closes, heirs and levels.
#include "rules/people/shares.h"

#include <random>

#include "tests/support/saved.h"
#include "tests/support/testing.h"

namespace muster {
namespace {

class Shares : public testing::Test {
 protected:
  Shares() {
    game.Play(R"(character add Ada --player Sam
                 character add Bo --player Kim
                 character add Pip --retainer-of Ada
                 party add Owls --with Ada,Bo,Pip
                 session open Night --with Owls)");
  }
  void TearDown() override { EXPECT_NO_THROW(game.Play("verify")); }

  Json Each(const char* key, const std::string& more = "") {
    std::vector<Json> values;
    for (const char* name : {"Ada", "Bo", "Pip"}) {
      values.push_back(game.Do(fmt::format("status {} {}", name, more))[key]);
    }
    return values;
  }

  // Money is in gp, and the smallest coin a hundredth of one. The close will be entry 7.
  Game game{std::string(Game::kHarptos) + " --tables bx"};
};

TEST(ShareOut, GivesAllOfItAndEachPartWithinACoinOfItsDue) {
  std::mt19937_64 random(15);
  for (int trial = 0; trial < Seeds(2'000); ++trial) {
    const Amount coin{std::array{1, 10, 100}[random() % 3]};
    const Amount whole{
        static_cast<int64_t>(random() % (trial % 2 == 0 ? 5'000 : kMaxAmount.hundredths))};
    std::vector<Amount> weights = {{100}};
    while (random() % 5 != 0) weights.push_back({static_cast<int64_t>(random() % 4) * 50});
    const std::vector<Amount> parts = ShareOut(whole, weights, coin, random());
    ASSERT_EQ(std::reduce(parts.begin(), parts.end(), Amount{}), whole);
    const int64_t total = std::reduce(weights.begin(), weights.end(), Amount{}).hundredths;
    for (size_t i = 0; i < parts.size(); ++i) {
      const int64_t due = whole.hundredths * weights[i].hundredths / total;
      ASSERT_LE(std::abs(parts[i].hundredths - due), weights[i] == Amount{} ? 0 : coin.hundredths);
    }
  }
}

TEST_F(Shares, ARetainerTakesHalf) {
  game.Play("rules set xp-for-treasure 2\nsession close --xp 101 --xp-pool 1000 --loot 500");
  EXPECT_EQ(Each("money"), List({200, 200, 100}));
  EXPECT_EQ(Each("xp"), List({101 + 400 + 400, 101 + 400 + 400, 50.5 + 200 + 200}));
}

TEST_F(Shares, AShareCanBeSetForGoodOrForOneGame) {
  game.Play("character set Pip --share 0\nsession close --loot 400 --xp 10 --share bo=3");
  EXPECT_EQ(Each("money"), List({100, 300, 0}));
  EXPECT_EQ(Each("xp"), List({10, 10, 5}));
  game.Play(R"(character set Pip --independent --share usual
               session open Again --with Owls
               session close --loot 30)");
  EXPECT_EQ(Each("money"), List({110, 310, 10}));
}

TEST_F(Shares, TheOddCoinGoesRound) {
  game.Play("character set Pip --independent\nsession close --loot 0.01");
  for (const char* name : {"Two", "Three"}) {
    game.Play(fmt::format("session open {} --with Owls\nsession close --loot 0.01", name));
  }
  EXPECT_EQ(Each("money"), List({0.01, 0.01, 0.01}));
}

TEST_F(Shares, BadSharesAreRefused) {
  game.Play("character add Cy");
  const EntryNumber size = game.size();
  for (const char* line :
       {"session close --share Cy=1", "session close --share Ada=-1",
        "session close --share Ada=101",
        "session close --loot 1 --share Ada=0 --share Bo=0 --share Pip=0",
        "session close --xp-pool -1", "character set Ada --retainer-of Ada",
        "session join Night Ada", "session leave Night Cy", "session leave Night Owls"}) {
    EXPECT_NE(game.Refusal(line), "") << line;
  }
  EXPECT_EQ(game.size(), size);
}

TEST_F(Shares, LatecomersTakeAPartAndLeaversNone) {
  game.Play(R"(character add Cy
               session join Night Cy
               session leave Night Bo
               session open Other --with Bo
               session close Night --loot 25)");
  EXPECT_EQ(Each("money"), List({10, 0, 5}));
  EXPECT_EQ(game.Do("status Cy")["money"], 10);
}

TEST_F(Shares, AnAwardToAGroupGoesAsItsCloseWould) {
  game.Play(R"(session close --share Bo=3.5
               rules set xp-for-treasure 1
               award Night --money 50
               award Owls --xp 100)");
  EXPECT_EQ(Each("money"), List({10, 35, 5}));
  EXPECT_EQ(Each("xp"), List({110, 135, 55}));
}

TEST_F(Shares, ACloseIsCorrectedOnItsOwnDateAndAllLaterPlayStands) {
  game.Play(R"(session close --days 3 --xp 100 --loot 250 --report "We lived."
               item add Gem --to Night
               session open Later --with Owls
               session close --days 9 --xp 2
               item sell Gem Night 25 --on +20d
               character add Cy --on -1d
               amend 7 --xp 10 --loot 300 --with Ada,Cy,Pip --share Pip=1 --report "Cy lived." --reason slip)");
  EXPECT_EQ(Each("money", "--at +3d"), List({100, 0, 100}));
  EXPECT_EQ(Each("money"), List({110, 10, 105}));
  EXPECT_EQ(Each("xp"), List({12, 2, 6}));
  EXPECT_THAT(game.Text("log --void"), Not(HasSubstr("void")));
  const Json night = game.Do("status Night");
  EXPECT_EQ(List({night["xp"], night["loot"], night["report"]}), List({10, 300, "Cy lived."}));
  EXPECT_EQ(Pluck(night["members"], "name"), List({"Ada", "Cy", "Pip"}));
  EXPECT_EQ(Pluck(game.Do("leaderboard sessions")["rows"], "value"), List({2, 2, 1, 1}));
  EXPECT_EQ(Pluck(game.Do("status Cy")["reports"], "text"), List({"Cy lived."}));

  game.Play("undo");
  EXPECT_EQ(Each("money"), List({110, 110, 55}));
  EXPECT_EQ(game.Do("status Night")["xp"], 100);
}

TEST_F(Shares, ACorrectionIsRefusedOnlyForWhatHasBeenSpent) {
  game.Play("session close --loot 250\npay Bo 95");
  EXPECT_THAT(game.Refusal("amend 7 --loot 25 --reason slip"), HasSubstr("spent already"));
  game.Play("amend 7 --loot 500 --reason slip\namend 7 --loot 240 --reason again");
  EXPECT_EQ(Each("money", "--at today"), List({96, 1, 48}));
}

TEST_F(Shares, TheFiguresOfARenamedSessionNeverPartFromItsMoney) {
  game.Play(
      "session close --loot 250\nrename Night Dusk --on +9d\namend 7 --loot 500 --reason slip");
  game.Play("rewind +4d --reason again\namend 7 --loot 500 --reason slip");
  EXPECT_EQ(Each("money"), List({200, 200, 100}));
}

TEST_F(Shares, ACorrectionSaysWhatItLeavesWithTheDead) {
  game.Play("session close --loot 250\ncharacter die Ada --heir Bo --on +2d");
  EXPECT_THAT(game.Text("amend 7 --loot 500 --reason slip"), HasSubstr("name that heir again"));
  game.Play("character die Ada --heir Bo");
  EXPECT_EQ(Each("money"), List({0, 400, 100}));
}

TEST_F(Shares, OnePersonsPartOfAnAwardCanBeCorrected) {
  game.Play(
      "award Owls --xp 100\namend 7 --for Bo --xp 70 --reason late\namend last --money 1 --reason "
      "more");
  EXPECT_EQ(Each("xp"), List({100, 70, 50}));
  game.Play("character add Cy\naward Ada --xp 1");
  EXPECT_THAT(game.Refusal("amend last --for Cy --xp 1 --reason no"), HasSubstr("had no part"));
}

TEST_F(Shares, AHaulIsSoldWeeksLaterByTheSharesOfThatGame) {
  game.Play(R"(item add Gem --to Night --count 3
               session close --days 2 --share Bo=2.5
               character set Pip --independent
               rules set xp-for-treasure 1
               advance 5 weeks
               item sell Gem Night 40)");
  EXPECT_EQ(Each("money"), List({10, 25, 5}));

  game.Play("character add Cy\ncharacter die Bo --heir Cy --on +9d\nitem sell Gem Night 40");
  EXPECT_EQ(List({game.Do("status Cy")["money"], game.Do("status Cy")["xp"]}), List({50, 0}));
  game.Play("character die Cy\nitem sell Gem Night 30");
  EXPECT_EQ(Each("money"), List({40, 0, 20}));
  EXPECT_EQ(Each("xp"), List({40, 25, 20}));
}

TEST_F(Shares, AnHeirGetsTheMoneyLessTheTaxTheItemsAndWhatTheyCanHold) {
  game.Play(R"(session close
               award Ada --money 1000.05
               item add Sword --to Ada
               item add Gem --to Ada --on +30d
               stronghold add Keep --owner Ada --cleared
               army raise Host --general Ada --stronghold Keep
               character set Pip --class thief)");
  EXPECT_THAT(game.Text("character die Ada --heir Pip --dry-run"), HasSubstr("Host does not pass"));
  EXPECT_NE(game.Refusal("character die Ada --heir Ada"), "");
  EXPECT_NE(game.Refusal("character die Ada --heir Bo --tax 101"), "");
  EXPECT_EQ(game.Do("status Ada")["standing"], "active");

  game.Play("character die Ada\ncharacter die Ada --heir Bo --tax 10%");
  EXPECT_EQ(Each("money"), List({0, 900.05, 0}));
  EXPECT_EQ(Pluck(game.Do("inventory Bo")["items"], "name"), List({"Gem", "Sword"}));
  EXPECT_EQ(game.Do("status Keep")["owner"], "Bo");
  EXPECT_EQ(game.Do("status Host")["general"], "Bo");
  game.Play("undo");
  EXPECT_EQ(Each("money"), List({1000.05, 0, 0}));
}

TEST(Format1Session, IsCorrectedAndSellsItsHaul) {
  Game game;
  Replace(game, kFixtures / "campaign");
  const Json session = game.Do(
      "status " + Quoted(game.Do("names session --ended")["names"][0]["name"].get<std::string>()));
  const std::string name = Quoted(session["name"].get<std::string>());
  const auto in_all = [&] {
    return game.Do("balance --tally money")["totals"][0]["total"].get<double>();
  };
  const double before = in_all();
  game.Play(fmt::format("amend {} --loot {} --reason slip", session["closed_in"].dump(),
                        session["loot"].get<double>() + 60));
  game.Play(fmt::format("item add Gem --to {0}\nitem sell Gem {0} 30\nverify", name));
  EXPECT_DOUBLE_EQ(in_all(), before + 90);
}

TEST(Levels, AnyClassCanHaveATable) {
  Game game;
  game.Play(
      "character add Vex --class Thief --xp 3000\ncharacter add Mira --class wizard --xp 3000");
  EXPECT_EQ(game.Do("status Vex")["level_due"], false);
  game.Play("rules set xp.thief '1,500 3,000'\nrules set xp.fighter '10 20 +5'");
  EXPECT_THAT(game.Text("award Vex --xp 900000"), HasSubstr("level 3 is due"));
  EXPECT_EQ(game.Do("status Mira")["next_level_xp"], nullptr);
  EXPECT_THAT(game.Text("rules"), testing::ContainsRegex("fighter-xp .* 10 20 \\+5"));
  EXPECT_NE(game.Refusal("rules set xp.thief '3000 1500'"), "");
  EXPECT_NE(game.Refusal("rules set fighter-xp none"), "");
}

TEST(Levels, TheFifthEditionHasOneTableForAll) {
  Game game("--tables 5e");
  game.Play("character add Mira --class wizard --xp 9000000 --cha 30 --money 1pp");
  EXPECT_THAT(game.Text("status Mira"),
              AllOf(HasSubstr("level 20 is due"), HasSubstr("30 (+10)"), HasSubstr("10 gp")));
  EXPECT_THAT(game.Text("rules set tables 5e"), HasSubstr("Creative Commons"));
  game.Play("rules set tables bx\nverify");
  EXPECT_EQ(game.Do("status Mira")["level_due"], false);
}

TEST(Levels, AHouseRuleSaysWhoMayHaveAnArmy) {
  Game game;
  game.Play("character add Tor --class 'Dwarf Lord'\nstronghold add Keep --owner Tor --cleared");
  const std::string raise = "army raise Host --general Tor --stronghold Keep";
  EXPECT_THAT(game.Refusal(raise), HasSubstr("Only a fighter"));
  game.Play("rules set general-classes 'fighter, dwarf lord'");
  EXPECT_EQ(game.Refusal(raise), "");
}

}  // namespace
}  // namespace muster
