// The last write, which nobody was told had succeeded, left at its full length with a bad page.
#include "tests/support/saved.h"
#include "tests/support/testing.h"

namespace muster {
namespace {

class TornWrite : public ::testing::Test {
 protected:
  static constexpr size_t kPage = 4'096;

  // The import is written, and then its head is put back, as if the power had gone first.
  TornWrite() {
    for (const char* line : {"character add Ana", "award Ana --money 1", "award Ana --money 2"}) {
      game.Run(line);
      earlier.push_back(ReadFile(LastWriteAhead()));
    }
    const std::string head = ReadFile(ledger / "head");
    std::string sheet = "character,money,note\n";
    for (int row = 0; row < 40; ++row) sheet += fmt::format("Ana,100,{:0>900}\n", row);
    game.Run("import awards " + game.File("awards.csv", sheet));
    acknowledged_head = ReadFile(ledger / "head");
    ReplaceFile(ledger / "head", head);
  }

  std::filesystem::path LastWriteAhead() const {
    std::filesystem::path last;
    for (const auto& file : std::filesystem::directory_iterator(ledger / "db")) {
      if (file.path().extension() == ".log") last = std::max(last, file.path());
    }
    return last;
  }

  void Tear(size_t page, std::string with) const {
    std::string bytes = ReadFile(LastWriteAhead());
    with.resize(std::min(kPage, bytes.size() - (page * kPage)));
    ReplaceFile(LastWriteAhead(), bytes.replace(page * kPage, with.size(), with));
  }

  void ExpectAllThatWasAcknowledged() {
    EXPECT_EQ(game.Run("export archive -o " + game.Path("backup")).err, "");
    EXPECT_THAT(game.Run("status Ana --json").out, HasSubstr("\"money\":3,"));
    EXPECT_THAT(game.Run("award Ana --money 4").out, HasSubstr("Written as entry 5."));
    EXPECT_THAT(game.Run("status Ana --json").out, HasSubstr("\"money\":7,"));
    EXPECT_EQ(game.Run("verify").err, "");
  }

  Game game;
  std::filesystem::path ledger = game.folder() / kLedgerFolder;
  std::vector<std::string> earlier;
  std::string acknowledged_head;
};

TEST_F(TornWrite, IsLeftOutWhicheverPageHasZerosOrOldData) {
  Saved saved(game);
  const size_t pages = ((std::filesystem::file_size(LastWriteAhead()) - 1) / kPage) + 1;
  ASSERT_GT(pages, 8);  // So it has more than one of RocksDB's blocks.
  for (size_t page = 0; page < pages; ++page) {
    for (const std::string& with : {std::string(), earlier[1]}) {
      SCOPED_TRACE(fmt::format("page {}, {} old bytes", page, with.size()));
      saved.PutBack();
      Tear(page, with);
      ExpectAllThatWasAcknowledged();
    }
  }
}

TEST_F(TornWrite, OldDataThatWasOnceASoundWriteIsNotPlayedAgain) {
  const std::string torn = ReadFile(LastWriteAhead());
  std::filesystem::resize_file(LastWriteAhead(), 0);
  game.Run("rebuild");     // The earlier writes are now in tables alone.
  game.Run("pay Ana 99");  // Refused, but it leaves an empty write-ahead file.
  Saved saved(game);
  for (const std::string& old : earlier) {
    saved.PutBack();
    ReplaceFile(LastWriteAhead(), std::string(old).append(torn.size(), '\0'));
    ExpectAllThatWasAcknowledged();
    EXPECT_EQ(game.Run("rebuild").err, "");
  }
}

TEST_F(TornWrite, OneThatWasAcknowledgedIsDamageAndNothingIsCut) {
  ReplaceFile(ledger / "head", acknowledged_head);
  Tear(2, "");
  const std::string before = ReadFile(LastWriteAhead());
  for (const char* line : {"status", "roll d6", "rebuild"}) {
    EXPECT_EQ(game.Run(line).code, 3) << line;
  }
  EXPECT_EQ(ReadFile(LastWriteAhead()), before);
}

}  // namespace
}  // namespace muster
