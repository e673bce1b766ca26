// What the server gives the app. app/tests has the app itself.
#include "tests/server/served.h"
#include "tests/support/gunzip.h"

namespace muster {
namespace {

class Screens : public Served {
 protected:
  Json Data(const std::string& command, const Json& arguments = Json::object()) {
    return Ask(player, command, arguments, "/api/data");
  }
  std::string Get(const std::string& target, const std::string& header) {
    return Raw(fmt::format("GET {} HTTP/1.1\r\nConnection: close\r\n{}\r\n\r\n", target, header));
  }
  static std::string File(const std::string& command, const Json& arguments) {
    return Json({{"command", command}, {"arguments", arguments}}).dump();
  }
};

TEST_F(Screens, FilesOfTheAppAreCompressedAndKept) {
  const Reply plain = Http("/app.js", "");
  const std::string packed = Get("/app.js", "Accept-Encoding: br, gzip");
  EXPECT_EQ(Gunzip(packed.substr(packed.find("\r\n\r\n") + 4)), plain.body());
  EXPECT_THAT(Get("/app.js", "If-None-Match: " + std::string(plain[http::field::etag])),
              testing::StartsWith("HTTP/1.1 304"));
  EXPECT_THAT(Get("/app.js", "If-None-Match: W/\"older\""), testing::StartsWith("HTTP/1.1 200"));
}

TEST_F(Screens, ADownloadIsTheFileOrItsRefusal) {
  Must("note XYZZY --secret");
  Must("export archive -o " + game.Path("backup"));
  const std::string request = File("export archive", {{"--output", "x"}});
  EXPECT_EQ(Http("/api/file", referee, request).body(), ReadFile(game.Path("backup")));
  EXPECT_THAT(Http("/api/file", player, request).body(),
              AllOf(HasSubstr("for players"), Not(HasSubstr("XYZZY"))));
  const Reply refused = Http("/api/file", player, File("receipt", {{"ENTRY", 99}}));
  EXPECT_EQ(refused.result_int(), 422);
  EXPECT_THAT(Json::parse(refused.body())["error"].get<std::string>(), HasSubstr("no entry 99"));
}

TEST_F(Screens, ALongTableIsCutShortAndSaysByHowMuch) {
  Must("character add Ada --class fighter");
  Must("stronghold add Keep --owner Ada --cleared");
  Must("army raise Host --general Ada --stronghold Keep --roster " +
       game.File("roster.csv", "level,count\n0,30\n2,5"));
  const Json army = Data("status", {{"NAME", "Host"}});
  EXPECT_EQ(army["soldiers"].size(), 20);
  EXPECT_EQ(army["soldiers_more"], 15);
  EXPECT_EQ(Pluck(army["ranks"], "numbers"), List({"31-35", "1-30"}));
  EXPECT_FALSE(Data("status", {{"NAME", "Host"}, {"--all", true}}).contains("soldiers_more"));
}

TEST_F(Screens, NamesInAListAreLinkedAndANoteIsLeftWhole) {
  Must("character add Al");
  Must("character add Alice");
  Must("session open Night --with Al,Alice --referee Alan");
  Must("note '**Al** fell' --about Al");
  const Json entries = Data("log", {{"--latest", 2}})["entries"];
  Json linked;
  for (const Json& part : entries[0]["text"]["parts"]) {
    if (part.contains("id")) linked.push_back(part["text"]);
  }
  EXPECT_EQ(linked, List({"Night", "Al", "Alice"}));
  EXPECT_EQ(entries[1]["text"]["parts"].back(), "**Al** fell");
}

TEST_F(Screens, TheSpanReachesEntriesBeforeTheFoundingAndAfterToday) {
  Must("character add Ada --on -40d");
  Must("character add Bo --on +3d");
  Must("character add Cy --on +9d");
  Must("undo");
  const Json span = Data("date");
  EXPECT_EQ(span["first"]["day"], span["today"]["day"].get<int>() - 40);
  EXPECT_EQ(span["last"]["day"], span["today"]["day"].get<int>() + 3);
}

TEST_F(Screens, ASessionTellsItsOwnEntriesAndNoSecrets) {
  Must("character add Ada");
  Must("roll d4 --for Ada");
  Must("session open Night --with Ada");
  Must("roll d6 --for Ada");
  Must("note XYZZY --secret --about Night");
  Must("award Night --money 5");
  Must("session close --loot 2");
  Must("roll d8 --for Ada");
  const Json session = Data("status", {{"NAME", "Night"}, {"--history", true}});
  EXPECT_EQ(Pluck(session["story"], "kind"), List({"session", "roll", "award", "session"}));
  EXPECT_EQ(session["shares"][0]["money"]["hundredths"], 700);
  EXPECT_THAT(session.dump(), Not(HasSubstr("XYZZY")));
}

TEST(Columns, AreShownEvenWhereAnImportWouldRefuseThem) {
  Game game;
  const std::string sheet = game.File("sheet.csv", "Who;Gold;Mood\nAda;5;grim\n");
  EXPECT_THAT(game.Refusal("import awards " + sheet), HasSubstr("no header row"));
  const Json columns = game.Do("import columns --column tally.mood=Mood " + sheet)["columns"];
  EXPECT_EQ(Pluck(columns, "field"), List({"ignore", "money", "tally.mood"}));
  EXPECT_EQ(columns[0]["cells"], List({"Ada"}));
}

}  // namespace
}  // namespace muster
