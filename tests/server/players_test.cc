// What players do for themselves: proposals, seats and their own things.
#include "campaign/lines/real_time.h"
#include "tests/server/served.h"

namespace muster {
namespace {

// Ada is Sam's and Bo is Kim's. The next entry is 5.
class AtTheTable : public Served {
 protected:
  AtTheTable() {
    Must("character add Ada --player Sam --money 100 --level 3");
    Must("character add Bo --player Kim --money 100");
    Must("character add Cy --player Lee");
  }
  void TearDown() override { Must("verify"); }

  Json Status(const std::string& name) const { return Ask(referee, "status", {{"NAME", name}}); }
  Json Open() const { return Pluck(Ask(referee, "proposals")["proposals"], "entry"); }
  void Sam(const std::string& line) const { EXPECT_EQ(Remote(player, line).err, "") << line; }

  // The exit codes of two lines that are sent at once, in order.
  Json Race(const std::string& sams, const std::string& kims) const {
    auto first = std::async(std::launch::async, [&] { return Remote(player, sams).code; });
    const int second = Remote(kim, kims).code;
    const auto [low, high] = std::minmax({first.get(), second});
    return List({low, high});
  }

  const std::string kim = Invite("Kim");
};

TEST_F(AtTheTable, AProposalChangesNothingUntilItIsApprovedOnce) {
  EXPECT_THAT(Remote(player, "award Ada --xp 50").err,
              HasSubstr("muster propose award Ada --xp 50"));
  EXPECT_EQ(
      Json::parse(
          Remote(player, "propose award Ada --json --xp 50 --note 'a riddle'").out)["entries"],
      List({5}));
  EXPECT_EQ(Status("Ada")["xp"], 0);
  for (const char* line : {"approve 5", "approve 5 --dry-run", "propose approve 5"}) {
    EXPECT_EQ(Remote(player, line).code, 1) << line;
  }
  EXPECT_EQ(Ask(referee, "approve", {{"ENTRY", 5}})["entries"], List({6, 7}));
  EXPECT_EQ(Status("Ada")["xp"], 50);
  const Json audit = Ask(kim, "audit", {{"ENTRY", 7}});
  EXPECT_EQ(List({audit["asked_by"], audit["approved_by"]}), List({"Sam", "Dana"}));
  EXPECT_THAT(audit.dump(), HasSubstr("a riddle"));
  Must("receipt 7 -o " + game.Path("receipt"));
  const std::string key(Trim(game.Run("head --key").out));
  EXPECT_THAT(Muster(fmt::format("check {} --key '{}'", game.Path("receipt"), key)).out,
              testing::ContainsRegex("Asked for by +Sam"));

  EXPECT_EQ(Remote(player, "undo 5").code, 1);
  EXPECT_EQ(Remote(referee, "undo").code, 0);
  EXPECT_EQ(Status("Ada")["xp"], 0);
  EXPECT_THAT(game.Run("approve 5").err, HasSubstr("answered already"));
}

TEST_F(AtTheTable, AProposalThatNoLongerHoldsIsRefusedAndStaysOpen) {
  Sam("propose downtime Ada Carousing --days 3 --cost 80");
  Sam("pay Ada 30");
  EXPECT_THAT(game.Run("approve 5").err, AllOf(HasSubstr("has 70 sp"), HasSubstr("stays open")));
  Must("advance 2 days");
  Must("rewind -2d --reason again");
  EXPECT_EQ(Open(), List({5}));
  Must("award Ada --money 10");
  Must("approve 5");
  EXPECT_EQ(Status("Ada")["money"], 0);
  EXPECT_EQ(Open(), Json::array());
}

TEST_F(AtTheTable, AProposalIsDeclinedByARefereeOrWithdrawnByItsAuthor) {
  for (int i = 0; i < 3; ++i) Sam("propose award Ada --xp 1");
  EXPECT_EQ(Remote(kim, "decline 5 --reason no").code, 1);
  EXPECT_EQ(Remote(kim, "undo 5").code, 1);
  Sam("undo");
  Sam("decline 6 --reason 'my mistake'");
  Must("decline 5 --reason no");
  EXPECT_EQ(Open(), Json::array());
  EXPECT_EQ(Remote(player, "undo 10").code, 1);
  Must("undo 10");
  EXPECT_EQ(Open(), List({5}));
  Must("approve 5");
  EXPECT_THAT(game.Run("restore 11").err, HasSubstr("has answered"));
}

TEST_F(AtTheTable, AProposalKeepsToTheGameThatWasOpen) {
  Must("session open One --with Ada");
  Sam("propose session close --loot 500");
  Must("session close");
  Must("session open Two --with Bo");
  EXPECT_THAT(game.Run("approve 6").err, HasSubstr("One ended"));
}

TEST_F(AtTheTable, TheDeadGiveUpTheirSeatsAndNobodyHasTwo) {
  Must("session plan Night --when 2099-01-09T19:00Z --seats 1");
  Must("character add Al --player Sam");
  for (const char* line : {"signup Night Ada", "withdraw Night Ada", "signup Night Al"}) {
    Sam(std::string("session ") + line);
  }
  Must("session signup Night Bo");
  Must("undo 8");
  EXPECT_EQ(Status("Night")["waiting"], List({"Bo"}));
  Must("character die Ada");
  Must("character retire Al");
  EXPECT_EQ(Status("Night")["seated"], List({"Bo"}));
  Must("undo 5");
  Must("session plan Night --when 2099-01-09T19:00Z");
  EXPECT_THAT(game.Run("restore 14").err, HasSubstr("another game of that name"));
}

TEST_F(AtTheTable, NothingSecretOrBadCanBeProposed) {
  Must("assault open Raid");
  const std::string file = game.File("a.csv", "character,xp\nAda,1\n");
  for (const std::string& line :
       std::vector<std::string>{"note XYZZY --secret",
                                "item add Ring --truly XYZZY",
                                "remind +1d XYZZY --secret",
                                "reveal 1",
                                "item identify Ring",
                                "assault post Gate --enemy '9 elites' --believed '1 minion'",
                                "invite Eve",
                                "serve",
                                "import awards " + file,
                                "export archive -o x",
                                "status",
                                "propose award Ada --xp 1",
                                "undo",
                                "amend last --xp 1 --reason x",
                                "roll d6 --dice 6",
                                "award Nobody --xp 1",
                                "award Ada --xp lots",
                                "award Ada",
                                "nonsense",
                                ""}) {
    EXPECT_NE(Remote(player, "propose " + line).code, 0) << line;
    EXPECT_NE(game.Run("propose " + line).code, 0) << line;
  }
  for (const char* line : {"award Ada --xp 1 --by Dana", "award Ada --xp 1 --dry-run",
                           "import awards /etc/hostname"}) {
    EXPECT_EQ(Ask(player, "propose", {{"COMMAND", line}})["code"], "not-allowed") << line;
  }
  EXPECT_EQ(Json::parse(Http("/api/size", player).body())["size"], 5);
}

TEST_F(AtTheTable, AProposalsWordsStayWhatTheyWere) {
  Sam("propose -- note -- '--secret; $(x) \"y\"'");
  EXPECT_EQ(Ask(player, "propose", {{"COMMAND", "award Ada --xp -0.5 --money 3"}})["status"], 200);
  Must("approve 5");
  EXPECT_EQ(Ask(kim, "log", {{"--kind", "note"}})["text"], "Note: --secret; $(x) \"y\"");
}

TEST_F(AtTheTable, APlayerUsesOnlyTheirOwnThings) {
  Must("item add Torch --to Bo --count 5 --price 1");
  Must("upkeep add Rent --every 1d --amount 200 --from Ada,Bo");
  Must("advance 1 day");
  Must("award Ada Bo --money 10");
  Sam("item buy Torch Ada --count 3");
  Sam("item use Torch Ada");
  Sam("item give Torch Ada Bo");
  Sam("undo");
  Sam("repay Ada 1");
  for (const char* line :
       {"item give Torch Bo Ada", "item use Torch Bo", "item buy Torch Bo", "repay Bo 1",
        "item sell Torch Ada 9", "item add Gem --to Ada", "item set Torch --price 0",
        "pay Ada 1 --tally debt", "pay Ada Bo 1 --tally DEBT", "character die Ada --heir Bo",
        "upkeep end Rent", "undo 9", "downtime Ada x --days 1"}) {
    EXPECT_EQ(Ask(player, "date")["status"], 200);
    EXPECT_THAT(Remote(player, line).err, HasSubstr("referee")) << line;
  }
  Must("rules set player-spending approve");
  EXPECT_THAT(Remote(player, "item buy Torch Ada").err,
              HasSubstr("muster propose item buy Torch Ada"));
}

TEST_F(AtTheTable, NoRouteShowsAPlayerASecret) {
  Must("item add Ring --to Ada --truly XYZZY");
  Must("remind +2d XYZZY --about Ada --secret");
  std::string seen;
  for (const char* line : {"status",
                           "status Ada --history",
                           "status Ring",
                           "status Ring --true",
                           "item show Ring",
                           "item show Ring --true",
                           "inventory",
                           "inventory Ada",
                           "items",
                           "due",
                           "calendar",
                           "log --all --void",
                           "log Ada",
                           "log --search XYZZY",
                           "audit 6",
                           "audit 7",
                           "receipt 6",
                           "advance 5 days --dry-run",
                           "undo 5-7 --dry-run",
                           "rewind -1d --reason x --dry-run",
                           "item identify Ring --dry-run",
                           "propose advance 5 days",
                           "proposals",
                           "diff -1d +9d",
                           "item sell Ring Ada 1 --dry-run"}) {
    EXPECT_EQ(Ask(player, "date")["status"], 200);
    const Result own = Remote(player, line);
    const Result pasted = game.Run(std::string(line) + " --markdown");
    seen += own.out + own.err + pasted.out + pasted.err;
  }
  Must("approve 8");
  Must("export archive --players -o " + game.Path("archive"));
  const auto copy = Game::CloneOf(game.Path("archive"));
  seen +=
      Remote(player, "log").out + copy->Text("item show Ring --true") + copy->Text("due --at -9d");
  EXPECT_THAT(seen, AllOf(HasSubstr("Ring"), Not(HasSubstr("XYZZY"))));
  EXPECT_THAT(game.Run("calendar").out + game.Run("status Ring --true").out,
              testing::ContainsRegex("XYZZY(.|\n)*XYZZY"));
}

TEST_F(AtTheTable, ThosePastTheLastSeatWaitInOrderAndMoveUp) {
  Must("session plan Night --when 2099-01-09T19:00+01:00 --seats 1 --levels 3-5");
  Must("character add Al --player Sam");
  Sam("session signup night Ada");
  EXPECT_THAT(Remote(player, "session signup Night Al").err, HasSubstr("one seat"));
  EXPECT_EQ(Remote(player, "session signup Night Bo").code, 1);
  EXPECT_THAT(Remote(kim, "session signup Night Bo").out,
              AllOf(HasSubstr("number 1"), HasSubstr("levels 3-5")));
  Must("session signup Night Cy");
  EXPECT_EQ(Status("Night")["waiting"], List({"Bo", "Cy"}));
  EXPECT_EQ(Remote(kim, "session withdraw Night Ada").code, 1);
  EXPECT_THAT(Remote(player, "session withdraw Night Ada").out, HasSubstr("Bo moves up"));
  EXPECT_EQ(Remote(player, "undo").code, 1);
  EXPECT_THAT(game.Run("session plan Night --when '2099-01-10 7pm UTC' --seats 2").out,
              HasSubstr("Cy moves up"));
  EXPECT_EQ(Pluck(Ask(kim, "games")["games"], "when"), List({"2099-01-10T19:00:00Z"}));

  Must("advance 3 days");
  Must("session open Night");
  EXPECT_EQ(Pluck(Status("Night")["members"], "name"), List({"Bo", "Cy"}));
  EXPECT_EQ(Ask(kim, "games")["games"], Json::array());
  EXPECT_THAT(Remote(player, "session signup Night Ada").err, HasSubstr("has begun"));

  // Nothing in real time is rewound, even with its characters.
  Must("rewind -9d --reason again");
  EXPECT_EQ(Status("Night")["seated"], List({"Bo", "Cy"}));
  EXPECT_EQ(Remote(kim, "session withdraw Night Bo").err, "");
  Must("session cancel Night");
  EXPECT_EQ(Ask(kim, "games")["games"], Json::array());
}

TEST_F(AtTheTable, OfTwoWhoRaceForTheLastOneGetsIt) {
  Must("session plan Night --when 2099-01-09T19:00Z --seats 1");
  EXPECT_EQ(Race("session signup Night Ada --no-wait", "session signup Night Bo --no-wait"),
            List({0, 1}));
  EXPECT_EQ(Status("Night")["waiting"], Json::array());

  Must("item add Gem --to Ada");
  const std::string sams_other_phone = Invite("Sam");
  auto gift = std::async(std::launch::async,
                         [&] { return Remote(sams_other_phone, "item give Gem Ada Bo").code; });
  EXPECT_EQ(Remote(player, "item use Gem Ada").code + gift.get(), 1);

  Must("party add Owls");
  Must("item add Crown --to Owls");
  EXPECT_EQ(Race("propose item give Crown Owls Ada", "propose item give Crown Owls Bo"),
            List({0, 0}));
  const Json asked = Open();
  EXPECT_EQ(game.Run("approve " + asked[1].dump()).code, 0);
  EXPECT_EQ(game.Run("approve " + asked[0].dump()).code, 1);
}

TEST_F(AtTheTable, EachReaderHasAGameInTheirOwnZone) {
  Must("session plan 'Night; of, ÿ' --when 2099-01-09T19:00+01:00 --text " +
       Quoted(std::string(90, 'a') + "\nBEGIN:VEVENT"));
  EXPECT_THAT(
      Shell(fmt::format("TZ=EST5 muster --remote '{}/#token={}' games", url, player), game.folder())
          .out,
      HasSubstr("2099-01-09 13:00 EST"));
  const std::string file = Remote(player, "export calendar").out;
  EXPECT_THAT(file,
              AllOf(HasSubstr("\r\nDTSTART:20990109T180000Z\r\n"),
                    HasSubstr(R"(SUMMARY:Night\; of\, ÿ)"), HasSubstr("a\\nBEGIN:VEVENT\r\n")));
  for (const std::string& line : Split(file, "\n")) EXPECT_LE(line.size(), 75);
}

TEST(RealTimes, AreReadInTheirUsualForms) {
  for (const char* time : {"2027-01-09T19:00+01:00", "2027-01-09t18:00:00.000Z",
                           "2027-01-09 1pm -05", "2027-1-9 23:30 UTC+0530"}) {
    EXPECT_EQ(ParseRealTime(time), 1'799'517'600) << time;
  }
  for (const char* time : {"2027-01-09", "2027-01-09 19", "2027-02-30T19:00Z", "2027-01-09T25:00Z",
                           "Saturday", "2027-01-09T19:00+15:00"}) {
    EXPECT_THROW(ParseRealTime(time), Failure) << time;
  }
}

}  // namespace
}  // namespace muster
