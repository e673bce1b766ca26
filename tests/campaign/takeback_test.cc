#include "tests/support/testing.h"

namespace muster {
namespace {

constexpr const char* kAshFord = R"(battle start Ford --army Host --foe "6 Orcs level 0 morale 8"
                                    battle round)";

TEST(Undo, TakesTheLastRequestAndThenTheOneBefore) {
  Game game;
  RaiseHost(game, 10, {0}, 2'000);
  game.Play("train Host --to 2\nadvance 2 months");
  EXPECT_EQ(game.Do("undo")["voided"], List({6, 7, 8}));
  EXPECT_EQ(game.Do("date")["date"], "1 Ches 1492");
  EXPECT_EQ(game.Do("undo")["voided"], List({5}));
  EXPECT_EQ(game.Do("status Aldric")["money"], 2'000);
  game.Play("undo\nundo\nundo");
  EXPECT_THAT(game.Refusal("undo"), HasSubstr("nothing to undo"));
  EXPECT_THAT(game.Refusal("undo 1"), HasSubstr("cannot be undone"));
}

TEST(Undo, CascadesToWhatWasBuiltOnItAndNoFurther) {
  Game game;
  game.Play(R"(character add Ana
               character add Bo --money 5
               award Ana --money 100
               award Ana --money 50
               pay Ana 40
               pay Ana Bo 60
               pay Bo 65
               roll d6 --for Bo)");
  EXPECT_THAT(game.Refusal("undo 4"), AllOf(HasSubstr("7-8"), HasSubstr("--cascade")));
  EXPECT_EQ(game.Do("undo 4 --cascade --dry-run")["voided"], List({4, 7, 8}));
  EXPECT_EQ(game.size(), 9);
  EXPECT_EQ(game.Do("undo 3 --cascade")["voided"], List({3, 7, 8, 9}));
}

TEST(Rewind, LeavesTheVoidedReadableAndTheNewDiceNameTheOld) {
  Game game;
  RaiseHost(game, 10, std::vector(6, 0));
  game.Play(fmt::format("advance 3 days\n{0}\nrewind -1d --reason again\n{0}", kAshFord));
  const Json before = game.Do("audit 7");
  const Json after = game.Do("audit last");
  EXPECT_EQ(before["void"], true);
  EXPECT_NE(before["seed"], after["seed"]);
  EXPECT_EQ(after["replaces"], List({7}));
  EXPECT_EQ(game.Do("date")["date"], "3 Ches 1492");
}

TEST(Rewind, HidesNoRollEvenIfItsSubjectIsMadeAgain) {
  Game game;
  game.Play(
      "character add Ana\nroll d20 --for Ana\nroll d20\nroll d20 --by Sam\nrewind -1d --reason "
      "again\ncharacter add ana");
  game.Play("roll d20 --for Ana");
  EXPECT_EQ(game.Do("audit last")["replaces"], List({3}));
  game.Play("roll d6 --by Sam");
  EXPECT_EQ(game.Do("audit last")["replaces"], List({5}));
}

TEST(Rewind, OfOnePartyLeavesTheOtherAlone) {
  Game game;
  game.Play(R"(character add Ana
               character add Bo
               party add First --with Ana
               session open S1 --with Ana
               session close --days 9 --loot 10
               session open S2 --with Bo
               session close --days 9 --loot 10
               pay Ana 10)");
  EXPECT_EQ(game.Do("rewind +1d --only First --reason again")["voided"], List({6, 9}));
  EXPECT_EQ(game.Do("status Bo")["money"], 10);
}

TEST(Restore, CancelsARewindUnlessLaterPlayIsInTheWay) {
  Game game;
  RaiseHost(game, 10, std::vector(6, 0));
  game.Play(fmt::format("advance 3 days\n{}", kAshFord));
  const Json before = game.Do("status");
  game.Play("rewind -1d --reason again\nsoldier dismiss Host 1");
  EXPECT_THAT(game.Refusal("restore 8"), HasSubstr("Entry 9 is in the way"));
  game.Play("undo\nparty add Ford");
  EXPECT_THAT(game.Refusal("restore 8"), HasSubstr("has taken the name Ford"));
  game.Play("undo\nundo");
  EXPECT_EQ(game.Do("status"), before);
  EXPECT_THAT(game.Refusal("restore 8"), HasSubstr("already"));
}

TEST(Restore, IsRefusedIfWhatItReliedOnHasGone) {
  Game game;
  game.Play(
      "character add Ana --money 10\ncharacter set Ana --level 2\ncharacter set Ana --level "
      "3\nundo\nundo");
  EXPECT_THAT(game.Refusal("restore 5"), HasSubstr("Entry 6 is in the way"));
  game.Play("restore 6\nrestore 5\npay Ana 10\nundo\npay Ana 1");
  EXPECT_THAT(game.Refusal("restore 10"), HasSubstr("below zero"));
}

TEST(Restore, KeepsTheLimitOnABalance) {
  Game game;
  game.Play("character add Ana\naward Ana --money 1000000000000\nundo\naward Ana --money 1");
  EXPECT_THAT(game.Refusal("restore 4"), HasSubstr("limit"));
}

TEST(Restore, KeepsClocksInOrder) {
  Game game;
  game.Play(
      "character add Bo\nparty add P\nrename P Q --on +10d\nrewind +4d --reason "
      "x\nparty join P Bo --on +5d\nundo 6\nrestore 5");
  EXPECT_THAT(game.Refusal("restore 7"), HasSubstr("Entry 4 is in the way"));
}

TEST(Restore, NeverCountsAnEntryAndItsCorrectionBoth) {
  Game game;
  game.Play(
      "character add Ana\naward Ana --money 100\namend 3 --money 120 --reason x\nundo 5\nrestore "
      "4");
  EXPECT_THAT(game.Refusal("restore 6"), HasSubstr("Entry 7 is in the way"));
}

TEST(Restore, OfARollNamesThoseThatWereTriedMeanwhile) {
  Game game;
  game.Play("roll d20\nundo\nroll d20\nundo\nrestore 3");
  EXPECT_EQ(game.Do("audit 2")["replaces"], List({4}));
}

TEST(Amend, KeepsLaterPlayUnlessABalanceWouldGoNegative) {
  Game game;
  game.Play("character add Ana\naward Ana --money 100 --xp 7\npay Ana 80 --on +1d");
  EXPECT_THAT(game.Refusal("amend 3 --money 79 --reason slip"), HasSubstr("entry 4"));
  EXPECT_THAT(game.Refusal("amend 3 --on +2d --reason slip"), HasSubstr("below zero"));
  EXPECT_EQ(game.Do("amend 3 --money 90 --reason slip")["entries"], List({5, 6}));
  EXPECT_EQ(Pluck(game.Do("balance")["balances"], "balance"), List({10, 7}));
  game.Play("undo");
  EXPECT_EQ(Pluck(game.Do("balance")["balances"], "balance"), List({20, 7}));
  EXPECT_THAT(game.Refusal("amend 2 --money 1 --reason slip"), HasSubstr("Only a payment"));
}

TEST(TakingBack, InMarkdownListsNothingSealed) {
  Game game;
  game.Play("advance 2 days\nnote ambush --secret");
  EXPECT_THAT(game.Text("rewind -1d --reason again --dry-run"), HasSubstr("ambush"));
  EXPECT_THAT(game.Text("rewind -1d --reason again", Format::kMarkdown), Not(HasSubstr("ambush")));
}

TEST(Amending, LastIsTheLatestEntry) {
  Game game;
  game.Play(
      "character add Ana\nroll d6\naward Ana --money 5\naward Ana --xp 1\nundo\namend last --money "
      "50 --reason slip");
  EXPECT_EQ(game.Do("status Ana")["money"], 50);
}

}  // namespace
}  // namespace muster
