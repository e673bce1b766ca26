#include "cli/script.h"
#include "tests/support/testing.h"

namespace muster {
namespace {

TEST(Program, BadInputGetsACauseANextStepAndItsExitCodeAndWritesNothing) {
  Game game;
  game.Play("character add Ana --money 5");
  const std::vector<std::tuple<std::string, int, const char*>> cases = {
      {"status Anna", 1, "Did you mean Ana?"},
      {"roll d6 --on '31 Ches 1492'", 1, "Ches 1492 has 30 days"},
      {"pay Ana 6", 1, "Ana has 5 sp"},
      {"roll 3d6 --dice 1,2", 1, "Too few table dice"},
      {"roll d6 --dice 1,2", 1, "Too many table dice"},
      {"roll d6 --dice 7", 1, "cannot show 7"},
      {"character add Bo --level 101", 1, "0 to 100"},
      {"character add Bo --level -1", 1, "0 to 100"},
      {"import awards missing.csv", 1, "No such file"},
      {"character add B\xff", 2, "not valid UTF-8"},
      {"character add Bo --level x", 2, "whole number"},
      {"character add Bo --lev 3", 2, "Did you mean --level?"},
      {"character add Bo Peep", 2, "needs quotes"},
      {"character add Bo --level 1 --level 2", 2, "more than once"},
      {"rewind today", 2, "needs --reason"},
      {"rewind today --reason --dry-run", 2, "needs a value"},
      {"pay Ana 1 --tally note --note '' --on -0d", 1, "Ana has 0 note"},
      {"battle", 2, "must be followed by"},
      {"stauts", 2, "Did you mean status?"},
      {"status --json --csv", 2, "only one"}};
  for (const auto& [line, code, cause] : cases) {
    const Result result = game.Run(line);
    EXPECT_EQ(result.code, code) << line;
    EXPECT_EQ(result.out, "") << line;
    EXPECT_THAT(result.err, HasSubstr(cause)) << line;
    EXPECT_THAT(result.err, testing::MatchesRegex("[^\n]+\n[^\n]+\n(  muster [^\n]+\n)?")) << line;
  }
  EXPECT_EQ(game.size(), 2);
}

TEST(Program, FindsTheCampaignAboveTheWorkingFolderOrByTheEnvironment) {
  const Game game;
  EXPECT_EQ(Shell("mkdir -p maps/old; cd maps/old; muster date; cd /; "
                  "MUSTER_CAMPAIGN=$OLDPWD/../.. muster date",
                  game.folder())
                .out,
            "First-day, 1 Ches 1492\nFirst-day, 1 Ches 1492\n");
  EXPECT_THAT(Muster("init " + game.folder().string()).err, HasSubstr("already"));
}

TEST(Program, AsksForRealDiceOneRollAtATime) {
  Game game;
  const Result result = game.Run("roll 2d6+d4 --dice ask --json", "3 9\n3 4\n2\n");
  EXPECT_EQ(result.err, "Roll 2d6 for 2d6+d4: Type 2 numbers from 1 to 6: Roll 1d4 for 2d6+d4: ");
  EXPECT_EQ(Json::parse(result.out)["total"], 9);
  EXPECT_EQ(game.Run("roll d6 --dice ask").code, 1);
  EXPECT_EQ(game.size(), 2);
}

TEST(Script, StopsAtTheFirstRefusalAndEarlierLinesStand) {
  Game game;
  const Result result =
      game.Run("run " + game.File("script",
                                  "\ufeff# People\r\nmuster character add \"Hob's Ana\"  # "
                                  "one\r\n\r\npay Nobody 1\r\nroll d6\r\n"));
  EXPECT_EQ(result.code, 1);
  EXPECT_THAT(result.out, HasSubstr("Hob's Ana joins"));
  EXPECT_THAT(result.err, HasSubstr("Line 4: "));
  EXPECT_EQ(game.size(), 2);
  EXPECT_EQ(SplitWords(R"(a "b \"c\" $d" 'e\' f\ g#h '')"),
            (std::vector<std::string>{"a", "b \"c\" $d", "e\\", "f g#h", ""}));
}

TEST(Help, EveryCommandHasAnExampleThatParses) {
  for (const Topic& topic : Topics()) {
    for (const CommandRow& row : topic.rows) {
      EXPECT_THAT(Muster(fmt::format("{} --help", row.words)).out,
                  HasSubstr(fmt::format("muster {}", row.example)));
      try {
        EXPECT_EQ(ParseCommandLine(SplitWords(row.example)).row, &row);
      } catch (const std::filesystem::filesystem_error&) {  // NOLINT(bugprone-empty-catch)
        // It parsed, and went on to read a file that only the example has.
      }
    }
  }
}

TEST(Help, BashCompletesCommandsAndOptions) {
  const char* const script = R"bash(eval "$(muster completion bash)"
                     COMP_WORDS=(muster battle vo); COMP_CWORD=2; _muster; echo "${COMPREPLY[*]}"
                     COMP_WORDS=(muster battle end --sig); COMP_CWORD=3; _muster; echo "${COMPREPLY[*]}")bash";
  EXPECT_EQ(Shell(script, "/").out, "volley\n--significant\n");
}

}  // namespace
}  // namespace muster
