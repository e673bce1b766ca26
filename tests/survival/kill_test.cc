// kill -9, at random moments of writing.
#include <atomic>
#include <random>
#include <ranges>
#include <thread>

#include "tests/support/child.h"
#include "tests/support/testing.h"

namespace muster {
namespace {

using std::chrono::microseconds;
using std::chrono::steady_clock;

class Kill : public ::testing::Test {
 protected:
  Kill() { game.Play("character add Ana"); }

  // One request of many entries, each of which pays Ana 1.
  std::string Import(int rows) {
    std::string sheet = "character,money,note\n";
    for (int row = 0; row < rows; ++row) sheet += fmt::format("Ana,1,{} of {}\n", row, imports_);
    ++imports_;
    return "import awards --repeats enter " + game.File("awards.csv", sheet);
  }

  // Without opening it for writing, which would mend what the next victim should find.
  int64_t Field(const std::string& line, const std::string& key) {
    const Result result = game.Run(line + " --json");
    EXPECT_EQ(result.code, 0) << line << ": " << result.err;
    return Json::parse(result.out).at(key);
  }

  Game game;
  std::mt19937 random{1};

 private:
  int imports_ = 0;
};

TEST_F(Kill, ACommandIsWholeOrAbsentAndThereIfItWasAcknowledged) {
  // The usual time of each kind, within which the moment is chosen. Large imports write tables.
  constexpr std::array kRows = {0, 1, 3, 30, 30, 900};
  std::map<int, microseconds> usual;
  int whole = 0;
  int absent = 0;
  for (int kills = 0; kills < Seeds(100);) {
    int rows = kRows.at(random() % kRows.size());
    if (rows == 0 && random() % 4 != 0) rows = 1;
    const int64_t size = Field("head", "size");
    const int64_t money = Field("status Ana", "money");
    const auto start = steady_clock::now();
    Child child(game.CommandFor(rows == 0 ? "rebuild" : Import(rows)), game.Path("said"));
    if (!usual.contains(rows)) {
      ASSERT_TRUE(child.Succeeds());
      usual[rows] = std::chrono::duration_cast<microseconds>(steady_clock::now() - start);
      continue;
    }
    std::this_thread::sleep_for(usual[rows] * (25 + (random() % 100)) / 100);
    const bool killed = child.Kill();
    kills += killed ? 1 : 0;

    const bool acknowledged = !ReadFile(game.Path("said")).empty();
    const int64_t added = Field("head", "size") - size;
    ASSERT_TRUE(added == rows || (added == 0 && killed && !acknowledged))
        << added << " of " << rows;
    ASSERT_EQ(Field("status Ana", "money") - money, added);
    if (killed && rows > 0) ++(added == 0 ? absent : whole);
    if (kills % 10 == 0) Field("verify", "size");
  }
  EXPECT_GT(whole, 0);
  EXPECT_GT(absent, 0);
  RecordProperty("whole", whole);
  RecordProperty("absent", absent);
}

TEST_F(Kill, AServerKeepsEveryRollThatItAnswered) {
  for (int kills = 0; kills < Seeds(5); ++kills) {
    Child server(game.CommandFor("serve --listen 127.0.0.1:0 --json"), game.Path("said"));
    while (!ReadFile(game.Path("said")).ends_with('\n')) std::this_thread::yield();
    const std::string link = Json::parse(ReadFile(game.Path("said")))["link"];
    std::array<std::vector<Json>, 4> answers;
    {
      std::atomic<int> answered = 0;
      std::vector<std::jthread> players;
      players.reserve(answers.size());
      for (std::vector<Json>& own : answers) {
        players.emplace_back([&] {
          const std::string roll = fmt::format("--remote '{}' roll d1000000 --json", link);
          for (Result result; (result = Muster(roll)).code == 0; ++answered) {
            own.push_back(Json::parse(result.out));
          }
          answered += 1'000;
        });
      }
      for (const int wanted = 1 + static_cast<int>(random() % 40); answered < wanted;) {
        std::this_thread::yield();
      }
      ASSERT_TRUE(server.Kill());
    }
    for (const Json& answer : answers | std::views::join) {
      ASSERT_EQ(game.Do("audit " + answer["entries"][0].dump())["dice"][0]["face"],
                answer["total"]);
    }
    EXPECT_GT(Field("verify", "dice"), kills);
  }
}

}  // namespace
}  // namespace muster
