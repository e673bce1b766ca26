// Each file of a campaign cut short, changed by a byte, or removed.
#include <random>

#include "tests/support/saved.h"
#include "tests/support/simulator.h"
#include "tests/support/testing.h"

namespace muster {
namespace {

namespace fs = std::filesystem;

class Damage : public ::testing::Test {
 protected:
  // It has tables, and after them several write-ahead files, whose entries lie outside what a check
  // of the head reads.
  Damage() {
    Simulator simulator(game, 1);
    simulator.Populate(3);
    for (int evening = 0; evening < 25; ++evening) simulator.PlayEvening();
    game.Run("invite Sam");
    for (int i = 0; i < 4; ++i) game.Run(fmt::format("award General{} --money 7", i % 3));
    for (int i = 0; i < 40; ++i) game.Do("note later");
    for (const char* line : kViews) right_.push_back(game.Run(line).out);
    size_ = game.size();
  }

  // Each view is right or exits 3, and so does a write. Returns what the failures said.
  std::string Complaints() {
    std::string said;
    const auto failed = [&](const Result& result) {
      if (result.code == 0) return false;
      EXPECT_EQ(result.code, 3) << result.err;
      EXPECT_THAT(result.err,
                  testing::ContainsRegex("muster (rebuild|clone|adopt|verify)|Upgrade"));
      said += result.err;
      return true;
    };
    for (size_t view = 0; view < kViews.size(); ++view) {
      const Result result = game.Run(kViews.at(view));
      EXPECT_TRUE(failed(result) || result.out == right_[view]) << kViews.at(view);
    }
    failed(game.Run("verify"));
    return said;
  }

  void Suffer(const std::string& name, const std::optional<std::string>& bytes, Saved& saved) {
    saved.PutBack();
    fs::remove(game.folder() / name);
    if (bytes) ReplaceFile(game.folder() / name, *bytes);
    const std::string said = Complaints();
    if (said.find("muster rebuild") != std::string::npos &&
        said.find("muster clone") == std::string::npos) {
      EXPECT_EQ(game.Run("rebuild").err, "") << said;
      EXPECT_EQ(Complaints(), "");
      ++rebuilt;
    }
    const Result roll = game.Run("roll d6 --json");
    EXPECT_TRUE(roll.code == 3 ||
                (roll.code == 0 && Json::parse(roll.out)["entries"][0] == size_ + 1))
        << roll.err;
  }

  Game game;
  int rebuilt = 0;

 private:
  static constexpr std::array kViews = {"log --raw", "status", "balance", "log Army1 --all",
                                        "head"};
  std::vector<std::string> right_;
  EntryNumber size_ = 0;
};

TEST_F(Damage, ToAnyFileGivesTheRightAnswersOrSaysHowToRecover) {
  Saved saved(game);
  std::mt19937 random(1);
  for (const auto& file : fs::recursive_directory_iterator(saved.folder())) {
    if (!file.is_regular_file()) continue;
    const std::string name = fs::relative(file, saved.folder());
    const std::string bytes = ReadFile(file);
    SCOPED_TRACE(name);
    Suffer(name, std::nullopt, saved);
    for (int i = 0; i < Seeds(2) && !bytes.empty() && !HasFailure(); ++i) {
      const size_t at = random() % bytes.size();
      SCOPED_TRACE(at);
      Suffer(name, bytes.substr(0, i == 0 ? 0 : at), saved);
      std::string changed = bytes;
      changed[at] = static_cast<char>(changed[at] + 1 + (random() % 255));
      Suffer(name, changed, saved);
    }
  }
  EXPECT_GT(rebuilt, 3);
}

TEST_F(Damage, ToTheHeadsSignatureNeverReachesABackup) {
  game.Close();
  const fs::path head = game.folder() / kLedgerFolder / "head";
  std::string note = ReadFile(head);
  char& letter = note[note.size() - 9];
  letter = letter == 'A' ? 'B' : 'A';
  ReplaceFile(head, note);
  ASSERT_EQ(game.Run("export archive -o " + game.Path("backup")).code, 0);
  EXPECT_EQ(Game::CloneOf(game.Path("backup"))->size(), game.size());
}

}  // namespace
}  // namespace muster
