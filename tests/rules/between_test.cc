// Upkeep, debts, downtime and reminders.
#include "tests/support/testing.h"

namespace muster {
namespace {

class Between : public testing::Test {
 protected:
  Between() {
    game.Play("character add Ada --money 100\ncharacter add Bo --money 15\ncharacter add Pip");
  }
  void TearDown() override { EXPECT_NO_THROW(game.Play("verify")); }

  Json Purse(const std::string& who) {
    const Json status = game.Do("status " + who);
    return List({status["money"], status["debt"]});
  }

  Game game{"--date 2027-01-31 --seed muster"};
};

TEST_F(Between, SomeoneWhoIsShortOwesTheRestAndStopsNobody) {
  game.Play("upkeep add Rent --every 7d --amount 10 --from Bo,Ada\nadvance 6 days");
  EXPECT_EQ(Purse("Ada"), List({100, 0}));
  EXPECT_EQ(Pluck(game.Do("advance 15 days")["upkeep"], "owed"), List({0, 15}));
  EXPECT_EQ(Purse("Ada"), List({70, 0}));
  EXPECT_EQ(Purse("Bo"), List({0, 15}));
  EXPECT_EQ(Purse("Bo --at 2027-02-14"), List({0, 5}));
  EXPECT_EQ(game.Do("status Bo")["date"], game.Do("date 2027-01-31")["date"]);
  EXPECT_EQ(game.Do("leaderboard debt")["rows"][0]["name"], "Bo");
}

TEST_F(Between, UpkeepLeavesWhatALaterPaymentNeeds) {
  game.Play(
      "pay Ada 95 --on +30d\nupkeep add Rent --every 1w --amount 10 --from Ada\nadvance 7 days");
  EXPECT_EQ(Purse("Ada"), List({0, 5}));
}

TEST_F(Between, MonthsAreCountedFromTheFirstDate) {
  game.Play("upkeep add Tolls --every monthly --amount 1 --to Pip\nadvance --to 2027-03-30");
  EXPECT_EQ(Purse("Pip"), List({1, 0}));
  EXPECT_EQ(game.Do("status Tolls")["next"], game.Do("date 2027-03-31")["date"]);
  game.Play("rules set month-days 10\nadvance 11 days");
  EXPECT_EQ(Purse("Pip"), List({3, 0}));
}

TEST_F(Between, ArrearsAreRepaidToThoseWhoAreOwed) {
  game.Play(R"(upkeep add Wages --every 7d --amount 20 --from Bo --to Pip
               upkeep add Rent --every 7d --amount 3 --from Bo
               advance 14 days
               award Bo --money 100)");
  EXPECT_EQ(Pluck(game.Do("upkeep")["debts"], "amount"), List({6, 25}));
  EXPECT_THAT(game.Refusal("repay Bo 32"), HasSubstr("owes 31 sp"));
  EXPECT_THAT(game.Refusal("repay Ada 1"), HasSubstr("nothing to repay"));
  game.Play("repay Bo 27");
  EXPECT_EQ(Purse("Pip"), List({40, 0}));
  EXPECT_EQ(Purse("Bo"), List({73, 4}));
}

TEST_F(Between, ADebtThatIsWrittenOffStaysSo) {
  game.Play(R"(upkeep add Wages --every 7d --amount 25 --from Bo --to Pip
               advance 7 days
               upkeep end Wages
               award Bo --tally debt=-10
               upkeep add Rent --every 7d --amount 3 --from Bo
               advance 7 days
               award Bo --money 3
               repay Bo 3)");
  EXPECT_EQ(Purse("Pip"), List({15, 0}));
}

TEST_F(Between, TheDeadAndTheRetiredStopPayingFromTheirOwnDates) {
  game.Play(R"(upkeep add Rent --every 7d --amount 1 --from Ada,Bo
               upkeep add Wages --every 7d --amount 10 --from Ada --to Pip
               character retire Bo --on +10d
               character die Pip --on +15d
               advance 28 days)");
  EXPECT_EQ(Purse("Ada"), List({76, 0}));
  EXPECT_EQ(Purse("Bo"), List({14, 0}));
}

TEST_F(Between, AnUpkeepWithNobodyLeftEndsUnlessTheDeathIsTakenBack) {
  game.Play(R"(upkeep add Rent --every 7d --amount 1 --from Ada,Bo
               upkeep add Wages --every 7d --amount 10 --from Ada --to Pip
               character die Ada)");
  const std::string death = std::to_string(game.size());
  EXPECT_EQ(Pluck(game.Do("upkeep")["upkeep"], "terms"), List({"1 sp from Bo"}));
  EXPECT_THAT(game.Text("due"), Not(HasSubstr("Wages")));
  game.Play("advance 21 days");
  EXPECT_EQ(game.Do("status Wages")["ended"], true);
  EXPECT_EQ(JsonLines(game.Text("log Wages --kind due", Format::kJson)).size(), 1);

  game.Play("undo " + death + " --cascade\nadvance 1 day");
  EXPECT_EQ(Purse("Pip"), List({30, 0}));
}

TEST_F(Between, AListOfUpkeepNamesOnlyTheFirstFewPayers) {
  for (const char* name : {"C", "D", "E", "F", "G"}) {
    game.Play(std::string("character add ") + name);
  }
  game.Play("upkeep add Rent --every 7d --amount 1 --from Ada,Bo,Pip,C,D,E,F,G");
  EXPECT_THAT(game.Text("due"), HasSubstr("from each of Ada, Bo, Pip, C, D, E, and others"));
  EXPECT_EQ(game.Do("advance 7 days")["upkeep"].size(), 8);
}

TEST_F(Between, TheLogCanLeaveUpkeepOut) {
  game.Play("upkeep add Rent --every 7d --amount 1 --from Ada\nadvance 21 days");
  const auto rest = JsonLines(game.Text("log --except due,upkeep --latest 2", Format::kJson));
  EXPECT_EQ(Pluck(rest, "kind"), List({"character", "advance"}));
}

TEST_F(Between, ARetainerWhoInheritsPassesToThePlayer) {
  game.Play(R"(character set Ada --player Sam
               character set Pip --retainer-of Ada
               character die Ada --heir Pip)");
  const Json pip = game.Do("status Pip");
  EXPECT_EQ(List({pip["player"], pip["retainer_of"], pip["share"]}), List({"Sam", nullptr, 1}));
}

TEST_F(Between, AGameThatWaitsForSomeoneSaysSo) {
  game.Play("downtime Ada research --days 40");
  EXPECT_THAT(game.Text("session open Night --with Bo,Ada"),
              HasSubstr("40 days after today, because Ada is not free"));
}

TEST_F(Between, AnArmyIsFedByTheHead) {
  RaiseHost(game, 9, {0, 0, 0});
  game.Play(R"(award Aldric --tally rations=10
               upkeep add Mess --every 1d --amount 2 --per-head Host --from Aldric --tally rations
               advance 2 days)");
  EXPECT_EQ(game.Do("status Aldric")["debts"][0]["amount"], 2);
  game.Play(
      "award Aldric --tally rations=5\nrepay Aldric 2 --tally rations\narmy disband Host\nadvance "
      "9 days");
  EXPECT_EQ(game.Do("balance Aldric --tally rations")["balances"][0]["balance"], 3);
}

TEST_F(Between, OnePayersEntryIsUndoneAloneAndARewindTakesThemAll) {
  game.Play("upkeep add Rent --every 7d --amount 5 --from Ada,Bo\nadvance 14 days");
  EXPECT_EQ(game.Do("undo 8")["voided"], List({8}));
  game.Play("advance 1 day");
  EXPECT_EQ(Purse("Ada"), List({95, 0}));
  game.Play("rewind 2027-02-06 --reason again");
  EXPECT_EQ(Purse("Bo"), List({15, 0}));
  game.Play("upkeep set Rent --amount 7\nadvance 1 day");
  EXPECT_EQ(Purse("Bo"), List({8, 0}));
  game.Play("undo");
  EXPECT_EQ(Purse("Bo"), List({15, 0}));
}

TEST_F(Between, UpkeepEndsAndCanBeginAgain) {
  game.Play(
      "upkeep add Rent --every 7d --amount 1 --from Ada\nadvance 7 days\nupkeep end "
      "Rent\nadvance 70 days");
  EXPECT_EQ(game.Do("upkeep")["upkeep"], Json::array());
  game.Play("upkeep add rent --every 7d --amount 10 --from Ada\nadvance 7 days");
  EXPECT_EQ(Purse("Ada"), List({89, 0}));
  game.Play("upkeep set Rent --no-payer --to Ada\nadvance 7 days");
  EXPECT_EQ(Purse("Ada"), List({99, 0}));
}

TEST_F(Between, BadUpkeepIsRefusedAndSoIsTooMuchOfIt) {
  for (const char* terms : {"--every 7d --amount 1", "--every 7d --amount 0 --from Ada",
                            "--every 0d --amount 1 --from Ada", "--every 7 --amount 1 --from Ada",
                            "--every 7d --amount 1 --from Ada --to Ada",
                            "--every 7d --amount 1 --from Ada --tally debt",
                            "--every 7d --amount 1 --from Ada --per-head Bo"}) {
    EXPECT_NE(game.Run(fmt::format("upkeep add Rent {}", terms)).code, 0) << terms;
  }
  game.Play("upkeep add Rent --every 1d --amount 1 --from Ada");
  EXPECT_THAT(game.Refusal("advance 9000 years"), HasSubstr("limit"));
  EXPECT_EQ(game.size(), 5);
}

TEST_F(Between, DowntimeMovesOneClockAndIsNoGame) {
  game.Play("downtime Ada Carousing --days 10 --cost 30");
  EXPECT_EQ(game.Do("status Ada")["date"], game.Do("date +10d")["date"]);
  EXPECT_EQ(game.Do("status Bo")["date"], game.Do("date")["date"]);
  EXPECT_EQ(Purse("Ada --at today"), List({70, 0}));
  EXPECT_EQ(game.Do("leaderboard sessions")["rows"][0]["value"], 0);
  EXPECT_THAT(game.Text("status Ada --at +3d"), HasSubstr("Carousing"));
  EXPECT_NE(game.Refusal("session open Night --with Ada --on +9d"), "");
  EXPECT_THAT(game.Refusal("downtime Bo Feasting --days 1 --cost 16"), HasSubstr("has 15 sp"));

  // A rewind leaves the end to fall due again.
  game.Play("rewind +3d --reason again");
  EXPECT_THAT(game.Do("advance 20 days")["passed"].dump(), HasSubstr("Carousing"));
  game.Play("session open Night --with Ada");
  EXPECT_THAT(game.Refusal("downtime Ada Resting --days 1"),
              HasSubstr("still in the game session"));
}

TEST_F(Between, RemindersAreShownAheadAndReportedOnce) {
  game.Play(R"(remind +5d "The fair" --about Ada
               remind +3d "The ambush" --secret
               upkeep add Rent --every 10d --amount 1 --from Ada)");
  EXPECT_EQ(Pluck(game.Do("calendar 2027-02-01")["due"], "kind"),
            List({"reminder", "reminder", "upkeep", "upkeep"}));
  EXPECT_EQ(Pluck(game.Do("status")["due"], "sealed"), List({true, false, false}));
  EXPECT_EQ(Pluck(game.Do("advance 5 days")["passed"], "what"),
            List({"The ambush", "Ada: The fair"}));
  EXPECT_EQ(game.Do("advance 1 day")["passed"], Json::array());
  EXPECT_THAT(game.Refusal("remind -1d late"), HasSubstr("has passed"));
  game.Play("remind +1d Never\nundo");
  EXPECT_THAT(game.Text("due"), Not(HasSubstr("Never")));
}

TEST_F(Between, APageHasItsNotesAndAPlaceItsDescription) {
  game.Play(R"(place add Ford --text "Waist deep" --url https://example.org/ford
               note Guarded --about Ford
               session open Night --with Ada --place Ford
               session close --report "We crossed.")");
  const Json ford = game.Do("status Ford");
  EXPECT_EQ(List({ford["about"], ford["url"]}), List({"Waist deep", "https://example.org/ford"}));
  EXPECT_EQ(Pluck(ford["notes"], "entry"), List({6}));
  EXPECT_EQ(Pluck(ford["reports"], "text"), List({"We crossed."}));
  EXPECT_THAT(game.Refusal("place set Ford --url javascript:void"), HasSubstr("not a web address"));
}

}  // namespace
}  // namespace muster
