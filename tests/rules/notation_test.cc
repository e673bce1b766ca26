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

TEST(DiceNotation, TakesWhatPeopleTypeAtTheTable) {
  Game game;
  for (const auto& [expression, faces, total] :
       {std::tuple{"d66", "3,5", 35},
        {"d666", "1,2,6", 126},
        {"2d66kh1+1", "2,6,3,1", 32},
        {"d066", "60", 60},
        {"d00", "100", 100},
        {"4dF", "1,2,3,3", 1},
        {"4df-1", "1,1,1,1", -5},
        {"1d20+5 # stealth, at 2d6", "11", 16},
        {"1d8 + 2 fire", "3", 5},
        {"1d8 slashing + 1d6 cold dmg", "3,4", 7},
        {"1d6 khopesh", "2", 2},
        {"1d20 two-handed-d4 (adv)", "4,17,1", 16},
        {"1d20+5 adv", "4,17", 22},
        {"1d20+5 dis", "4,17", 9},
        {"d20dis", "4,17", 4},
        {"1d4 + d20 + 1d20 with Advantage", "1,4,17,2", 20},
        {"1d20\u00a0+\u00a05", "1", 6},
        {"1d6 Würfel", "2", 2}}) {
    EXPECT_EQ(game.Do(fmt::format("roll '{}' --dice {}", expression, faces))["total"], total)
        << expression;
  }
  EXPECT_EQ(Pluck(game.Do("audit 2")["dice"], "sides"), List({6, 6}));
  EXPECT_EQ(game.Run("verify").err, "");
}

TEST(DiceNotation, NoWordThatWouldChangeTheTotalPassesForALabel) {
  Game game;
  for (const auto& [expression, cause] : {std::pair{"2d6ro<2", "asks for a reroll"},
                                          {"2d6 reroll ones", "asks for a reroll"},
                                          {"4d6 drop lowest", "4d6dl1"},
                                          {"1d6 exploding", "explodes"},
                                          {"8d6 half", "divides"},
                                          {"1d20 plus 5", "Use + and -"},
                                          {"2d6mi2", "least or a greatest"},
                                          {"1d20+5 vs 15", "compares"},
                                          {"2d6 adv", "no single d20"},
                                          {"d20 adv dis", "more than once"},
                                          {"1d8 fire 2", "\"2\" is not dice"},
                                          {"501d66", "1,000"},
                                          {"2d20+5 kh", "keeps some"},
                                          {"1d20 no advantage", "may cancel"},
                                          {"2d6 ½", "not dice notation"},
                                          {"3#1d20", "repeats a roll"},
                                          {"d20 secret", "can seal a roll"},
                                          {"1d20 bless d4", "Put + or -"}}) {
    EXPECT_THAT(game.Refusal(fmt::format("roll '{}'", expression)), HasSubstr(cause)) << expression;
  }
}

TEST(Scripts, TakeWhatAWebPageOrAWordProcessorLeaves) {
  Game game;
  const auto run = [&](const std::string& text, const char* options = "") {
    return game.Run(fmt::format("run {} {}", game.File("script", text), options));
  };
  const std::string script =
      "```\r\n$ Muster Character\u00a0add\u00a0“Hob’s Ada” –xp\u202f5 \\\r\n  —money 7 # a "
      "comment\r\n"
      "note ‘It’s 5 – 3’ --about \"Hob’s Ada\"\r\n```\r\n";
  EXPECT_EQ(run(script).err, "");
  EXPECT_EQ(game.Do("status 'Hob’s Ada'")["money"], 7);
  EXPECT_EQ(game.Do("status 'Hob’s Ada'")["xp"], 5);
  EXPECT_THAT(game.Text("log"), HasSubstr("Note on Hob’s Ada: It’s 5 – 3\n"));
  EXPECT_THAT(run("roll \\\n d6\nroll d0").err, HasSubstr("Line 3: "));
  EXPECT_THAT(run("note “he said “no”\u00a0today” —Secret").out,
              HasSubstr("Note: he said “no” today\nIt is sealed"));
  EXPECT_THAT(run("roll d20 # stealth --secret").err, HasSubstr("would be public"));
  const std::string wide("\xff\xfer\0o\0l\0l\0 \0d\0\x36\0", 16);
  EXPECT_THAT(run(wide).err, HasSubstr("--encoding utf-16"));
  EXPECT_THAT(run(wide, "--encoding utf-16").out, HasSubstr("d6: ["));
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
