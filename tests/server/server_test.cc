#include "server/throttle.h"
#include "tests/server/served.h"

namespace muster {
namespace {

TEST_F(Served, JsonIsNeverCutShortOrGarbled) {
  for (int i = 0; i < 40; ++i) Http("/api/command", referee, RollBody(std::to_string(i)));
  EXPECT_EQ(JsonLines(Http("/api/command", player, R"({"command": "log"})").body()).size(), 41);
  EXPECT_EQ(Http("/api/command", player, R"({"command": "log", "--void": true})").result_int(),
            400);
  EXPECT_THAT(Http("/api/command", player,
                   R"({"command": "export archive", "arguments": {"--output": "x"}})")
                  .body(),
              HasSubstr("/api/file"));
}

TEST_F(Served, BehindTlsOnlyATrustedCertificateForThatHostWillDo) {
  const std::string script = fmt::format(R"sh(
      openssl req -x509 -newkey ed25519 -nodes -subj /CN=localhost -keyout key -out cert 2>/dev/null
      : >log; socat -d -d OPENSSL-LISTEN:0,bind=127.0.0.1,fork,cert=cert,key=key,verify=0 TCP:{} 2>log &
      trap 'kill $!' EXIT
      until port=$(grep -m 1 -oP 'listening on.*:\K\d+' log); do kill -0 $!; sleep 0.01; done
      rolls() {{ printf 'roll d6\nroll d6\n' | muster --remote https://$1:$port run - | grep -c Written || true; }}
      export MUSTER_TOKEN={}
      rolls localhost
      export SSL_CERT_FILE=cert
      rolls 127.0.0.1
      rolls localhost)sh",
                                         url.substr(url.rfind('/') + 1), referee);
  const Result result = Shell(script, game.Path(""));
  EXPECT_EQ(result.out, "0\n0\n2\n") << result.err;
  EXPECT_THAT(result.err, HasSubstr("certificate verify failed"));
}

TEST_F(Served, ADamagedInvitationAdmitsNobody) {
  const auto file = game.folder() / kLedgerFolder / "tokens";
  std::string lines = ReadFile(file);
  ReplaceFile(file, lines.replace(lines.find("Sam"), 3, "Pam"));
  EXPECT_EQ(Http("/api/commands", player).result_int(), 401);
  EXPECT_EQ(Http("/api/commands", referee).result_int(), 200);
}

TEST_F(Served, APlayerRollsAsThemselvesAndSeesNothingSealed) {
  ASSERT_EQ(Remote(referee, "note XYZZY --secret").code, 0);
  EXPECT_THAT(Remote(referee, "log").out, HasSubstr("XYZZY"));
  ASSERT_EQ(Remote(player, "export archive -o " + game.Path("archive")).code, 0);
  EXPECT_THAT(Remote(player, "log").out + Remote(player, "audit 2 --json").out +
                  ReadFile(game.Path("archive")),
              Not(HasSubstr("XYZZY")));
  for (const char* option : {"--by Dana", "--dice 6", "--secret", "--on +1d"}) {
    EXPECT_EQ(Remote(player, fmt::format("roll d6 {}", option)).code, 1);
  }
  ASSERT_EQ(Remote(player, "roll d6").code, 0);
  EXPECT_EQ(Json::parse(game.Run("audit last --json").out)["author"], "Sam");
}

TEST_F(Served, TheAnswerIsTheSameByEveryRoute) {
  ASSERT_EQ(Remote(referee, "run " + (kSourceDir / "examples/first-evening.muster").string()).code,
            0);
  for (const char* line :
       {"status", "log --csv", "audit 10.26 --markdown", "status Nobody", "verify"}) {
    const Result here = game.Run(line);
    const Result there = Remote(referee, line);
    EXPECT_EQ(std::tie(here.code, here.out, here.err), std::tie(there.code, there.out, there.err));
  }
  EXPECT_EQ(Http("/api/command", player, R"({"command": "status"})").body(),
            game.Run("status --json").out);
}

TEST_F(Served, ARevokedTokenEndsAtOnceAndNoTokenIsStored) {
  EXPECT_EQ(Remote(player, "date").code, 0);
  EXPECT_THAT(ReadFile(game.folder() / kLedgerFolder / "tokens"), Not(HasSubstr(player)));
  ASSERT_EQ(game.Run("revoke sam").code, 0);
  EXPECT_THAT(Remote(player, "date").err, HasSubstr("revoked"));
}

TEST_F(Served, ARetryNeverRollsTwiceEvenAcrossARestart) {
  const Json first = Json::parse(Http("/api/command", player, RollBody("tap")).body());
  Stop();
  Start();
  const Json again = Json::parse(Http("/api/command", player, RollBody("tap")).body());
  EXPECT_EQ(again["total"], first["total"]);
  EXPECT_EQ(again["entries"], List({2}));
  EXPECT_EQ(Json::parse(Http("/api/command", referee, RollBody("tap")).body())["entries"],
            List({3}));
}

TEST_F(Served, AnIdStandsForOneRequest) {
  const auto award = [&](int xp) {
    return Http(
        "/api/command", referee,
        Json({{"command", "award"}, {"arguments", {{"NAME", "Ada"}, {"--xp", xp}}}, {"id", "tap"}})
            .dump());
  };
  ASSERT_EQ(Remote(referee, "character add Ada").code, 0);
  ASSERT_EQ(award(100).result_int(), 200);
  const Reply other = award(500);
  EXPECT_EQ(other.result_int(), 422);
  EXPECT_THAT(other.body(), AllOf(HasSubstr("entry 3"), HasSubstr("Ada gains 100 XP")));
  EXPECT_FALSE(Json::parse(award(100).body()).contains("voided_by"));
  ASSERT_EQ(Remote(referee, "undo 3").code, 0);
  EXPECT_EQ(Json::parse(award(100).body())["voided_by"], 4);
  EXPECT_EQ(Json::parse(game.Run("verify --json").out)["size"], 4);
}

TEST_F(Served, ASwitchIsTrueOrFalseOrRefused) {
  const auto note = [&](const Json& secret) {
    return Http(
               "/api/command", referee,
               Json({{"command", "note"}, {"arguments", {{"TEXT", "XYZZY"}, {"--secret", secret}}}})
                   .dump())
        .result_int();
  };
  for (const Json& doubtful : {Json(0), Json("false"), Json("no")}) EXPECT_EQ(note(doubtful), 400);
  EXPECT_EQ(note(true), 200);
  EXPECT_THAT(Remote(player, "log").out, Not(HasSubstr("XYZZY")));
  EXPECT_EQ(note(false), 200);
  EXPECT_THAT(Remote(player, "log").out, HasSubstr("XYZZY"));
}

TEST_F(Served, HeadGetsAHeaderAlone) {
  EXPECT_THAT(Raw("HEAD / HTTP/1.1\r\nConnection: close\r\n\r\n"),
              AllOf(testing::StartsWith("HTTP/1.1 200"), testing::EndsWith("\r\n\r\n"),
                    HasSubstr(fmt::format("Content-Length: {}", Http("/", "").body().size()))));
  EXPECT_THAT(Raw("HEAD /api/size HTTP/1.1\r\nConnection: close\r\n\r\n"),
              AllOf(testing::StartsWith("HTTP/1.1 401"), testing::EndsWith("\r\n\r\n"),
                    HasSubstr("WWW-Authenticate: Bearer")));
}

TEST_F(Served, ABodyMayComeInChunksOrAfterLeaveIsGiven) {
  const std::string body = RollBody("tap");
  const std::string chunked = PostHeader() + "Transfer-Encoding: chunked\r\n\r\n";
  EXPECT_THAT(Raw(fmt::format("{}{:x}\r\n{}\r\n0\r\n\r\n", chunked, body.size(), body)),
              testing::StartsWith("HTTP/1.1 200"));
  EXPECT_THAT(Raw(chunked + "100001\r\n"), testing::StartsWith("HTTP/1.1 413"));
  EXPECT_THAT(Raw(chunked + "1;" + std::string(200'000, 'x')), testing::StartsWith("HTTP/1.1 400"));

  boost::asio::io_context io;
  boost::asio::ip::tcp::socket socket = Connect(io);
  socket.send(boost::asio::buffer(fmt::format(
      "{}Expect: 100-continue\r\nContent-Length: {}\r\n\r\n", PostHeader(), body.size())));
  std::string reply;
  boost::asio::read_until(socket, boost::asio::dynamic_buffer(reply), "\r\n\r\n");
  EXPECT_EQ(reply, "HTTP/1.1 100 Continue\r\n\r\n");
  socket.send(boost::asio::buffer(body));
  boost::asio::read_until(socket, boost::asio::dynamic_buffer(reply), "}");
  EXPECT_THAT(reply, HasSubstr(R"("repeated":true)"));
}

TEST_F(Served, ARequestThatCannotBeReadIsToldWhy) {
  const auto with_cookie = [&](size_t size) {
    return Raw(fmt::format("GET / HTTP/1.1\r\nConnection: close\r\nCookie: {}\r\n\r\n",
                           std::string(size, 'x')));
  };
  EXPECT_THAT(with_cookie(9'216), testing::StartsWith("HTTP/1.1 200"));
  EXPECT_THAT(with_cookie(40'000), testing::StartsWith("HTTP/1.1 431"));
  EXPECT_THAT(Raw("Hello there\r\n\r\n"), testing::StartsWith("HTTP/1.1 400"));
}

TEST_F(Served, OneWhoAsksTooOftenIsToldHowLongToWait) {
  std::string requests;
  for (int i = 0; i < 300; ++i) {
    requests += fmt::format("GET /api/size HTTP/1.1\r\nAuthorization: Bearer {}\r\n\r\n", player);
  }
  EXPECT_THAT(Raw(requests + "GET / HTTP/1.0\r\n\r\n"),
              AllOf(HasSubstr("HTTP/1.1 429"), HasSubstr("Retry-After: 1")));
}

TEST_F(Served, AClientThatStopsHalfWayHoldsUpNobody) {
  boost::asio::io_context io;
  boost::asio::ip::tcp::socket slow = Connect(io);
  slow.send(boost::asio::buffer(fmt::format(
      "POST /api/command HTTP/1.1\r\nAuthorization: Bearer {}\r\nContent-Length: 99\r\n\r\n{{",
      player)));
  EXPECT_EQ(Remote(referee, "character add Ana --dry-run").code, 0);
  EXPECT_EQ(Json::parse(Remote(player, "roll d6 --json").out)["entries"], List({2}));
  EXPECT_EQ(slow.available(), 0);
}

TEST_F(Served, BadBodiesAreRefused) {
  EXPECT_EQ(Http("/api/command", player, std::string((1 << 20) + 1, ' ')).result_int(), 413);
  for (const char* body : {"{", "[]", R"({"command": 1})",
                           R"({"command": "roll", "arguments": {"EXPRESSION": [[]]}})"}) {
    EXPECT_EQ(Http("/api/command", player, body).result_int(), 400) << body;
  }
}

TEST_F(Served, ManyWritersLivePagesAndTheCommandLineLoseNothing) {
  std::vector<std::future<int>> pages(200);
  for (auto& page : pages) {
    page = std::async(std::launch::async, [&] {
      return Json::parse(Http("/api/size?known=1", referee).body())["size"].get<int>();
    });
  }
  std::vector<std::future<void>> writers(64);
  std::atomic<int> ids = 0;
  for (auto& writer : writers) {
    writer = std::async(std::launch::async, [&] {
      for (int i = 0; i < 5; ++i) {
        const std::string body = RollBody(std::to_string(++ids));
        for (int tap = 0; tap < 2; ++tap) {
          EXPECT_EQ(Http("/api/command", referee, body).result_int(), 200);
        }
      }
    });
  }
  for (int i = 0; i < 10; ++i) EXPECT_EQ(game.Run("roll d6").code, 0);
  writers.clear();
  for (auto& page : pages) EXPECT_GT(page.get(), 1);
  EXPECT_EQ(Json::parse(game.Run("verify --json").out)["size"], 1 + (64 * 5) + 10);
}

TEST(Throttle, KeepsATokenToItsRateAndToAFewAtOnce) {
  Throttle throttle;
  const auto now = std::chrono::steady_clock::now();
  int admitted = 0;
  for (int i = 0; i < 150; ++i) admitted += throttle.Admit("quick", Role::kPlayer, now) ? 1 : 0;
  EXPECT_EQ(admitted, 100);
  EXPECT_TRUE(throttle.Admit("quick", Role::kPlayer, now + std::chrono::seconds(1)));
  std::vector<Throttle::Pass> held(9);
  for (Throttle::Pass& pass : held) pass = throttle.Admit("greedy", Role::kPlayer, now);
  EXPECT_EQ(std::ranges::count(held, nullptr), 1);

  held.resize(17);
  for (Throttle::Pass& pass : held) pass = throttle.Listen("eager", Role::kPlayer);
  EXPECT_EQ(std::ranges::count(held, nullptr), 1);
}

}  // namespace
}  // namespace muster
