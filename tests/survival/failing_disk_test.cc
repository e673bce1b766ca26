// A fault at each step of a command, in turn.
#include "tests/support/faulty_disk.h"
#include "tests/support/saved.h"
#include "tests/support/testing.h"

namespace muster {
namespace {

using Fault = FaultyDisk::Fault;
using Unsynced = FaultyDisk::Unsynced;

class FailingDisk : public ::testing::Test {
 protected:
  // Each has a command that adds that many entries, and as much to Ana's money.
  struct Case {
    std::string line;
    int entries;
  };

  FailingDisk() {
    game.Play("character add Ana");
    game.Close();
  }

  Case Import(int rows) {
    std::string sheet = "character,money,note\n";
    for (int row = 0; row < rows; ++row) sheet += fmt::format("Ana,1,{:0>900}\n", ++notes_);
    return {"import awards --repeats enter " + game.File(fmt::format("{}.csv", notes_), sheet),
            rows};
  }

  // A small write, one that goes on to write tables, and a rebuild. The long form plays on between
  // rounds, until some of those writes merge tables too.
  void AtEachStep(Fault fault, const std::function<void(const Case&, const Result&)>& check) {
    for (int round = 0; round < Seeds(1); ++round) {
      for (const Case& one : {Import(3), Import(80), Case{"rebuild", 0}}) {
        money_ = Json::parse(game.Run("status Ana --json").out)["money"];
        Saved saved(game);
        int step = 0;
        for (bool struck = true; struck && !HasFailure(); ++step) {
          SCOPED_TRACE(fmt::format("round {}, {} entries, step {}", round, one.entries, step));
          saved.PutBack();
          disk.emplace().Fail(fault, step);
          const Result result = game.Run(one.line);
          if (fault == Fault::kFull) Added();  // Reading needs no room.
          struck = disk->Mend();
          check(one, result);
        }
        EXPECT_GT(step, 10);
      }
      ASSERT_EQ(game.Run(Import(80).line).code, 0);
    }
  }

  // By the command that met the fault.
  int Added() {
    const Result result = game.Run("status Ana --json");
    // What a rebuild could not finish, the next command must, and that does take room.
    if (result.code != 0) {
      EXPECT_THAT(result.err, HasSubstr("the disk is full"));
      return 0;
    }
    return Json::parse(result.out)["money"].get<int>() - money_;
  }

  void ExpectToGoOn(int added) {
    const Result result = game.Run("award Ana --money 1000");
    EXPECT_EQ(result.code, 0) << result.err;
    // What that was built on must be as safe as it is.
    disk->CutPower(Unsynced::kLost);
    EXPECT_EQ(Added(), added + 1'000);
    EXPECT_EQ(game.Run("verify").err, "");
  }

  void ExpectATrueMessage(const Case& one, const Result& result) {
    const int added = Added();
    EXPECT_THAT(result.code, testing::AnyOf(0, 3)) << result.err;
    if (one.entries > 0 && result.code != 0) {
      EXPECT_THAT(result.err,
                  HasSubstr(added == 0 ? "Nothing was written." : "in the log all the same"));
      EXPECT_EQ(result.out, "");
    }
    EXPECT_TRUE(added == one.entries || (added == 0 && result.code != 0)) << added;
    ExpectToGoOn(added);
  }

  void CutThePowerAtEachStep(Unsynced fate) {
    AtEachStep(Fault::kPowerCut, [&](const Case& one, const Result& result) {
      disk->CutPower(fate);
      const int added = Added();
      EXPECT_TRUE(added == one.entries || (added == 0 && result.code != 0)) << added;
      ExpectToGoOn(added);
    });
  }

  std::optional<FaultyDisk> disk;
  Game game;

 private:
  int money_ = 0;
  int notes_ = 0;
};

TEST_F(FailingDisk, OneStepFails) {
  AtEachStep(Fault::kOnce,
             [&](const Case& one, const Result& result) { ExpectATrueMessage(one, result); });
}

TEST_F(FailingDisk, ItFillsUp) {
  AtEachStep(Fault::kFull,
             [&](const Case& one, const Result& result) { ExpectATrueMessage(one, result); });
}

TEST_F(FailingDisk, ThePowerIsCut) {
  for (const Unsynced fate : {Unsynced::kLost, Unsynced::kHalved}) CutThePowerAtEachStep(fate);
}

TEST_F(FailingDisk, ThePowerIsCutAndTearsTheLastWrite) {
  for (const Unsynced fate : {Unsynced::kZeros, Unsynced::kOldData}) CutThePowerAtEachStep(fate);
}

TEST_F(FailingDisk, AScriptShowsOnlyTheLinesThatStand) {
  const std::string script =
      game.File("script", "award Ana --money 1\nhead\naward Ana --money 1\n");
  Saved saved(game);
  int step = 0;
  for (bool struck = true; struck; ++step) {
    saved.PutBack();
    disk.emplace().Fail(Fault::kFull, step);
    const Result result = game.Run("run " + script);
    struck = disk->Mend();
    const auto shown = std::ranges::count_if(Split(result.out, "\n"), [](const std::string& line) {
      return line.starts_with("Written as");
    });
    EXPECT_GE(Added(), shown) << result.out;
    EXPECT_EQ(result.code == 0, Added() == 2) << step;
  }
  EXPECT_GT(step, 10);
}

TEST_F(FailingDisk, AHeadThatCannotBeStoredIsOwnedUpTo) {
  for (int i = 0; i < 7; ++i) game.Run("roll d6");
  // The tenth entry makes the head longer, so it is written as a new file.
  const auto in_the_way =
      game.folder() / kLedgerFolder / (std::string("head") + DraftFile::kSuffix);
  std::filesystem::create_directories(in_the_way / "full");
  const Result result = game.Run("award Ana --money 5");
  EXPECT_EQ(result.code, 3);
  EXPECT_THAT(result.err, HasSubstr("The command is in the log"));
  EXPECT_EQ(Added(), 5);
  std::filesystem::remove_all(in_the_way);
  EXPECT_EQ(game.Run("roll d6").code, 0);
  EXPECT_EQ(game.Do("verify")["size"], 11);
}

}  // namespace
}  // namespace muster
