// The server owns its campaign, and nobody can stall it.
#include <future>

#include "server/hosting/read_pool.h"
#include "tests/server/served.h"
#include "tests/support/faulty_disk.h"

namespace muster {
namespace {

namespace fs = std::filesystem;
using Hosting = Served;

// All those trials would keep every core for many minutes.
const Json kLongestOdds = {{"--ally", "1000 A level 2 fearless"},
                           {"--foe", "1000 B level 2 fearless"},
                           {"--trials", 10'000'000}};

// One terminal waits for dice and another on a pipe that nobody reads, until the script ends. A
// command that has to wait for them runs out of time.
constexpr const char* kTwoStuckTerminals = R"sh(
    cd campaign; trap 'kill $(jobs -p) 2>/dev/null || true' EXIT
    for i in $(seq 40); do printf 'note %09000d\n' 0; done | muster run - >/dev/null
    {}
    mkfifo dice pager; exec 3<>dice 4<>pager
    muster roll d6 --dice ask <dice >asked 2>&1 &
    asker=$!
    muster log --all >pager &
    until grep -q Roll asked; do sleep 0.01; done; head -c 1 pager >/dev/null
    timeout 20 muster roll d6 | grep -c Written
    timeout 20 muster status >/dev/null
    {}
    echo 5 >dice; wait $asker; grep -c '= 5' asked)sh";

TEST(Terminals, ThatWaitForAPersonOrAPagerHoldUpNobody) {
  const Game game;
  const Result result = Shell(fmt::format(kTwoStuckTerminals, "", ""), game.Path(""));
  EXPECT_EQ(result.out, "1\n1\n") << result.err;
}

TEST(Terminals, AndAPlayersLongestOddsStallNoServerAndCtrlCStopsIt) {
  const Game game;
  const Result result = Shell(fmt::format(kTwoStuckTerminals, R"sh(
      env --default-signal muster serve --listen 127.0.0.1:0 >served &
      server=$!
      until grep -q Token served; do sleep 0.01; done
      link=$(muster invite Sam | grep -o 'http.*')
      muster --remote "$link" odds --ally '1000 A level 2 fearless' --foe '1000 B level 2 fearless' --trials 10000000 2>/dev/null &
      until (($(awk '{ print $14 }' /proc/$server/stat) > 50)); do sleep 0.01; done)sh",
                                          R"sh(
      timeout 20 muster --remote "$link" roll d6 | grep -c Written
      kill -INT $server; wait $server
      test ! -e muster-ledger/server)sh"),
                              game.Path(""));
  EXPECT_EQ(result.out, "1\n1\n1\n") << result.err;
}

TEST(Terminals, LongOddsLetGoOfTheCampaign) {
  const Game game;
  const Result result = Shell(R"sh(cd campaign; trap 'kill $!' EXIT
      muster odds --ally '999 A level 2 fearless' --foe '999 B level 2 fearless' --trials 10000000 &
      until (($(awk '{ print $14 }' /proc/$!/stat) > 20)); do sleep 0.01; done
      timeout 20 muster roll d6)sh",
                              game.Path(""));
  EXPECT_THAT(result.out, HasSubstr("Written"));
}

TEST(Terminals, SayWhyTheyWait) {
  Game game;
  game.campaign();
  const Result result = Shell(R"(cd campaign; muster roll d6 2>said &
                                 until grep -s Waiting said; do sleep 0.01; done; kill $!)",
                              game.Path(""));
  EXPECT_EQ(result.out, "Waiting for another command that has the campaign open.\n");
}

TEST_F(Hosting, APlayersLongViewsAreRefusedOnTimeAndOnlyTheyWait) {
  std::vector<std::future<Json>> odds(3);
  for (auto& one : odds) {
    one = std::async(std::launch::async, [&] { return Ask(player, "odds", kLongestOdds); });
  }
  EXPECT_EQ(Ask(player, "roll", {{"EXPRESSION", "d6"}})["status"], 200);
  EXPECT_EQ(Ask(Invite("Kim"), "status")["status"], 200);
  for (auto& one : odds) EXPECT_THAT(one.get()["error"], HasSubstr("limit of 10 seconds"));
  EXPECT_EQ(Ask(player, "status")["status"], 200);
}

// A referee's views may take two minutes, and eight at once fill their share.
TEST_F(Hosting, AViewStopsWhenItsClientLeaves) {
  const std::string body = Json({{"command", "odds"}, {"arguments", kLongestOdds}}).dump();
  boost::asio::io_context io;
  for (int i = 0; i < 8; ++i) {
    Connect(io).send(boost::asio::buffer(fmt::format(
        "POST /api/command HTTP/1.1\r\nAuthorization: Bearer {}\r\nContent-Length: {}\r\n\r\n{}",
        referee, body.size(), body)));
  }
  EXPECT_EQ(Ask(referee, "status")["status"], 200);
  EXPECT_EQ(Remote(referee, "date").err, "");
}

TEST(ReadPool, KeepsRoomForOthersAndStopsWhatItHas) {
  ReadPool pool;
  std::vector<std::shared_ptr<Job>> jobs;
  const auto submit = [&](const Caller& caller) {
    const auto job = jobs.emplace_back(std::make_shared<Job>(
        pb::Request(), caller,
        Job::Encoding{
            .encode = [](const pb::Answer& answer) { return answer.SerializeAsString(); }},
        [] {}));
    pool.Submit(job, [job] {
      if (!job->stop_token().stop_requested()) job->Start();
      while (!job->stop_token().stop_requested()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      }
    });
  };
  const auto started = [&] { return std::ranges::count_if(jobs, &Job::started); };
  for (int i = 0; i < 60; ++i) submit({.role = Role::kPlayer, .guest = std::to_string(i / 3)});
  submit({});
  while (!jobs.back()->started() || started() < 25) std::this_thread::yield();
  EXPECT_FALSE(jobs[2]->started());
  pool.Drain({}, {Code::kUnavailable, "", ""});
  EXPECT_EQ(started(), 25);
}

TEST_F(Hosting, CommandsThatNameFilesGoThroughTheServerToo) {
  const Result result = Shell(
      R"(cd campaign; muster character add Ada --by Kim; muster rebuild; muster adopt --reason test
      muster fork ../fork; muster publish ../site; muster export archive -o ../backup; muster verify
      ls ../fork/muster-ledger/head ../site/index.html ../backup; muster log --csv; ! muster serve --listen 127.0.0.1:0)",
      game.Path(""));
  EXPECT_EQ(result.code, 0) << result.err;
  EXPECT_THAT(result.out, AllOf(HasSubstr(",Kim,"), HasSubstr("../fork is a campaign of its own")));
  EXPECT_THAT(result.err, HasSubstr("A server has this campaign already"));
  EXPECT_EQ(Ask(player, "roll", {{"EXPRESSION", "d6"}})["entries"], List({4}));
}

TEST_F(Hosting, TheOwnersLinkIsPrivateAndOpensOnlyItsOwnPort) {
  const fs::path file = game.folder() / kLedgerFolder / "server";
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  const std::string link = ReadFile(file);
  EXPECT_EQ(Ask(link.substr(link.find('=') + 1), "date")["status"], 401);
  EXPECT_THAT(
      Muster(fmt::format("--remote '{}={}' date", link.substr(0, link.find('=')), referee)).err,
      HasSubstr("revoked"));
}

TEST_F(Hosting, AFolderThatIsSwappedForABackupIsLeftAlone) {
  ASSERT_EQ(Shell("cp -a campaign backup", game.Path("")).code, 0);
  for (int i = 0; i < 10; ++i) Ask(player, "note", {{"TEXT", std::string(9'000, 'x')}});
  ASSERT_EQ(Shell("mv campaign moved; cp -a backup campaign", game.Path("")).code, 0);
  EXPECT_THAT(Ask(player, "roll", {{"EXPRESSION", "d6"}})["error"], HasSubstr("moved or replaced"));
  EXPECT_THAT(Ask(player, "status")["error"], HasSubstr("moved or replaced"));
  EXPECT_THAT(Muster("status -C " + game.Path("moved")).err, HasSubstr("moved or replaced"));

  Stop();
  EXPECT_EQ(Shell("diff -r backup campaign", game.Path("")).out, "");
  EXPECT_EQ(Json::parse(Muster("verify --json -C " + game.Path("moved")).out)["size"], 11);
  Start();
  EXPECT_EQ(Ask(player, "roll", {{"EXPRESSION", "d6"}})["entries"], List({2}));
}

TEST_F(Hosting, OnAFullDiskViewsAndRevokeWorkAndPlayersSeeNoPath) {
  Stop();
  {
    FaultyDisk disk;
    Start();
    disk.Fail(FaultyDisk::Fault::kFull, 0);
    for (int i = 0; i < 2; ++i) {
      const Json refused = Ask(player, "roll", {{"EXPRESSION", "d6"}});
      EXPECT_EQ(refused["status"], 500);
      EXPECT_THAT(refused["error"], AllOf(HasSubstr("Nothing was written"),
                                          Not(HasSubstr(game.Path(""))), Not(HasSubstr("/proc"))));
      EXPECT_EQ(Ask(player, "status")["status"], 200);
    }
    const auto tokens = game.folder() / kLedgerFolder / "tokens";
    const uintmax_t size = fs::file_size(tokens);
    Must("revoke Sam");
    EXPECT_EQ(fs::file_size(tokens), size);
    EXPECT_EQ(Ask(player, "status")["status"], 401);

    EXPECT_TRUE(disk.Mend());
    EXPECT_EQ(Ask(referee, "roll", {{"EXPRESSION", "d6"}})["entries"], List({2}));
    Stop();
  }
  Start();
  Must("verify");
}

TEST_F(Hosting, AnOpenPageHearsOfARevocationAtOnce) {
  auto page = std::async(std::launch::async,
                         [&] { return Http("/api/size?known=1", player).result_int(); });
  Must("date");
  Must("revoke Sam");
  EXPECT_EQ(page.get(), 401);
}

}  // namespace

}  // namespace muster
