// The project as a whole: its folders, its examples and its manual.
#include <regex>

#include "cli/manuals.h"
#include "tests/support/testing.h"

namespace muster {
namespace {

namespace fs = std::filesystem;

TEST(Rooms, IncludeOnlyWhatTheyMayUse) {
  const std::map<std::string, std::string> may_use = {
      {"proto", "proto"},
      {"rules", "proto|rules"},
      {"ledger", "proto|ledger"},
      {"projections", "proto|rules|ledger|projections"},
      {"campaign", "proto|rules|ledger|projections|campaign"},
      {"server", "proto|rules|ledger|projections|campaign|server"},
      {"cli", "proto|rules|ledger|projections|campaign|server|cli"}};
  const std::regex impure(
      "#include <(iostream|fstream|filesystem|chrono|ctime|random|thread|unordered_.*|cmath)>");
  for (const auto& [room, rooms] : may_use) {
    const std::regex allowed("#include \"(" + rooms + ")/.*");
    for (const auto& file : fs::recursive_directory_iterator(kSourceDir / room)) {
      if (!file.is_regular_file()) continue;
      for (const std::string& line : Split(ReadFile(file), "\n")) {
        if (!line.starts_with("#include")) continue;
        const bool fits = line.starts_with("#include \"")
                              ? std::regex_match(line, allowed)
                              : room != "rules" || !std::regex_match(line, impure);
        EXPECT_TRUE(fits) << file << ": " << line;
      }
    }
  }
}

// Visits each line of each file in a folder.
void ForEachLine(const char* folder, const std::function<void(const std::string&)>& visit) {
  for (const auto& file : fs::recursive_directory_iterator(kSourceDir / folder)) {
    if (file.is_regular_file()) std::ranges::for_each(Split(ReadFile(file), "\n"), visit);
  }
}

TEST(Rooms, NeitherTheRulesNorTheLedgerNameAnOption) {
  const std::regex option(R"(".*--[a-z])");
  for (const char* room : {"rules", "ledger"}) {
    ForEachLine(room, [&](const std::string& line) {
      EXPECT_FALSE(std::regex_search(line, option)) << line;
    });
  }
}

TEST(Rooms, NoHandlerReachesTheRawLog) {
  for (const char* room : {"campaign/commands", "campaign/imports"}) {
    ForEachLine(room, [](const std::string& line) {
      EXPECT_THAT(line, Not(testing::ContainsRegex("[.>](ledger|log|store)\\(\\)")));
    });
  }
}

// Plays an example in the campaign that its second line founds.
class Example {
 public:
  explicit Example(const std::string& name, const std::string& seed = "muster")
      : script_(kSourceDir / "examples" / (name + ".muster")),
        game_(InitOptions(script_) + " --seed " + seed) {
    const Result result = game_.Run("run " + Quoted(script_.string()));
    EXPECT_EQ(result.code, 0) << name << ", seed " << seed << ": " << result.err;
    EXPECT_EQ(game_.Run("verify").code, 0);
  }
  Game* operator->() { return &game_; }

 private:
  static std::string InitOptions(const fs::path& script) {
    const std::string line = Split(ReadFile(script), "\n").at(1);
    return line.substr(line.find(" --"));
  }

  fs::path script_;
  Game game_;
};

TEST(Examples, RunWhateverTheDice) {
  for (const auto& file : fs::directory_iterator(kSourceDir / "examples")) {
    for (int seed = 0; seed < 10; ++seed) Example(file.path().stem(), std::to_string(seed));
  }
}

TEST(Examples, TheFirstEveningEndsInTheSecondMonthOfTraining) {
  Example evening("first-evening");
  EXPECT_EQ(Pluck(evening->Do("status 'Iron Company'")["soldiers"], "level"),
            Json(std::vector(33, 1)));
  EXPECT_EQ(evening->Do("status Aldric")["money"], 70'000 - (33 * 1'500));
}

TEST(Examples, TheSiegeHasEveryArm) {
  EXPECT_EQ(Pluck(Example("siege")->Do("status 'Siege of Greywatch'")["groups"], "name"),
            List({"Iron Company", "Bows", "Lancers", "Militia", "Orcs", "Goblins", "Wolf Riders",
                  "Dragon"}));
}

TEST(Examples, TheFortressCostsAUnitToBadIntelligence) {
  EXPECT_EQ(Pluck(Example("fortress")->Do("status")["units"], "tier"),
            List({"destroyed", "seasoned", "seasoned"}));
}

TEST(Examples, TheYearLeavesThreePartiesOnTheirOwnDates) {
  EXPECT_EQ(Pluck(Example("west-marches")->Do("status")["parties"], "date"),
            List({"13 Nightal 1492", "9 Nightal 1492", "25 Nightal 1492"}));
}

TEST(Manual, TheReferenceIsMadeFromTheTable) {
  EXPECT_TRUE(ReadFile(kSourceDir / "docs/commands.md") == ReferenceManual()) << "Run ./dev docs";
}

// The `console` blocks of a page run in one shell. Each line that they show must be printed, in
// order; one that ends in "..." need only begin so.
TEST(Manual, ItsTranscriptsAreTrue) {
  std::vector<fs::path> pages = {kSourceDir / "README.md"};
  std::ranges::copy(fs::directory_iterator(kSourceDir / "docs"), std::back_inserter(pages));
  size_t checked = 0;
  for (const fs::path& page : pages) {
    if (page.extension() != ".md") continue;
    std::string script;
    std::vector<std::string> shown;
    bool inside = false;
    for (const std::string& line : Split(ReadFile(page), "\n")) {
      if (line.starts_with("```")) {
        inside = line == "```console";
      } else if (inside && line.starts_with("$ ")) {
        script += line.substr(2) + "\n";
      } else if (inside) {
        shown.push_back(line);
      }
    }
    const DraftFolder folder(fs::temp_directory_path());
    const Result result = Shell(script, folder.path());
    EXPECT_EQ(result.code, 0) << page << ": " << result.err;
    const std::vector<std::string> printed = Split(result.out, "\n");
    auto next = printed.begin();
    for (const std::string& line : shown) {
      next = std::find_if(next, printed.end(), [&](const std::string& real) {
        return line.ends_with("...") ? real.starts_with(line.substr(0, line.size() - 3))
                                     : real == line;
      });
      ASSERT_NE(next, printed.end()) << page << " shows: " << line << "\nbut it prints:\n"
                                     << result.out;
      ++checked;
    }
  }
  EXPECT_GT(checked, 20);
}

}  // namespace
}  // namespace muster
