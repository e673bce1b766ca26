// What users type: dice, amounts, bands, enemies and names.
#include "rules/skirmish/tactics.h"
#include "tests/support/testing.h"

namespace muster {
namespace {

TEST(DiceNotation, GivesTheKnownTotalsAndRefusals) {
  Game game;
  const std::vector<std::string> lines =
      Split(ReadFile(kSourceDir / "tests/data/dice-notation.tsv"), "\n");
  ASSERT_GT(lines.size(), 30);
  for (const std::string& line : std::span(lines).subspan(1)) {
    const std::vector<std::string> cells = Split(line, "\t");
    const std::string roll =
        "roll " + Quoted(cells[0]) + (cells.size() == 3 ? " --dice " + cells[1] : "");
    if (cells.back() == "refused") {
      EXPECT_NE(game.Refusal(roll), "") << line;
    } else {
      EXPECT_EQ(game.Do(roll)["total"], std::stoi(cells.back())) << line;
    }
  }
}

TEST(DiceNotation, ARefusalNamesTheFormToUse) {
  Game game;
  EXPECT_THAT(game.Refusal("roll 4d6k3"), HasSubstr("4d6kh3"));
  EXPECT_THAT(game.Refusal("roll 3d6x10"), HasSubstr("3d6*10"));
  EXPECT_THAT(game.Refusal("roll 600d6+600d6"), HasSubstr("1,000"));
  EXPECT_THAT(game.Refusal("roll " + std::string(21, '(') + "1" + std::string(21, ')')),
              HasSubstr("20"));
  EXPECT_EQ(game.Do("roll " + std::string(20, '(') + "1" + std::string(20, ')'))["total"], 1);
}

TEST(Amounts, AreExact) {
  const std::vector<Coin> coins = {{"sp", {100}}, {"gp", {5'000}}, {"cp", {10}}};
  const auto hundredths = [&](const char* text) { return ParseAmount(text, coins).hundredths; };
  EXPECT_EQ(hundredths("1.5gp"), 7'500);
  EXPECT_EQ(hundredths("1,200"), 120'000);
  EXPECT_EQ(hundredths("3 GP, 5 sp 1cp"), 15'510);
  EXPECT_EQ(hundredths("-0.07"), -7);
  for (const char* bad : {"", "1,20", "0.001", "5 ep", "1 2", "gp", "1e5", "1.2.3", "1000000000001",
                          "99999999999999999999"}) {
    EXPECT_THROW(ParseAmount(bad, coins), Failure) << bad;
  }
  EXPECT_EQ(FormatAmount({-120'050}), "-1,200.5");
}

TEST(Bands, HaveACountANameALevelAMoraleAndTactics) {
  const pb::Force band =
      ParseBand("8 Wolf Riders level 2 morale 9 mounted 3 target Iron Company swarm");
  EXPECT_EQ(std::tuple(band.count(), band.name(), band.level(), band.morale()),
            std::tuple(8, "Wolf Riders", 2, 9));
  EXPECT_EQ(Tactics::From(band.tactics()).ToString(), "swarm, mounted 3, target Iron Company");
  EXPECT_FALSE(ParseBand("1 Dragon level 10 fearless").has_morale());
  for (const char* bad : {"", "Orcs level 1 morale 8", "8 Orcs level 1", "8 level 1 morale 8",
                          "8 Orcs level 1 morale 13", "8 Orcs level 1 morale 8 sneaky",
                          "8 Orcs level 1 morale 8 mounted", "100001 Orcs level 1 fearless"}) {
    EXPECT_THROW(ParseBand(bad), Failure) << bad;
  }
}

TEST(Enemies, CountInPoints) {
  EXPECT_EQ(Enemies::Parse("2 Elites,1 standard and 6 minions, 1 solo").points(), 46);
  for (const char* bad : {"", "elites", "2", "2 dragons", "-1 elite"}) {
    EXPECT_THROW(Enemies::Parse(bad), Failure) << bad;
  }
}

TEST(Names, IgnoreCaseAndNormalForm) {
  Game game;
  game.Play("character add Zoë");
  EXPECT_EQ(game.Do("status ZOE\u0308")["name"], "Zoë");
  EXPECT_THAT(game.Refusal("party add zoë"), HasSubstr("taken"));
  EXPECT_THAT(game.Refusal("status Zoe"), HasSubstr("Did you mean Zoë?"));
  EXPECT_THAT(game.Refusal("character add " + std::string(101, 'x')), HasSubstr("100"));
}

}  // namespace
}  // namespace muster
