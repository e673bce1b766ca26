#include "tests/support/testing.h"

namespace muster {
namespace {

namespace fs = std::filesystem;

TEST(Ledger, TwentyCommandsAtOnceAllSucceed) {
  Game game;
  const Result result = Shell("seq 20 | xargs -P 20 -I{} muster roll d20+{}", game.folder());
  EXPECT_EQ(result.code, 0) << result.err;
  EXPECT_EQ(game.Do("verify")["size"], 21);
}

TEST(Ledger, TwoThousandSeparateCommandsLeaveFewFiles) {
  Game game;
  for (int i = 0; i < 2'000; ++i) ASSERT_EQ(game.Run("roll 3d6").code, 0);
  const fs::recursive_directory_iterator files(game.folder());
  EXPECT_LT(std::distance(begin(files), end(files)), 100);
  EXPECT_EQ(game.Do("verify")["size"], 2'001);
}

TEST(Ledger, ADatabaseBehindItsHeadIsRefused) {
  Game game;
  const fs::path db = game.folder() / kLedgerFolder / "db";
  fs::copy(db, game.Path("older"));
  game.Run("roll d6");
  fs::remove_all(db);
  fs::copy(game.Path("older"), db);
  for (const char* command : {"status", "roll d6", "verify", "rebuild"}) {
    const Result result = game.Run(command);
    EXPECT_EQ(result.code, 3) << command;
    EXPECT_THAT(result.err, HasSubstr("ends at entry 1")) << command;
  }
}

TEST(Ledger, AHeadThatACrashLeftBehindIsHarmless) {
  Game game;
  const fs::path head = game.folder() / kLedgerFolder / "head";
  const std::string older = ReadFile(head);
  game.Run("roll d6");
  ReplaceFile(head, older);
  EXPECT_EQ(game.Run("verify").code, 0);
  EXPECT_EQ(Checkpoint::Parse(game.Run("head").out).value().tree.size, 2);
}

TEST(Ledger, AMissingHeadIsRefusedUntilARebuild) {
  Game game;
  fs::remove(game.folder() / kLedgerFolder / "head");
  EXPECT_THAT(game.Run("status").err, HasSubstr("muster rebuild"));
  EXPECT_EQ(game.Run("rebuild").code, 0);
  EXPECT_EQ(game.Run("verify").code, 0);
}

TEST(Ledger, RefusedCommandsLeaveFewFilesToo) {
  Game game;
  game.Run("roll d6");
  for (int i = 0; i < 100; ++i) ASSERT_EQ(game.Run("pay Nobody 5").code, 1);
  const fs::recursive_directory_iterator files(game.folder());
  EXPECT_LT(std::distance(begin(files), end(files)), 40);
}

TEST(Ledger, ACopyMadeOfHardLinksIsLeftAlone) {
  const Game game;
  EXPECT_EQ(Shell("cp -al campaign linked; muster -C campaign roll d6; muster -C linked verify",
                  game.Path(""))
                .err,
            "");
}

TEST(Ledger, OnlyItsOwnerCanReadTheKeys) {
  const Game game;
  EXPECT_EQ(fs::status(game.folder() / kLedgerFolder / "keys").permissions(),
            fs::perms::owner_read | fs::perms::owner_write);
}

}  // namespace
}  // namespace muster
