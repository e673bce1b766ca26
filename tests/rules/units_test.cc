#include "tests/support/testing.h"

namespace muster {
namespace {

// The unit U of the party P, facing enemies at a Gate.
class Siege {
 public:
  Siege(const char* tiers, int points, const char* enemies) {
    game.Play(fmt::format(R"(character add Ana
                             party add P --with Ana
                             unit add U --party P --tier {}
                             assault open A --party P
                             assault post Gate --enemy {})",
                          tiers, enemies));
    for (int i = 0; i < points; ++i) game.Play("ap give Ana U\nap milestone Ana");
  }

  // "tier/max/ap".
  std::string Unit(const char* name = "U") {
    const Json unit = game.Do(fmt::format("status {}", name));
    return fmt::format("{}/{}/{}", unit["tier"].get<std::string>(), unit["max"].get<std::string>(),
                       unit["ap"].dump());
  }

  std::string Engage(const char* options = "") {
    game.Play(fmt::format("assault engage Gate U {}", options));
    return Unit() + ", " + game.Do("status A")["positions"][0]["enemies"].get<std::string>();
  }

  Game game;
};

TEST(Portions, CostATierEach) {
  for (const auto& [enemies, outcome] : {std::pair{"'3 elites'", "seasoned/veteran/0, none"},
                                         {"'6 standards'", "seasoned/veteran/0, none"},
                                         {"'24 minions'", "seasoned/veteran/0, none"},
                                         {"'5 elites'", "green/veteran/0, none"},
                                         {"'6 elites'", "destroyed/veteran/0, none"},
                                         {"'7 elites'", "destroyed/veteran/0, 1 elite"},
                                         {"'2 solos, 9 minions'", "destroyed/veteran/0, 1 solo"}}) {
    EXPECT_EQ(Siege("veteran", 0, enemies).Engage(), outcome) << enemies;
  }
}

TEST(Portions, APartialOneCostsATierUnlessItIsFree) {
  EXPECT_EQ(Siege("green", 0, "'1 minion'").Engage(), "destroyed/green/0, none");
  Siege free("green", 0, "'1 minion'");
  free.game.Play("rules set partial-portion free");
  EXPECT_EQ(free.Engage(), "green/green/0, none");
}

TEST(Portions, FallToTheHighestTierAndThenTheFirstNamed) {
  Siege siege("seasoned", 0, "'5 elites'");
  siege.game.Play("unit add V --tier veteran --party P");
  EXPECT_EQ(siege.Engage("V"), "green/seasoned/0, none");
  EXPECT_EQ(siege.Unit("V"), "seasoned/veteran/0");
}

TEST(ActionPoints, PreventDropsAsOrdered) {
  EXPECT_EQ(Siege("veteran", 1, "'8 elites'").Engage(), "green/veteran/0, none");
  EXPECT_EQ(Siege("veteran", 1, "'8 elites'").Engage("--prevent never"),
            "destroyed/veteran/1, 2 elites");
  EXPECT_EQ(Siege("veteran", 1, "'3 elites'").Engage(), "seasoned/veteran/1, none");
  EXPECT_EQ(Siege("veteran", 1, "'3 elites'").Engage("--prevent always"),
            "veteran/veteran/0, none");
  Siege asked("veteran", 1, "'5 elites'");
  EXPECT_EQ(asked.game.Run("assault engage Gate U --prevent ask", "n\nwhat\ny\n").code, 0);
  EXPECT_EQ(asked.Unit(), "seasoned/veteran/0");
  EXPECT_EQ(asked.game.Run("verify").code, 0);
}

TEST(ActionPoints, RaiseAfterAFightAndHealUpToTheMaximum) {
  Siege siege("green", 4, "'2 elites'");
  EXPECT_THAT(siege.game.Refusal("ap spend U raise"), HasSubstr("only once it has fought"));
  EXPECT_EQ(siege.Engage(), "green/green/2, none");
  EXPECT_THAT(siege.game.Refusal("ap spend U heal"), HasSubstr("only up to its maximum"));
  siege.game.Play("ap spend U raise");
  EXPECT_EQ(siege.Unit(), "green/seasoned/1");
  siege.game.Play("ap spend U heal");
  EXPECT_EQ(siege.Unit(), "seasoned/seasoned/0");
}

TEST(ActionPoints, LapseWhenTheAssaultClosesUnlessTheyKeep) {
  for (const auto& [rule, outcome] :
       {std::pair{"lapse", "seasoned/veteran/0"}, {"keep", "seasoned/veteran/1"}}) {
    Siege siege("veteran", 1, "'1 elite'");
    siege.Engage();
    siege.game.Play(fmt::format("rules set unspent-ap {}\nassault close --won", rule));
    EXPECT_EQ(siege.Unit(), outcome);
  }
}

TEST(ActionPoints, ARestRaisesNobodyFromAGiftUntilTheNextMilestone) {
  Siege siege("green", 0, "none");
  for (const auto& [command, points] : {std::pair{"give Ana U", 0},
                                        {"rest P", 0},
                                        {"milestone Ana", 1},
                                        {"milestone Ana", 2},
                                        {"rest Ana", 1},
                                        {"use Ana", 0},
                                        {"rest Ana", 1}}) {
    siege.game.Play(fmt::format("ap {}", command));
    EXPECT_EQ(siege.game.Do("status Ana")["ap"], points) << command;
  }
  EXPECT_THAT(siege.game.Refusal("ap give Ana U 2"), HasSubstr("Ana has 1"));
}

TEST(Recovery, ComesOnlyFromSittingOutOnesOwnPartysAssault) {
  Siege siege("green --max veteran", 1, "none");
  siege.game.Play(
      "advance 1 year\nparty add Others\nassault open Theirs --party Others\nassault close Theirs "
      "--won");
  EXPECT_EQ(siege.Unit(), "green/veteran/1");
  siege.game.Play("assault close --lost");
  EXPECT_EQ(siege.Unit(), "seasoned/veteran/1");
  EXPECT_THAT(siege.game.Refusal("ap spend U heal"), HasSubstr("only during an assault"));
}

TEST(Units, RefuseWhatTheRulesForbid) {
  Siege siege("green", 0, "'2 elites'");
  EXPECT_THAT(siege.game.Refusal("train U"), HasSubstr("separate rules"));
  EXPECT_THAT(siege.game.Refusal("assault cover --surges 1"), HasSubstr("none is left"));
  siege.Engage();
  EXPECT_THAT(siege.game.Refusal("assault engage Gate U"), HasSubstr("destruction is final"));
  EXPECT_THAT(siege.game.Refusal("ap give Ana U"), HasSubstr("destruction is final"));
  EXPECT_EQ(siege.game.Do("status Ana")["ap"], 1);
}

TEST(Units, GiveCoverOnceForEachEngagementSurvivedAndKeepTheirTierWhenAMemberDies) {
  Siege siege("veteran", 0, "'1 elite'");
  siege.Engage();
  EXPECT_THAT(siege.game.Refusal("assault cover --surges 5"), HasSubstr("1 to 4"));
  siege.game.Play("assault cover --surges 4\nunit member U Sefa\nunit member U sefa --dead");
  EXPECT_THAT(siege.game.Refusal("assault cover --surges 1"), HasSubstr("none is left"));
  EXPECT_EQ(siege.Unit(), "seasoned/veteran/0");
  EXPECT_EQ(Pluck(siege.game.Do("status U")["members"], "dead"), List({true}));
}

TEST(HiddenStrength, IsRevealedByEngaging) {
  Siege siege("veteran", 0, "'5 elites' --believed '1 elite'");
  siege.game.Play(
      "assault post Gate --enemy '3 elites'\nassault thin Gate --enemy '1 elite'\nassault intel "
      "Gate --believed '2 elites'");
  const Json believed = siege.game.Do("assault engage Gate U --dry-run")["units"][0];
  EXPECT_EQ(believed["tier"], "seasoned");
  EXPECT_EQ(believed["could_take_more"], 24);
  EXPECT_EQ(siege.game.Do("assault engage Gate U --dry-run --true")["units"][0]["ap_to_save"], 1);
  EXPECT_EQ(siege.game.Do("verify")["sealed"], 3);

  EXPECT_EQ(siege.Engage(), "destroyed/veteran/0, 1 elite");
  EXPECT_THAT(siege.game.Text(fmt::format("audit {}", siege.game.size())),
              HasSubstr("sealed before any unit was sent, in entries 7, 8, 9"));
  siege.game.Play("undo");
  EXPECT_EQ(siege.Engage(), "destroyed/veteran/0, 1 elite");
  EXPECT_EQ(siege.game.Do("verify")["sealed"], 0);
}

TEST(HiddenStrength, IsInNothingThatAPlayerGetsAndOnceLostIsAsBelieved) {
  Siege siege("veteran", 0, "'7777 elites' --believed '1 elite' --note 'really 7,777'");
  siege.game.Play("export archive --players -o " + siege.game.Path("players"));
  const auto copy = Game::CloneOf(siege.game.Path("players"));
  for (const char* view :
       {"status A --true", "log", "audit 7", "assault engage Gate U --dry-run --true"}) {
    EXPECT_THAT(copy->Text(view), Not(HasSubstr("7,777"))) << view;
  }
  EXPECT_THAT(siege.game.Text("status A"), Not(HasSubstr("7,777")));
  EXPECT_THAT(siege.game.Text("status A --true"), HasSubstr("7,777"));
  copy->Play("adopt --reason lost\nassault engage Gate U\nverify");
  EXPECT_EQ(copy->Do("status U")["tier"], "seasoned");
}

}  // namespace
}  // namespace muster
