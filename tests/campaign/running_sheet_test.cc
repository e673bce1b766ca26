// A sheet that grows, and is imported every week.
#include <random>

#include "rules/calendar/presets.h"
#include "tests/support/importing.h"

namespace muster {
namespace {

class RunningSheet : public Importing {
 protected:
  static constexpr const char* kHeader = "date,character,xp,money,note\n";

  RunningSheet() { Awards("week-1.csv"); }
  static std::string Rows(const char* rows) { return std::string(kHeader) + rows; }
};

TEST_F(RunningSheet, ANewRowIsEnteredWhereverItLies) {
  const Json result = Awards("week-2-newest-first.csv");
  EXPECT_EQ(List({result["entered"], result["skipped"], Xp("Ada")}), List({1, 2, 600}));
  game.Play("undo");
  Awards("week-2-late-row.csv");
  EXPECT_EQ(List({Xp("Ada"), Xp("Bo")}), List({300, 50}));
  EXPECT_THAT(Refusal("week-2-late-row.csv"), HasSubstr("imported before, from entry 4 on"));
}

TEST_F(RunningSheet, AnEditedNoteOrADeletedRowPaysNothingAgain) {
  const Json result = Awards(
      Rows("2024-01-02,Bo,1,,\n2024-01-12,Ada,200,20,now with a note\n2024-01-19,Ada,300,30,\n"));
  EXPECT_EQ(Xp("Ada"), 600);
  EXPECT_THAT(result["text"].dump(),
              HasSubstr("no longer in the sheet, and still counted: entry 4."));
}

TEST_F(RunningSheet, EqualRowsAreCountedAndTheNewOneKeepsItsOwnNote) {
  Awards(Rows("2024-01-05,Ada,100,10,the second troll\n2024-01-05,Ada,100,10,\n"));
  EXPECT_EQ(Xp("Ada"), 400);
  EXPECT_THAT(game.Text("log"), HasSubstr("the second troll"));
}

TEST_F(RunningSheet, AnEditedAmountIsRefusedUntilItsEntryIsAmended) {
  const std::string edited =
      Rows("2024-01-05,Ada,100,10,\n2024-01-12,Ada,250,20,\n2024-01-19,Bo,5,,\n");
  EXPECT_THAT(Refusal(edited), HasSubstr("`muster amend 5 --money 20 --xp 250 "));
  EXPECT_EQ(Awards(edited, "--repeats skip --dry-run")["entered"], 1);
  EXPECT_EQ(Awards(edited, "--repeats enter --dry-run")["entered"], 2);
  game.Play("amend 5 --money 20 --xp 250 --reason edited");
  EXPECT_EQ(Awards(edited)["entered"], 1);
  EXPECT_EQ(Xp("Ada"), 350);
  EXPECT_THAT(Refusal("week-1.csv"), HasSubstr("none is new"));
}

TEST_F(RunningSheet, ARowThatWasMovedByAnAmendmentIsStillOld) {
  game.Play("amend 5 --to Bo --on 2024-03-01 --reason slip\namend 7 --xp 9 --reason again");
  EXPECT_THAT(Refusal("week-1.csv"), HasSubstr("none is new"));
  EXPECT_THAT(Refusal(Rows("2024-03-01,Bo,9,20,\n")), HasSubstr("none is new"));
  game.Play("undo 9");
  EXPECT_EQ(Awards("week-1.csv")["entered"], 1);
}

TEST_F(RunningSheet, ARepeatWithNoFullDateIsRefusedUntilItIsSettled) {
  Awards("character,xp\nBo,5\n");
  game.Play("advance 1 week");
  const std::string grown = "character,xp\nBo,5\nBo,7\n";
  EXPECT_THAT(Refusal(grown), AllOf(HasSubstr("Line 2 repeats entry 6"), HasSubstr("--repeats")));
  Awards(grown, "--repeats skip");
  EXPECT_EQ(Xp("Bo"), 12);
  Awards(grown, "--repeats enter");
  EXPECT_EQ(Xp("Bo"), 24);

  Awards("date,character,xp\n5 Jan,Ada,100\n12 Jan,Ada,200\n19 Jan,Ada,1\n");
  game.Play("advance 1 year");
  EXPECT_THAT(Refusal("date,character,xp\n19 Jan,Ada,1\n"), HasSubstr("no full date"));
  EXPECT_EQ(Awards("date,character,xp\n20 Jan,Ada,1\n")["entered"], 1);
}

TEST_F(RunningSheet, ARowThatTakesAnotherDateFromAboveIsARepeat) {
  Awards(Rows("2024-02-01,Ada,1,,\n,Bo,100,,\n"));
  EXPECT_THAT(Refusal(Rows("2024-02-01,Ada,1,,\n2024-02-03,Ada,2,,\n,Bo,100,,\n")),
              HasSubstr("Line 4 repeats entry 7"));
  EXPECT_EQ(Awards(Rows("2024-02-08,Ada,1,,\n,Bo,100,,\n"))["entered"], 2);
}

TEST_F(RunningSheet, ADateThatWasPutRightIsPointedOut) {
  EXPECT_THAT(Awards(Rows("2024-01-05,Ada,100,10,\n2024-01-11,Ada,200,20,\n"))["text"].dump(),
              HasSubstr("still counted: entry 5."));
}

TEST_F(RunningSheet, ASeparateSheetOfAnotherTallyIsNoEdit) {
  EXPECT_EQ(
      Awards("date,character,fame\n2024-01-05,Ada,3\n", "--column tally.fame=fame")["entered"], 1);
}

TEST_F(RunningSheet, APartysRowIsOldWhoeverIsInItNow) {
  game.Play("party add Lanterns --with Ada");
  Awards(Rows("2024-02-01,Lanterns,50,8,\n"));
  game.Play("party join Lanterns Bo");
  Awards(Rows("2024-02-01,Lanterns,50,8,\n2024-02-08,Lanterns,7,,\n"));
  EXPECT_EQ(List({Xp("Ada"), Xp("Bo"), Xp("Lanterns"), Money("Lanterns")}), List({357, 7, 0, 8}));
}

TEST_F(RunningSheet, AnUndoneImportCannotComeBackBesideItsReplacement) {
  game.Play("undo");
  Awards("week-2-late-row.csv");
  EXPECT_THAT(game.Refusal("restore 6"), HasSubstr("Entry 7 is in the way"));
  game.Play("undo\nrestore 6");
  EXPECT_EQ(Xp("Ada"), 300);
}

TEST_F(RunningSheet, ARosterOfCharactersCanGrowToo) {
  Characters("name,level\nDee,1\n");
  const Json result = Characters("name,level\nEve,1\ndee,1\n");
  EXPECT_EQ(List({result["entered"], result["skipped"]}), List({1, 1}));
  const std::string later = "name,level\nDee,2\nFen,1\nAda,1\n";
  EXPECT_THAT(game.Refusal("import characters " + File(later)),
              AllOf(HasSubstr("Dee was imported before"), HasSubstr("The name Ada is taken")));
  EXPECT_EQ(Characters(later, "--repeats skip --dry-run")["entered"], 1);
  Characters(later, "--repeats enter");
  EXPECT_EQ(game.Do("status Dee")["level"], 2);
  game.Play("advance 2 months");
  Characters("name,gold\nAda,0\nBo,\n", "--repeats enter");
  EXPECT_EQ(Money("Ada"), 0);
}

// A referee's sheet, beside what the books should hold. There are few dates, amounts and notes, so
// that equal rows are common.
class GrowingSheet {
 public:
  explicit GrowingSheet(int seed) : random_(seed) {
    for (const char* name : kNames) game_.Play(fmt::format("character add {}", name));
  }

  void PlayWeek(int week) {
    for (int added = 1 + Below(4); added > 0; --added) {
      const int day = Below(4) == 0 ? Below(week + 1) : week;
      rows_.insert(rows_.begin() + Below(std::ssize(rows_) + 1), {.day = 7 * day,
                                                                  .who = Below(3),
                                                                  .xp = 50 * (1 + Below(3)),
                                                                  .money = 10 * Below(3),
                                                                  .note = Below(3)});
    }
    if (Below(3) == 0) std::ranges::shuffle(rows_, random_);
    rows_[Below(std::ssize(rows_))].note = Below(3);
    const Json result = game_.Do("import awards " + game_.File("sheet.csv", Text()));
    ASSERT_EQ(result["entered"].get<int>() + result["skipped"].get<int>(), std::ssize(rows_));
    for (const Json& entry : result["entries"]) standing_.push_back({.entry = entry});
    ExpectBalances();
    if (Below(2) == 0) Amend();
    if (Below(3) == 0) Undo();
  }

  void Verify() { EXPECT_EQ(game_.Run("verify").err, ""); }

 private:
  static constexpr std::array kNames = {"Ada", "Bo", "Cy"};

  struct Row {
    int day;
    int who;
    int xp;
    int money;
    int note;
  };
  // An entry of a row, with what amendments have added to the row's XP.
  struct Standing {
    int entry = 0;
    int who = 0;
    int extra_xp = 0;
  };

  int Below(int64_t limit) { return static_cast<int>(random_() % limit); }

  std::string Text() const {
    std::string text = "Date,Character,XP,Gold,Notes\n";
    for (const Row& row : rows_) {
      text += fmt::format("{},{},{},{},{}\n",
                          Gregorian().Format({Gregorian().ToDay({.year = 2024}).number + row.day}),
                          kNames.at(row.who), row.xp, row.money, std::string(row.note, 'x'));
    }
    return text;
  }

  void Amend() {
    Standing& one = standing_[Below(std::ssize(standing_))];
    const auto transfers =
        game_.campaign().books().history().Read(one.entry).body().command().award().transfers();
    const pb::Transfer& before = *std::ranges::find(transfers, kXp, &pb::Transfer::tally);
    const int xp = 50 * (1 + Below(4));
    one.who = static_cast<int>(before.to()) - 2;
    one.extra_xp += xp - static_cast<int>(before.amount() / 100);
    one.entry =
        game_.Do(fmt::format("amend {} --xp {} --reason slip", one.entry, xp))["entries"][1];
  }

  // The row is still in the sheet, so next week brings it back as the sheet has it.
  void Undo() {
    const auto one = standing_.begin() + Below(std::ssize(standing_));
    game_.Play(fmt::format("undo {}", one->entry));
    standing_.erase(one);
  }

  void ExpectBalances() {
    std::array<std::pair<int, int>, 3> sums{};
    for (const Row& row : rows_) {
      sums.at(row.who).first += row.xp;
      sums.at(row.who).second += row.money;
    }
    for (const Standing& one : standing_) sums.at(one.who).first += one.extra_xp;
    for (size_t who = 0; who < kNames.size(); ++who) {
      const Json books = game_.Do(fmt::format("status {}", kNames.at(who)));
      ASSERT_EQ(List({books["xp"], books["money"]}),
                List({sums.at(who).first, sums.at(who).second}))
          << Text();
    }
  }

  Game game_{"--date 2024-01-01 --tables bx"};
  std::mt19937 random_;
  std::vector<Row> rows_;
  std::vector<Standing> standing_;
};

TEST(GrowingSheet, IsNeverRefusedAndTheBooksAlwaysEqualIt) {
  for (int seed = 0; seed < Seeds(10); ++seed) {
    GrowingSheet sheet(seed);
    for (int week = 0; week < 50; ++week) {
      SCOPED_TRACE(fmt::format("seed {}, week {}", seed, week));
      ASSERT_NO_FATAL_FAILURE(sheet.PlayWeek(week));
    }
    sheet.Verify();
  }
}

}  // namespace
}  // namespace muster
