// What format 1 wrote must open, whole, in every later Muster. Never write these files again.
#include <set>

#include "tests/support/forgery.h"
#include "tests/support/saved.h"
#include "tests/support/testing.h"

namespace muster {
namespace {

constexpr const char* kRoot = "655c5ffef00b48e719ca53f99c2e4dbeb733ea321edfdb3dd9a29e7a3e9aec88";
constexpr int kEntries = 87;

void ExpectWhole(Game& game) {
  const Json verified =
      game.Do("verify --since " + Quoted((kFixtures / "head-before-adopt").string()));
  EXPECT_EQ(verified["size"], kEntries);
  EXPECT_EQ(verified["key_changes"], 1);
  EXPECT_EQ(game.Do("head")["root"], kRoot);
  EXPECT_EQ(game.Do("date")["date"], "8 Tarsakh 1492");
  EXPECT_EQ(game.Do("status Ada")["money"], 835775);
  EXPECT_EQ(game.Do("status Host")["joined"], 200);
}

TEST(FormatOne, ItsCampaignOpensVerifiesAndGoesOn) {
  Game game;
  Replace(game, kFixtures / "campaign");
  ExpectWhole(game);
  EXPECT_THAT(game.Text("log --kind sealed"), HasSubstr("never revealed"));
  EXPECT_EQ(game.Do("roll d20")["entries"], List({kEntries + 1}));
  EXPECT_EQ(game.Run("verify").code, 0);
  EXPECT_EQ(game.Do("verify")["older_rules"], kEntries);
}

TEST(FormatOne, ItsCampaignTakesTheNewFormatOnlyWithItsFirstNewEntry) {
  Game game;
  Replace(game, kFixtures / "campaign");
  const auto format = [&] { return ReadFile(game.folder() / kLedgerFolder / "format"); };
  const std::string entries = game.Run("log --raw").out;
  game.Run("roll d6 --dry-run");
  EXPECT_EQ(format(), "Muster campaign, format 1\n");
  game.Run("roll d6");
  EXPECT_EQ(format(), "Muster campaign, format 2\n");
  EXPECT_THAT(game.Run("log --raw").out, testing::StartsWith(entries));
}

TEST(FormatOne, ItsCampaignVerifiesWithNothingWrittenToItsFolder) {
  Game game;
  Replace(game, kFixtures / "campaign");
  EXPECT_EQ(game.Run("verify").err, "");
  EXPECT_EQ(
      Shell("diff -r campaign " + Quoted((kFixtures / "campaign").string()), game.Path("")).out,
      "");
}

TEST(FormatOne, ItsBackupCanBeReplacedByANewOne) {
  Game game;
  const std::string backup = game.File("backup", ReadFile(kFixtures / "referee.archive"));
  EXPECT_THAT(game.Refusal("export archive --players -o " + backup), HasSubstr("for other eyes"));
  EXPECT_EQ(game.Refusal("export archive -o " + backup), "");
}

// It has d66 as one die, a sealed d666, an amended import, XP held by a party, and in entry 12 a
// note that is not UTF-8.
class OldHabits : public ::testing::Test {
 protected:
  OldHabits() { game->Play("adopt --reason moved"); }

  void ExpectCaught(const std::function<void(Entries&)>& cheat, const char* message) {
    Forge(*game, cheat);
    const Result result = game->Run("verify");
    EXPECT_EQ(result.code, 3);
    EXPECT_THAT(result.err, HasSubstr(message));
  }

  std::unique_ptr<Game> game = Game::CloneOf(kFixtures / "old-habits.archive");
};

TEST_F(OldHabits, RollsKeepTheMeaningThatTheyHad) {
  game->Play("reveal 11\nroll d66");
  EXPECT_EQ(Pluck(game->Do("audit 10")["dice"], "sides"), List({66}));
  EXPECT_EQ(Pluck(game->Do("audit 11")["dice"], "sides"), List({666}));
  EXPECT_EQ(Pluck(game->Do("audit 15")["dice"], "sides"), List({6, 6}));
  EXPECT_EQ(game->Do("verify")["older_rules"], 12);
}

TEST_F(OldHabits, AForgedOutcomeThatClaimsVersionOneIsCaught) {
  ExpectCaught(
      [](Entries& entries) {
        ASSERT_EQ(entries[9].rules_version(), 1);
        entries[9].mutable_body()->mutable_events(0)->mutable_rolled()->set_total(66);
      },
      "Entry 10 fails: its outcome");
}

TEST_F(OldHabits, WhatOnlyVersionTwoAllowsCannotClaimVersionOne) {
  game->Play("character add Dee --cha 20");
  ExpectCaught(
      [](Entries& entries) {
        for (pb::Entry& entry : entries) entry.set_rules_version(1);
      },
      "Entry 14 fails: the rules refuse its command (Charisma must be from 3 to 18.)");
}

TEST_F(OldHabits, ANewEntryCannotGoBackToVersionOne) {
  game->Play("roll d6");
  ExpectCaught([](Entries& entries) { entries.back().set_rules_version(1); },
               "Entry 14 fails: it claims older rules");
}

TEST_F(OldHabits, ANoteThatIsNotUtf8NoLongerShutsTheCampaign) {
  EXPECT_THAT(game->Text("log"), HasSubstr("bad \ufffd\ufffd\ufffd\ufffd byte"));
  EXPECT_EQ(game->Do("balance Ada")["xp"], 355);
  game->Play("amend 12 --xp 6 --reason slip\nundo\nundo 12");
  EXPECT_EQ(game->Do("balance Ada")["xp"], 350);
  EXPECT_EQ(game->Run("verify").err, "");
}

TEST_F(OldHabits, ItsImportedRowsAreNotPaidAgain) {
  const Json result =
      game->Do("import awards " + Quoted((kSheets / "week-2-newest-first.csv").string()));
  EXPECT_EQ(result["entered"], 1);
  EXPECT_EQ(result["skipped"], 2);
}

TEST(FormatOne, ItsArchivesCloneWithWhatEachMayHold) {
  for (const bool referee : {true, false}) {
    const auto game = Game::CloneOf(kFixtures / (referee ? "referee.archive" : "players.archive"));
    ExpectWhole(*game);
    EXPECT_EQ(game->Text("log --all").find("never revealed") != std::string::npos, referee);
  }
}

TEST(FormatOne, ItsReceiptHolds) {
  const std::string key = Game::CloneOf(kFixtures / "players.archive")->Do("head")["key"];
  EXPECT_THAT(Muster(fmt::format("check {} --key {}",
                                 Quoted((kFixtures / "last.tlog-proof").string()), key))
                  .out,
              HasSubstr("The receipt holds"));
}

TEST(FormatOne, ItsCampaignHasEveryKindOfCommandAndEvent) {
  const auto game = Game::CloneOf(kFixtures / "referee.archive");
  std::set<int> commands;
  std::set<int> events;
  for (EntryNumber number = 1; number <= game->size(); ++number) {
    const pb::Entry entry = game->campaign().books().history().Read(number);
    if (entry.has_body()) commands.insert(entry.body().command().kind_case());
    for (const pb::Event& event : entry.body().events()) events.insert(event.kind_case());
  }
  // As many as entry.proto had in format 1.
  EXPECT_THAT(commands, testing::SizeIs(47));
  EXPECT_THAT(events, testing::SizeIs(48));
}

TEST(FormatOne, ANewerFormatIsRefusedByName) {
  Game game;
  const std::string archive = ReadFile(kFixtures / "players.archive");
  const size_t digit = archive.find('1');
  for (const std::string format : {"3", "10"}) {
    ReplaceFile(game.folder() / kLedgerFolder / "format",
                "Muster campaign, format " + format + "\n");
    const std::string file = game.File("newer", std::string(archive).replace(digit, 1, format));
    for (const Result& result :
         {game.Run("status"), Muster(fmt::format("clone {} {}", file, game.Path("copy")))}) {
      EXPECT_EQ(result.code, 3);
      EXPECT_THAT(result.err, HasSubstr("format " + format + ": it was written by a newer Muster"));
    }
  }
}

}  // namespace
}  // namespace muster
