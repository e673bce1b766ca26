#include "rules/skirmish/skirmish.h"

#include "campaign/writing/dice_sources.h"
#include "tests/support/testing.h"

namespace muster {
namespace {

// Bands fighting by the real commands.
class Fight {
 public:
  Fight(std::initializer_list<const char*> ours, std::initializer_list<const char*> foes,
        const char* options = "") {
    game.Play(fmt::format(R"(battle start B --ally "{}" --foe "{}" {})",
                          fmt::join(ours, "\" --ally \""), fmt::join(foes, "\" --foe \""),
                          options));
  }

  // Each group as "standing/dead/fled", after the command.
  std::string After(const std::string& command) {
    game.Text("battle " + command);
    std::vector<std::string> groups;
    const Json status = game.Do("status B");
    for (const Json& group : status["groups"]) {
      groups.push_back(fmt::format("{}/{}/{}", group["standing"].dump(), group["dead"].dump(),
                                   group["fled"].dump()));
    }
    return fmt::to_string(fmt::join(groups, " "));
  }

  Json Latest(const char* column) { return Pluck(game.Do("audit last")["rolls"], column); }

  Game game;
};

// Runs every combination of faces through one round: how many are won, tied and lost.
std::array<int, 3> ClashOutcomes(const char* ours, const char* theirs, int dice) {
  Field start{.leadership = {{}, {}}};
  for (const char* band : {ours, theirs}) {
    pb::Event event;
    pb::Force& force = *event.mutable_arrived()->mutable_force() = ParseBand(band);
    force.set_side(start.battle.groups.size());
    AddGroup(start.battle, event.arrived());
  }
  const HouseRules rules{.swarm_limit = 4};
  std::array<int, 3> outcomes{};
  for (int combination = 0; combination < 1 << (2 * dice); ++combination) {
    std::vector<int> faces(dice);
    for (int die = 0; die < dice; ++die) faces[die] = ((combination >> (2 * die)) % 4) + 1;
    TableDice table(faces);
    Field field = start;
    Skirmish(field, rules, table).Round(/*volley_only=*/false);
    table.CheckAllUsed();
    ++outcomes.at(1 + field.battle.Dead(0) - field.battle.Dead(1));
  }
  return outcomes;
}

TEST(Clash, HasTheKnownChances) {
  using Chances = std::array<int, 3>;
  EXPECT_EQ(ClashOutcomes("1 A level 1 fearless", "1 B level 1 fearless", 2), (Chances{6, 4, 6}));
  EXPECT_EQ(ClashOutcomes("1 A level 2 fearless", "1 B level 1 fearless", 2), (Chances{10, 3, 3}));
  EXPECT_EQ(ClashOutcomes("2 A level 1 fearless swarm", "1 B level 1 fearless", 3),
            (Chances{54, 6, 4}));
  EXPECT_EQ(ClashOutcomes("1 A level 1 fearless defended", "1 B level 1 fearless", 2),
            (Chances{6, 7, 3}));
}

TEST(Clash, AGangAddsOnlyItsBestLevelAndLosesItsLast) {
  const auto ours = {"1 Low level 0 fearless swarm", "1 High level 2 fearless swarm"};
  Fight one(ours, {"1 Ogre level 3 fearless"});
  EXPECT_EQ(one.After("round --dice 1,1,2"), "0/1/0 1/0/0 1/0/0");
  EXPECT_EQ(one.Latest("working"),
            List({"die 1 + die 1 + level 2 = 4 against die 2 + level 3 = 5"}));
  Fight all(ours, {"1 Ogre level 3 fearless"});
  all.game.Play("rules set gang-loss all");
  EXPECT_EQ(all.After("round --dice 1,1,2"), "0/1/0 0/1/0 1/0/0");
}

TEST(Clash, AddsEachModifier) {
  Fight open({"1 A level 3 fearless flanked mounted 5 ranged"}, {"1 B level 0 fearless bonus 1"});
  EXPECT_EQ(open.After("round --dice 2,1"), "1/0/0 1/0/0");
  EXPECT_THAT(open.Latest("working")[0].get<std::string>(),
              HasSubstr("no level (flanked) = 2 against"));
  Fight cramped({"1 A level 0 fearless mounted 1"}, {"1 B level 0 fearless"}, "--no-room");
  EXPECT_EQ(cramped.After("round --dice 1,1"), "1/0/0 1/0/0");
}

TEST(Pairing, SparesJoinTheSmallestClashUpToTheirLimit) {
  Fight fight({"3 Pikes level 1 fearless spears", "2 Swords level 1 fearless",
               "2 Mob level 0 fearless swarm"},
              {"2 Orcs level 1 fearless"});
  fight.After("round");
  EXPECT_EQ(fight.Latest("why"), List({"Pikes (1), Pikes (3) and Mob (2) against Orcs (1)",
                                       "Pikes (2) and Mob (1) against Orcs (2)"}));
}

TEST(Pairing, TargetsComeFirstAndTheFrontLimitsAll) {
  Fight fight({"3 A level 2 fearless", "2 Hunters level 0 fearless spears target Shaman"},
              {"3 Orcs level 1 fearless", "1 Shaman level 0 fearless"}, "--front 2");
  fight.After("round");
  EXPECT_EQ(fight.Latest("why"),
            List({"Hunters (1) and Hunters (2) against Shaman (1)", "A (1) against Orcs (1)"}));
}

TEST(Volleys, AreRolledFirstAndKillNoShooter) {
  Fight fight({"1 Wall level 0 fearless", "1 Bows level 0 fearless ranged reserve"},
              {"2 Orcs level 0 fearless"});
  EXPECT_EQ(fight.After("round --dice 1,4,2,2"), "1/0/0 1/0/0 2/0/0");
  EXPECT_EQ(fight.After("round --dice 2,1,1,2"), "0/1/0 1/0/0 1/1/0");
  // Alone, the archers leave the reserve and fight at -2.
  EXPECT_EQ(fight.After("round --dice 3,2"), "0/1/0 0/1/0 1/1/0");
}

TEST(Volleys, BothAreRolledBeforeAnyoneDies) {
  Fight fight({"1 A level 0 fearless ranged"}, {"1 B level 0 fearless ranged"});
  EXPECT_EQ(fight.After("volley --dice 4,1,4,1"), "0/1/0 0/1/0");
}

TEST(Poles, MakeAStandOff) {
  Fight fight({"2 Pikes level 0 fearless poles"}, {"2 Orcs level 0 fearless"});
  EXPECT_THAT(fight.game.Refusal("battle round"), HasSubstr("stand-off"));
  EXPECT_THAT(fight.game.Refusal("battle volley"), HasSubstr("Nobody can shoot"));
  EXPECT_THAT(fight.game.Refusal("battle order --group Orcs --set pikes"),
              HasSubstr("not a tactic"));
  fight.After("order --group Orcs --set poles");
  EXPECT_EQ(fight.After("round --dice 1,1,2,2"), "2/0/0 2/0/0");
}

TEST(Morale, IsCheckedAtEachQuarterLost) {
  for (const auto& [strength, checks] :
       {std::pair{10, std::vector{3, 5, 8}}, {11, {3, 6, 9}}, {8, {2, 4, 6}}}) {
    Fight fight({fmt::format("{} A level 0 morale 12", strength).c_str()},
                {"1 B level 0 fearless"});
    EXPECT_EQ(fight.game.Do("status B")["groups"][0]["deaths_until_check"], checks[0]);
    std::vector<int> checked;
    for (int dead = 1; dead < strength; ++dead) {
      fight.After("kill --group A");
      if (!fight.game.Do(fmt::format("audit {}", fight.game.size()))["dice"].empty()) {
        checked.push_back(dead);
      }
    }
    EXPECT_EQ(checked, checks);
  }
}

TEST(Morale, FlightSpreads) {
  Fight fight({"1 A level 0 morale 7", "1 B2 level 0 morale 7", "1 C level 0 morale 7",
               "1 Hidden level 0 morale 0 out-of-sight"},
              {"1 Foe level 0 morale 7"});
  EXPECT_EQ(fight.After("scare --group A --reason fire --dice 6,6,3,3,6,6,4,5"),
            "0/0/1 0/0/1 0/0/1 1/0/0 1/0/0");
  EXPECT_EQ(fight.Latest("outcome"), List({"Flees", "Holds", "Flees", "Flees"}));
}

TEST(Morale, BothSidesCanFlee) {
  Fight fight({"2 A level 0 morale 2"}, {"2 Z level 0 morale 2"});
  EXPECT_EQ(fight.After("round --dice 4,1,1,4,6,6,6,6"), "0/1/1 0/1/1");
  EXPECT_THAT(fight.game.Text("battle end"), HasSubstr("nobody has won"));
}

TEST(Pursuit, EachRiderKillsOneRunnerTheLastFirst) {
  Fight fight({"2 Riders level 0 fearless mounted 2 reserve",
               "3 Knights level 0 fearless mounted 2 merciful"},
              {"2 Chiefs level 3 morale 2", "1 Imp level 1 morale 2",
               "1 Dragon level 0 morale 2 uncatchable"});
  EXPECT_EQ(fight.After("scare --group Chiefs --reason fire --dice 6,6,6,6,6,6"),
            "2/0/0 3/0/0 0/1/1 0/1/0 0/0/1");
}

TEST(Battle, TakesReinforcementsAndWithdrawals) {
  Fight fight({"1 A level 0 fearless"}, {"1 Orcs level 0 fearless"});
  EXPECT_EQ(
      fight.After("join --ally \"2 Late level 0 fearless\" --foe \"3 Orcs level 0 fearless\""),
      "1/0/0 2/0/0 1/0/0 3/0/0");
  EXPECT_EQ(fight.After("withdraw --group \"Orcs 2\""), "1/0/0 2/0/0 1/0/0 0/0/0");
}

TEST(Battle, AFightStopsAfterTwentyBloodlessRounds) {
  Fight fight({"1 A level 0 fearless"}, {"1 Z level 0 fearless"});
  fight.After(fmt::format("fight --dice {}", fmt::join(std::vector(40, 2), ",")));
  EXPECT_EQ(fight.game.Do("status B")["round"], 20);
}

TEST(Battle, TheDeadLeaveTheirArmiesAtOnceAndKillsAreCredited) {
  Game game;
  RaiseHost(game, 20, {0, 1});
  game.Play(fmt::format(R"(character add Bren --level 20
                           stronghold add Tower --owner Bren --cleared
                           army raise Rivals --general Bren --stronghold Tower --roster {}
                           battle start B --army Host --foe-army Rivals
                           battle round --dice 4,1,1,4,1,1,1,1,1,1,1,1)",
                        game.Path("roster.csv")));
  EXPECT_EQ(Pluck(game.Do("status Host")["soldiers"], "number"), List({2}));
  EXPECT_EQ(Pluck(game.Do("status Rivals")["soldiers"], "kills"), List({1}));
  EXPECT_EQ(Pluck(game.Do("leaderboard kills")["rows"], "value"), List({1, 1}));
  EXPECT_EQ(Pluck(game.Do("leaderboard soldiers")["rows"], "rank"), List({1, 1}));
  EXPECT_EQ(game.Do("status Host --soldier 1")["fate"], "killed at B");
}

TEST(Odds, MatchTheExactChancesAndLeaveTheCampaignAlone) {
  Game game;
  const Json odds = game.Do(R"(odds --ally "1 A level 2 fearless" --foe "1 B level 1 fearless")");
  EXPECT_NEAR(odds["win"], 10.0 / 13, 2 * odds["win_margin"].get<double>());
  EXPECT_NEAR(odds["win_margin"], 0.008, 0.001);
  EXPECT_EQ(odds["both_flee"], 0);
  EXPECT_EQ(game.size(), 1);
}

}  // namespace
}  // namespace muster
