// What must stay with the referee, and what nobody may fill the log with.
#include "tests/support/saved.h"
#include "tests/support/testing.h"

namespace muster {
namespace {

TEST(Leaks, NoSiteIsPublishedBesideTheKeysOrARefereesArchive) {
  Game game;
  game.Run("fork " + game.Path("forks/deep/fork"));
  std::filesystem::create_directories(game.Path("backups"));
  game.Run("export archive -o " + game.Path("backups/old"));
  for (const std::string& folder :
       {game.folder().string(), game.Path(""), game.Path("campaign/muster-ledger/db/site"),
        game.Path("forks"), game.Path("backups")}) {
    const Result result = game.Run("publish " + folder);
    EXPECT_EQ(result.code, 1) << folder;
    EXPECT_THAT(result.err, HasSubstr("a folder of its own"));
    EXPECT_FALSE(std::filesystem::exists(folder + "/index.html"));
  }
  EXPECT_EQ(game.Run("publish " + game.Path("campaign/site")).code, 0);
}

TEST(Leaks, GitIsNeverGivenTheLedger) {
  Game game;
  const auto added = [&] {
    return Shell("git init -q . && touch notes.txt && git add -A && git ls-files", game.folder())
        .out;
  };
  EXPECT_EQ(added(), "notes.txt\n");
  Replace(game, kFixtures / "campaign");
  game.Run("status");
  EXPECT_EQ(added(), "notes.txt\n");
}

TEST(Leaks, MarkdownNeverHoldsWhatIsSealed) {
  Game game;
  game.Play("unit add Levy\nassault open Raid");
  for (const char* line :
       {"assault post Gate --enemy '77 minions' --believed '1 minion' --note 77",
        "assault post Gate --enemy '77 minions'",
        "assault thin Gate --enemy '77 minions' --dry-run", "note 'the 77' --secret",
        "roll 1d1*77 --secret", "note 77 --secret --dry-run", "roll d1*77 --secret --dry-run",
        "reveal 5 --dry-run", "reveal 7 --dry-run", "assault engage Gate Levy --dry-run",
        "undo 7 --dry-run", "audit 8", "log", "status Raid"}) {
    const Result result = game.Run(std::string(line) + " --markdown");
    EXPECT_EQ(result.code, 0) << line << ": " << result.err;
    EXPECT_THAT(result.out, Not(testing::ContainsRegex("[ *]77|154"))) << line;
  }
  EXPECT_THAT(game.Run("assault engage Gate Levy --dry-run --true --markdown").err,
              HasSubstr("never shows a true strength"));
  EXPECT_THAT(game.Run("reveal 7 --markdown").out, HasSubstr("the 77"));
  EXPECT_THAT(game.Run("assault engage Gate Levy --markdown").out, HasSubstr("154 minions"));
}

TEST(Limits, EveryTextHasOne) {
  Game game;
  const std::string spaces(1'000'000, ' ');
  for (const char* line : {"roll d6 --cut '{}'", "roll 'd6{}'", "roll d6 --note 'a{}'",
                           "rules set gang-loss 'all{}'"}) {
    EXPECT_THAT(game.Refusal(fmt::format(fmt::runtime(line), spaces)),
                HasSubstr("the limit is 10,000"))
        << line;
  }
}

TEST(Limits, APlayerCanAddOnlySoMuchInADay) {
  Game game;
  const std::string note = "note " + std::string(10'000, 'x');
  game.caller = {.role = Role::kPlayer, .guest = "Sam", .now = 1'800'000'000};
  int written = 0;
  while (written < 1'000 && game.Refusal(note).empty()) ++written;
  EXPECT_EQ(written, 209);
  game.Close();
  EXPECT_THAT(game.Refusal("roll d6"), HasSubstr("a player's limit"));
  game.caller.guest = "Kim";
  EXPECT_EQ(game.Refusal("roll d6"), "");
  game.caller.guest = "Sam";
  game.caller.now += int64_t{24} * 60 * 60;
  EXPECT_EQ(game.Refusal("roll d6"), "");
  EXPECT_EQ(game.Run("verify").err, "");
}

TEST(Limits, NoEntryIsWrittenThatCannotBeReadBack) {
  for (const int entries_after : {0, 20'000}) {
    Game game;
    Campaign& campaign = game.campaign();
    Writer writer(campaign.ledger().log(), campaign.books(), {.author = "referee"});
    Draft draft{.date = campaign.books().today()};
    draft.command.mutable_roll()->set_expression("d6[\xf4\x90\x80\x80]");
    writer.Write(draft);
    draft.command.mutable_roll()->set_expression("d6");
    for (int i = 0; i < entries_after; ++i) writer.Write(draft);
    EXPECT_THAT([&] { writer.Finish(); },
                testing::ThrowsMessage<Failure>(HasSubstr("could not read back")));
  }
}

TEST(Limits, NorIsOneThatBringsNewKeys) {
  Game game;
  pb::Command command;
  command.mutable_adopt()->set_reason("the laptop was lost");
  EXPECT_THAT(
      [&] { game.campaign().Rekey(command, std::nullopt, "\xf4\x90\x80\x80", game.caller.now); },
      testing::ThrowsMessage<Failure>(HasSubstr("could not read back")));
  game.Close();
  EXPECT_EQ(game.size(), 1);
}

}  // namespace
}  // namespace muster
