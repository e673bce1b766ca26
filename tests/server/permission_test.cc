// Who may do what.
#include "tests/server/served.h"

namespace muster {
namespace {

// The least that someone must be to give a command.
enum Who : uint8_t {
  kAnyPlayer,
  kItsPlayer,    // For a character of Sam's, Sam.
  kRefereeToDo,  // A player may preview it.
  kRefereeAtAll,
  kThisMachine,
};

const std::map<Who, const char*> kWhoMay = {
    {kAnyPlayer,
     "rules, help, odds, note, date, calendar, diff, status, names, log, balance, trend, "
     "leaderboard, dice-stats, audit, head, receipt, export journal, export archive, players, "
     "games, export calendar, item show, inventory, items, shop, upkeep, due, propose, proposals"},
    {kItsPlayer,
     "roll, pay, ap give, ap use, undo, item buy, item give, item use, repay, session signup, "
     "session withdraw, decline"},
    {kRefereeToDo,
     "rules set, character add, character set, character retire, character die, party add, party "
     "join, party leave, place add, stronghold add, stronghold set, rename, army raise, army "
     "transfer, army disband, army experience, recruit, train, group form, group command, soldier "
     "name, soldier dismiss, march, battle start, battle order, battle round, battle volley, "
     "battle fight, battle scare, battle kill, battle join, battle withdraw, battle end, unit add, "
     "unit member, unit transfer, ap spend, ap rest, ap milestone, assault open, assault post, "
     "assault intel, assault thin, assault engage, assault cover, assault close, session open, "
     "session close, award, ruling, advance, rewind, amend, restore, place set, session join, "
     "session leave, session plan, session cancel, item add, item set, item sell, upkeep add, "
     "upkeep set, upkeep end, downtime, remind"},
    {kRefereeAtAll,
     "verify, reveal, import characters, import awards, import columns, player rename, invite, "
     "revoke, import items, item identify, approve"},
    {kThisMachine, "init, run, completion, fork, check, rebuild, clone, adopt, serve, publish"}};

// Ada is Sam's and Bo is Kim's. Sam wrote entry 6.
class Permission : public Served {
 protected:
  Permission() {
    Must("character add Ada --player Sam --money 100 --xp 5");
    Must("character add Bo --player Kim --money 100");
    Must("unit add Levy");
    Must("ruling Ada ap=9 --reason plenty");
    EXPECT_EQ(Remote(player, "note mine").code, 0);
  }

  // A request that fails for any other reason has been let through.
  bool Lets(const std::string& token, const std::string& command, const Json& arguments) const {
    const Json answer = Ask(token, command, arguments);
    EXPECT_EQ(answer["status"] == 401, token.empty()) << command;
    return answer.value("code", "") != "not-allowed";
  }

  const std::string other = Invite("Kim");
};

TEST_F(Permission, EveryCommandIsForThoseWhomTheTableNames) {
  const std::map<std::string, Json> for_ada = {
      {"roll", {{"EXPRESSION", "d6"}, {"--for", "Ada"}}},
      {"pay", {{"FROM", "Ada"}, {"TO", "Bo"}, {"AMOUNT", 1}}},
      {"ap give", {{"CHARACTER", "Ada"}, {"UNIT", "Levy"}}},
      {"ap use", {{"CHARACTER", "Ada"}}},
      {"undo", {{"ENTRY", 6}}},
      {"item buy", {{"ITEM", "Torch"}, {"HOLDER", "Ada"}}},
      {"item give", {{"ITEM", "Torch"}, {"FROM", "Ada"}, {"TO", "Bo"}}},
      {"item use", {{"ITEM", "Torch"}, {"HOLDER", "Ada"}}},
      {"repay", {{"NAME", "Ada"}, {"AMOUNT", 1}}},
      {"session signup", {{"SESSION", "Night"}, {"CHARACTER", "Ada"}}},
      {"session withdraw", {{"SESSION", "Night"}, {"CHARACTER", "Ada"}}},
      {"decline", {{"ENTRY", 7}, {"--reason", "no"}}}};
  EXPECT_EQ(Remote(player, "propose award Ada --xp 1").code, 0);
  Must("item add Torch --price 1");
  Must("session plan Night --when 2099-01-09T19:00Z");
  std::vector<std::string> tried;
  for (const auto& [who, commands] : kWhoMay) {
    for (const std::string& command : Split(commands, ",")) {
      tried.push_back(command);
      const Json arguments = who == kItsPlayer ? for_ada.at(command) : Json::object();
      EXPECT_FALSE(Lets("", command, arguments)) << command;
      EXPECT_EQ(Lets(other, command, arguments), who == kAnyPlayer) << command;
      EXPECT_EQ(Lets(player, command, arguments), who <= kItsPlayer) << command;
      EXPECT_EQ(Lets(referee, command, arguments), who != kThisMachine) << command;
      EXPECT_EQ(Lets(other, command, {{"--dry-run", true}}), who <= kRefereeToDo) << command;
    }
  }

  std::vector<std::string> all;
  for (const Topic& topic : Topics()) {
    for (const CommandRow& row : topic.rows) all.emplace_back(row.words);
  }
  EXPECT_THAT(tried, testing::UnorderedElementsAreArray(all));
  EXPECT_THAT(game.Run("log --csv").out, Not(HasSubstr(",Kim,")));
  EXPECT_EQ(Ask(other, "status", {{"NAME", "Bo"}})["money"], 102);
  for (const char* target : {"/api/commands", "/api/size", "/api/openapi.json"}) {
    EXPECT_EQ(Http(target, "wrong").result_int(), 401);
  }
  EXPECT_EQ(Http("/../muster-ledger/keys", referee).result_int(), 404);
}

TEST_F(Permission, APlayerUndoesOnlyTheirOwnEntryWithNoDiceAndNothingBuiltOnIt) {
  ASSERT_EQ(Remote(player, "pay Ada Bo 50").code, 0);
  ASSERT_EQ(Remote(other, "pay Bo 150").code, 0);
  ASSERT_EQ(Remote(player, "roll d6").code, 0);
  Must("award Ada --xp 9 --by Sam");
  Must("pay Ada 1 --tally xp --by Sam");
  for (const char* line : {"undo 7", "undo 7 --cascade", "undo 8", "undo 9", "undo 10", "undo 11",
                           "undo", "undo 6,8"}) {
    EXPECT_EQ(Remote(player, line).code, 1) << line;
  }
  EXPECT_THAT(Remote(player, "undo 2 --cascade --expect 00").err, HasSubstr("Only a referee"));
  EXPECT_EQ(Remote(other, "undo 8").code, 0);
  EXPECT_EQ(Remote(other, "undo 12").code, 1);
  EXPECT_EQ(Remote(player, "undo 7").code, 0);
}

TEST_F(Permission, APlayerSpendsOnlyWhatIsTheirsToSpend) {
  Must("party add Both --with Ada,Bo");
  Must("award Both --money 9");
  for (const char* line : {"pay Ada Bo 1 --tally xp", "pay Both Ada 1", "ap use Both",
                           "pay Ada 1 --on -1d", "pay Ada Bo -1"}) {
    EXPECT_EQ(Remote(player, line).code, 1) << line;
  }
  Must("rules set player-spending approve");
  EXPECT_THAT(Remote(player, "pay Ada 1").err, HasSubstr("player-spending"));
  EXPECT_EQ(Remote(player, "roll d6 --for Ada").code, 0);
}

TEST_F(Permission, APlayersPreviewWritesNothingAndShowsNothingSealed) {
  Must("assault open Raid");
  Must("assault post Gate --enemy '77 elites' --believed '1 minion'");
  const Result forecast = Remote(player, "assault engage Gate Levy --dry-run");
  EXPECT_THAT(forecast.out, AllOf(HasSubstr("believed"), Not(HasSubstr("77"))));
  for (const char* line :
       {"assault engage Gate Levy --true", "reveal 9", "assault thin Gate --enemy '5 elites'"}) {
    EXPECT_EQ(Remote(player, fmt::format("{} --dry-run", line)).code, 1) << line;
  }
  EXPECT_THAT(Remote(player, "undo 7 --cascade --dry-run").out, Not(HasSubstr("77")));
  EXPECT_EQ(Json::parse(Http("/api/size", player).body())["size"], 9);
}

TEST_F(Permission, APlayerKeepsTheirIdCharactersAndLinksUnderANewName) {
  const Json before = Ask(referee, "players")["players"][2];
  ASSERT_EQ(before["name"], "Sam");
  Must("player rename sam Ada");
  EXPECT_THAT(game.Run("undo").err, HasSubstr("muster player rename Ada Sam"));
  EXPECT_THAT(game.Run("player rename Kim Sam").err, HasSubstr("taken"));
  EXPECT_THAT(game.Run("player rename Kim Dana --markdown").err, HasSubstr("taken"));
  EXPECT_THAT(game.Run("player rename Nobody Someone").err, HasSubstr("No player"));

  const Json after = Ask(referee, "players")["players"][0];
  EXPECT_EQ(after, Json({{"id", before["id"]},
                         {"name", "Ada"},
                         {"characters", {"Ada"}},
                         {"invited", "player"},
                         {"links", 1}}));
  EXPECT_EQ(Remote(player, "undo 6").code, 0);
  EXPECT_EQ(Remote(player, "roll d6 --for Ada").code, 0);
  EXPECT_EQ(Ask(player, "audit", {{"ENTRY", "last"}})["author"], "Ada");
  EXPECT_EQ(Pluck(Ask(player, "players")["players"], "invited"), List({"", ""}));
  Must("revoke Ada");
  EXPECT_EQ(Ask(player, "date")["status"], 401);
  Must("verify");
}

}  // namespace

}  // namespace muster
