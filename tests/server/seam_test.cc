// Typed values, refusals as data, previews and the description of the API.
#include "tests/server/served.h"

namespace muster {
namespace {

using Seam = Served;

TEST_F(Seam, DataHasIdsAndExactNumbersAndTakesThemBack) {
  Must("character add Ada --money 1.5 --player Sam");
  const Json ada = Ask(player, "status", Json::object(), "/api/data")["characters"][0];
  EXPECT_EQ(ada["name"], Json({{"id", 2}, {"text", "Ada"}}));
  EXPECT_EQ(ada["money"], Json({{"hundredths", 150}, {"text", "1.5 sp"}}));
  EXPECT_EQ(ada["player"]["player"], Ask(player, "players")["players"][0]["id"]);

  const Json later = {{"day", ada["date"]["day"].get<int>() + 3}};
  EXPECT_EQ(Ask(referee, "award", {{"NAME", ada["name"]}, {"--xp", 5}, {"--on", later}})["status"],
            200);
  const Json row = Ask(player, "log", Json::object(), "/api/data")["entries"].back();
  EXPECT_EQ(row["date"]["text"], "4 Ches 1492");
  EXPECT_EQ(row["text"]["parts"][0], ada["name"]);

  for (const int id : {0, 1, 3, 99, -2}) {
    EXPECT_EQ(Ask(player, "status", {{"NAME", {{"id", id}}}})["code"], "unknown");
  }
  EXPECT_EQ(Ask(referee, "recruit", {{"ARMY", ada["name"]}})["code"], "wrong-kind");
  EXPECT_EQ(Ask(referee, "note", {{"TEXT", ada["name"]}})["status"], 400);
}

TEST_F(Seam, ARefusalHasACodeAFieldAndARequestThatGetsPastIt) {
  Must("character add Ada --player Sam --on +2d");
  const Json poor = Ask(referee, "pay", {{"FROM", "Ada"}, {"AMOUNT", 7}});
  EXPECT_EQ(poor["code"], "short");
  EXPECT_EQ(Http("/api/command", referee, poor["next"].dump()).result_int(), 200);
  const Json early = Ask(referee, "pay", {{"FROM", "Ada"}, {"AMOUNT", 7}, {"--on", "today"}});
  EXPECT_EQ(early["code"], "too-early");
  EXPECT_EQ(early["field"], "--on");
  EXPECT_EQ(Http("/api/command", referee, early["next"].dump()).result_int(), 200);

  // A player is offered nothing that only a referee can do.
  EXPECT_FALSE(Ask(player, "pay", {{"FROM", "Ada"}, {"AMOUNT", 7}}).contains("next"));
  EXPECT_EQ(Ask(player, "pay", {{"FROM", "Ada"}, {"TO", "Nobody"}, {"AMOUNT", 7}})["field"], "TO");
  EXPECT_EQ(Ask(referee, "character add", {{"NAME", "Bo"}, {"--level", 101}})["field"], "--level");
  EXPECT_EQ(Ask(referee, "unit add", {{"NAME", "Levy"}, {"--tier", "gold"}})["field"], "--tier");
}

TEST_F(Seam, ARefusalTellsOfWhatFellDueBeforeIt) {
  ASSERT_EQ(Remote(referee, "run " + (kSourceDir / "examples/first-evening.muster").string()).code,
            0);
  const Json refused = Ask(referee, "soldier dismiss",
                           {{"ARMY", "Iron Company"}, {"NUMBERS", 999}, {"--on", "+1y"}});
  EXPECT_EQ(refused["status"], 422);
  EXPECT_THAT(refused["entries"], testing::SizeIs(1));
}

TEST_F(Seam, WhatWasPreviewedIsWhatIsDone) {
  const auto preview = [&](const std::string& line) {
    return line + " --expect " +
           Json::parse(game.Run(line + " --dry-run --json").out)["preview"].get<std::string>();
  };
  Must("character add Ada --player Sam");
  const std::string undo = preview("undo 2 --cascade");
  const std::string add = preview("character add Bo");
  const std::string roll = preview("roll d20");
  ASSERT_EQ(Remote(player, "roll d6 --for Ada").code, 0);

  EXPECT_THAT(game.Run(undo).err, AllOf(HasSubstr("not do what that preview showed"),
                                        HasSubstr("muster undo 2 --cascade --dry-run\n")));
  Must(add);
  Must(roll);
  Must(preview("undo 2 --cascade"));
}

TEST_F(Seam, TableDiceAreADialogue) {
  Json arguments = {{"EXPRESSION", "2d6+d8"}, {"--dice", "ask"}};
  const Json first = Ask(referee, "roll", arguments);
  EXPECT_EQ(first["field"], "--dice");
  EXPECT_EQ(first["question"]["dice"], 2);
  arguments["--dice"] = "3,4";
  EXPECT_EQ(Ask(referee, "roll", arguments)["question"]["sides"], 8);

  const Result asked =
      Muster(fmt::format("--remote '{}/#token={}' roll 2d6+d8 --dice ask --json", url, referee),
             "3 4\n9\n8\n");
  EXPECT_THAT(asked.err, HasSubstr("Type 1 number from 1 to 8"));
  EXPECT_EQ(Json::parse(asked.out)["total"], 15);
  EXPECT_EQ(Json::parse(asked.out)["entries"], List({2}));
}

TEST_F(Seam, TheApiIsDescribedFromTheTable) {
  const Json api = Json::parse(Http("/api/openapi.json", referee).body());
  const Json& schemas = api["components"]["schemas"];
  const Json commands = Json::parse(Http("/api/commands", referee).body())["commands"];
  EXPECT_EQ(schemas["Request"]["oneOf"].size(), commands.size());
  const Json& march = schemas["march"]["properties"]["arguments"];
  EXPECT_EQ(march["required"], List({"ARMY", "--days"}));
  EXPECT_EQ(march["properties"]["--days"]["minimum"], 1);
  EXPECT_EQ(march["properties"]["--to"]["x-muster"]["kinds"], List({"place"}));
  EXPECT_EQ(schemas["assault-engage"]["properties"]["arguments"]["properties"]["--prevent"]["enum"],
            List({"best", "always", "never", "ask"}));
  EXPECT_FALSE(
      Json::parse(Http("/api/openapi.json", player).body())["components"]["schemas"].contains(
          "reveal"));
}

}  // namespace

}  // namespace muster
