// What format 1 wrote must open, whole, in every later Muster. Never write these files again.
#include <set>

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
  for (const std::string format : {"2", "10"}) {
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
