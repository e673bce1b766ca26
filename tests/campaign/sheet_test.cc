// Sheets as referees really keep them.
#include "tests/support/importing.h"

namespace muster {
namespace {

using Sheets = Importing;

TEST_F(Sheets, GoldIsMoneyAndTheResultSaysWhatWasRead) {
  const Json result = Awards("gold.csv");
  EXPECT_EQ(Money("Ada"), 250);
  EXPECT_EQ(result["totals"],
            Json::parse(R"([{"tally": "money", "total": 250}, {"tally": "xp", "total": 100}])"));
  EXPECT_EQ(result["unread"], Json::array());
  EXPECT_EQ(Awards("PC,,Total XP,Referee\nBo,x,5,Kim\n")["unread"],
            List({"column B (no header)", "Referee"}));
}

TEST_F(Sheets, EachColumnIsInTheCoinThatItNames) {
  Awards(
      "Character Name,PP,Gold Pieces,Silver,cp,Total (gp),XP to next level\nAda,1,20,3,4 "
      "sp,25.7,900\n");
  EXPECT_EQ(Money("Ada"), 25.7);
  EXPECT_EQ(Xp("Ada"), 0);
  game.Play("rules set tables lotfp");
  Awards("name,Money (gp),XPEarned,Total XP\nBo,1.5,10,500\n");
  EXPECT_EQ(Money("Bo"), 75);
  EXPECT_EQ(Xp("Bo"), 10);
  EXPECT_THAT(Refusal("name,xp,Platinum\nBo,1,1\n"), HasSubstr("This campaign has no coin pp"));
}

TEST_F(Sheets, AnUnclearColumnIsRefusedUntilItIsMapped) {
  EXPECT_THAT(Refusal("gold-in-out.csv"),
              HasSubstr(R"(--column "money=Gold +" --column "money-out=Gold -")"));
  EXPECT_THAT(Refusal("gold-in-out.csv", "--column 'money=Gold +'"), HasSubstr("\"Gold -\""));
  Awards(
      "gold-in-out.csv",
      "--column 'money=Gold +' --column 'money-out=gold -' --column 'tally.Downtime=Downtime +'");
  EXPECT_EQ(Pluck(game.Do("balance Ada")["balances"], "balance"), List({10, 210}));

  for (const char* header :
       {"Bonus XP", "Loot", "Gold spent", "Exp", "Party gold", "Date of game"}) {
    const std::string sheet = fmt::format("Character,XP,{}\nBo,1,20\n", header);
    EXPECT_THAT(Refusal(sheet), AllOf(HasSubstr("not clear"), HasSubstr(header)));
    EXPECT_EQ(Refusal(sheet, fmt::format("--dry-run --column 'ignore={}'", header)), "");
  }
  EXPECT_EQ(Awards("Character,XP,Loot\nBo,1,a sword\n")["unread"], List({"Loot"}));
  Awards("Who,XP,Bonus XP\nBo,10,20\n",
         "--column character=Who --column xp=XP --column 'xp=Bonus XP'");
  EXPECT_EQ(Xp("Bo"), 31);
  EXPECT_THAT(Refusal("gold.csv", "--column money=Gld"), HasSubstr("Did you mean Gold?"));
  EXPECT_EQ(game.Run("import awards --column gold=Gold " + File("gold.csv")).code, 2);
}

TEST_F(Sheets, PaymentsMayBeWrittenWithAMinusOrWithoutButNotBoth) {
  const std::string options = "--column money=In --column money-out=Out";
  EXPECT_THAT(Refusal("name,In,Out\nAda,50,5\nAda,,-7\n", options),
              HasSubstr("a payment or a refund"));
  Awards("name,In,Out\nAda,50,-5\nAda,,(7)\n", options);
  EXPECT_EQ(Money("Ada"), 38);
}

TEST_F(Sheets, OneThatWouldAwardNothingIsRefused) {
  EXPECT_THAT(Refusal("character,Points,note\nAda,5,x\n"),
              AllOf(HasSubstr("award nothing"), HasSubstr("unread: Points")));
  EXPECT_THAT(Refusal("character,xp\nAda,0\nBo,n/a\n"), HasSubstr("award nothing"));
}

TEST_F(Sheets, OneCharactersOwnNeedsNoNames) {
  const std::string sheet =
      "Date,Name,XP\n2024-01-05,The Barrow,100\n2024-01-12,The Ford,50\n2024-01-19,,\n,,150\n";
  EXPECT_EQ(Awards(sheet, "--character Bo")["entered"], 2);
  EXPECT_EQ(Xp("Bo"), 150);
  EXPECT_THAT(Refusal("gold.csv", "--character Bo"), HasSubstr("It names Ada"));
}

TEST_F(Sheets, AnyRowSettlesTheOrderOfAllTheDates) {
  Awards("us-dates.csv");
  EXPECT_EQ(Xp("Ada"), 300);
  EXPECT_EQ(Dates("Ada"), List({"19 January 2024", "9 February 2024", "23 February 2024"}));
  const std::string either = "date,character,xp\n3/3/24,Bo,1\n2/3/24 7:30 PM,Bo,1\n";
  EXPECT_THAT(Refusal(either), HasSubstr("--dates dmy"));
  Awards(either, "--dates dmy");
  EXPECT_EQ(Dates("Bo"), List({"2 March 2024", "3 March 2024"}));
  EXPECT_THAT(Refusal("date,character,xp\n1/19/2024,Bo,1\n19/1/2024,Bo,1\n"),
              HasSubstr("not all in one order"));
  EXPECT_THAT(Refusal("date,character,xp\n1/19/2024,Bo,1\n", "--dates dmy"),
              HasSubstr("no month 19"));
}

TEST_F(Sheets, ATwoDigitYearIsTheNearest) {
  Characters("two-digit-year.csv");
  EXPECT_EQ(JsonLines(game.Text("log Dee", Format::kJson)).at(0)["date"], "29 August 2024");
  for (const auto& [cell, date] : {std::pair{"29 Aug 99", "29 August 1999"},
                                   {"29.08.73", "29 August 2073"},
                                   {"29-08-24", "29 August 2024"},
                                   {"24-08-05", "5 August 2024"},
                                   {"\"Aug 29, 24\"", "29 August 2024"},
                                   {"20240829", "29 August 2024"}}) {
    EXPECT_THAT(game.Text(fmt::format("import characters {} --dry-run",
                                      File(fmt::format("name,date\nEve,{}\n", cell)))),
                HasSubstr(date));
  }
}

TEST_F(Sheets, ABlankDateTakesTheOneAbove) {
  Awards("date-once.csv");
  EXPECT_EQ(Dates("Bo"), List({"1 February 2024", "1 March 2024"}));
  Awards("date,character,xp\n2024-04-01,,\n,Bo,1\nLast updated on Monday,,\n");
  EXPECT_EQ(Dates("Bo").back(), "1 April 2024");
  EXPECT_THAT(Refusal("date,character,xp\n2024-05-01,Bo,1\nWeek two,,\n,Bo,2\n"),
              HasSubstr("line 3 above it has no date"));
}

TEST_F(Sheets, TheEveningOfAGameIsNoDateInAnotherWorld) {
  Game realms;
  realms.caller.now = 1'704'100'000;
  realms.Play("character add Ada");
  EXPECT_THAT(realms.Refusal("import awards " + File("gold.csv")),
              HasSubstr("looks like a real date"));
  EXPECT_THAT(realms.Refusal("import awards " + File("date,pc,xp\n1/19/24,Ada,1\n")),
              HasSubstr("looks like a real date"));
}

TEST_F(Sheets, RowsOfTotalsAreLeftOut) {
  EXPECT_EQ(Characters("total-row.csv")["entered"], 2);
  EXPECT_EQ(Pluck(game.Do("status")["characters"], "name"), List({"Ada", "Bo", "Dee", "Eve"}));
  game.Play("character add Sum");
  for (const char* total :
       {"Total,,3", ",TOTAL XP:,3", ",,3", ",Ada Total,3", ",,3\n,Average,1.5"}) {
    EXPECT_EQ(Awards(fmt::format("date,character,xp\n2024-01-05,Ada,1\n,Sum,2\n{}\n", total),
                     "--dry-run")["entered"],
              2)
        << total;
  }
  EXPECT_THAT(Refusal("character,xp\nAda,1\nBo,2\n,4\n"),
              HasSubstr("Line 4, column character: It is empty"));
  EXPECT_EQ(Characters("name\nTotal Recall\nSummer\n")["entered"], 2);
}

TEST_F(Sheets, ARowThatHintsAtATotalIsOneOnlyIfItAddsUp) {
  const auto entered = [&](const char* last, const char* options = "") {
    return Awards(fmt::format("Date,{},XP,Notes\n1/19/2024,Ada,100\n1/26/2024,Ada,300\n{}\n",
                              *options == 0 ? "PC" : "Quest", last),
                  fmt::format("{} --dry-run", options))["entered"];
  };
  EXPECT_EQ(entered(",Ada,400,Total"), 2);
  EXPECT_EQ(entered(",Ada,400,Total\n2/2/2024,Bo,7\n,Bo,7,Total"), 3);
  EXPECT_EQ(entered("1/31/2024,January total,400", "--character Ada"), 2);
  EXPECT_EQ(entered(",,50,Paid in total", "--character Ada"), 3);
  EXPECT_EQ(entered(",Ada,400,a troll"), 3);
}

TEST_F(Sheets, ABalanceGivesWayOnlyToTheSameCoin) {
  Awards(
      "Adventure,Date,Starting XP,XP Earned,XP Total,Starting Gold,Gold +/-,Gold "
      "Total\nOne,1/19/2024,0,100,100,10,+50,60\nTwo,1/26/2024,100,200,300,60,-20,40\n",
      "--character Ada");
  EXPECT_EQ(List({Xp("Ada"), Money("Ada")}), List({300, 30}));
  Characters("Name,Starting XP,Current XP,Starting Gold\nDee,0,4000,100\nRetired characters,,,\n");
  EXPECT_EQ(List({Xp("Dee"), Money("Dee"), game.Do("status")["characters"].size()}),
            List({4000, 100, 3}));
  for (const char* headers :
       {"Silver,Total Gold", "Gold,XP (+10%)", "Gold,EP", "XP,Gems", "XP,Gold balance"}) {
    EXPECT_THAT(Refusal(fmt::format("PC,{}\nBo,1,2\n", headers)), HasSubstr("not clear"))
        << headers;
  }
  EXPECT_THAT(Awards("PC,Total XP\nBo,5\n")["text"].dump(), HasSubstr("If it is a running total"));
}

TEST_F(Sheets, AHeaderMayTakeTwoRows) {
  Awards("Character,XP,Treasure,\n,,GP,SP\nAda,1,2,3\n");
  EXPECT_EQ(Money("Ada"), 2.3);
  Awards("Character,Money\n,(sp)\nBo,30\n");
  EXPECT_EQ(Money("Bo"), 3);
}

TEST_F(Sheets, ADecimalCommaAnywhereSettlesTheDots) {
  Awards("PC;XP;Gold\nAda;1.200;1.200,50\n");
  EXPECT_EQ(List({Xp("Ada"), Money("Ada")}), List({1200, 1200.5}));
  EXPECT_THAT(Refusal("PC;Gold\nBo;33,333\nBo;12,5\n"),
              HasSubstr("\"33,333\" could be read two ways"));
}

TEST_F(Sheets, NoRowIsDatedByGuess) {
  EXPECT_THAT(Refusal("Datum,PC,XP\n19.01.2024,Ada,1\n"), HasSubstr("--column date=Datum"));
  EXPECT_THAT(Refusal("Date,PC,XP\nDec 20,Ada,1\nJan 5,Ada,2\n"), HasSubstr("across a New Year"));
  EXPECT_THAT(Refusal("Date,PC,XP\nMarch 15-17,Ada,1\n"), HasSubstr("is not one day"));
  Awards(
      "Timestamp,Date of session,PC,XP\n1/25/2024 10:11,15 Jan 2025,Ada,1\n1/25/2024 10:12,20 "
      "Jan,Ada,2\n");
  EXPECT_EQ(Dates("Ada"), List({"15 January 2025", "20 January 2025"}));
}

TEST_F(Sheets, AStrayQuotationMarkSwallowsNoRow) {
  EXPECT_EQ(Awards("stray-quotes.tsv")["entered"], 4);
  EXPECT_EQ(Xp("Ada"), 1'500);
  EXPECT_THAT(game.Text("log"), HasSubstr("Note: \"Run\" he said"));
  EXPECT_THAT(Refusal("character,xp,note\nBo,1,\"\nBo,2,\"\n"), HasSubstr("takes in line 3"));
  EXPECT_THAT(Refusal("character\tnote\txp\nAda\t\"\t100\nBo\t\"\t200\n"),
              HasSubstr("takes in line 3"));
  Awards(
      "character,xp,note\nBo,\"1,200\",a 5\" nail, bent\nBo,1,\"two\nlines, \"\"quoted\"\", "
      "here\"\n");
  EXPECT_EQ(Xp("Bo"), 1'201);
  EXPECT_THAT(game.Text("log"),
              AllOf(HasSubstr("a 5\" nail, bent"), HasSubstr("two lines, \"quoted\", here")));
}

TEST_F(Sheets, ATableFromMarkdownIsASheetToo) {
  Awards("| Character | XP |\n|:--|--:|\n| Ada | 5 |\n");
  EXPECT_EQ(Xp("Ada"), 5);
}

TEST_F(Sheets, NumbersAreReadAsAccountantsWriteThem) {
  game.Play("award Ada --money 100");
  for (const auto& [cell, money] : {std::pair{"(12.25)", -12.25},
                                    {"12.25-", -12.25},
                                    {"−12,25", -12.25},
                                    {"($12.25)", -12.25},
                                    {"n/a", 0.0},
                                    {"–", 0.0},
                                    {"£1,200.50", 1200.5},
                                    {"1.200,50 €", 1200.5},
                                    {"5 gold pieces", 5.0},
                                    {"3 gp 5 sp", 3.5},
                                    {"33.333333", 33.33},
                                    {"0.125", 0.13},
                                    {"1,2E+03", 1200.0},
                                    {"'-5", -5.0},
                                    {"12,-", 12.0}}) {
    EXPECT_EQ(Awards(fmt::format("character;xp;money\nAda;1 XP;{}\n", cell),
                     "--dry-run")["totals"][0]["total"],
              money)
        << cell;
  }
  for (const auto& [cell, cause] : {std::pair{"#REF!", "a spreadsheet's error"},
                                    {"about 5", "is not a number"},
                                    {"5 rubies", "not one of this campaign's coins"},
                                    {"1,2,3", "is not a number"},
                                    {"5-7", "is not a number"},
                                    {"9e99", "past the limit"},
                                    {"inf", "is not a number"}}) {
    EXPECT_THAT(Refusal(fmt::format("character;money\nAda;{}\n", cell)), HasSubstr(cause)) << cell;
  }
}

TEST_F(Sheets, ABytePastUnicodeIsRefused) {
  EXPECT_THAT(Refusal("beyond-unicode.csv"), HasSubstr("Line 2 of the file is not utf-8"));
  EXPECT_EQ(game.size(), 3);
}

TEST_F(Sheets, CharactersComeWithTheirUsualHeaders) {
  EXPECT_EQ(Characters("charisma-20.csv")["entered"], 2);
  EXPECT_EQ(game.Do("status Dee")["cha"], 20);
  Characters("Name,Character,Lvl,CHA,Current XP,GP,Fame\nKim,Fen,3rd,16 (+3),900,12,4\n,,1,,0,0,\n",
             "--column tally.fame=Fame");
  const Json fen = game.Do("status Fen");
  EXPECT_EQ(List({fen["level"], fen["cha"], fen["xp"], fen["money"]}), List({3, 16, 900, 12}));
  EXPECT_EQ(game.Do("balance Fen --tally fame")["balances"][0]["balance"], 4);
}

TEST_F(Sheets, ARosterCountsItsSoldiersUnderAnyUsualHeader) {
  game.Play("stronghold add Keep --owner Ada --cleared");
  for (const auto& [sheet, options, soldiers] :
       {std::tuple{"roster-qty.csv", "", 50},
        {"Unit,HD,No.\nPike,1,20\nLevy,0,30\nTotal,,50\n", "", 50},
        {"Unit,HD,Qty\nINFANTRY,,\nPike,1,20\nLight cavalry,,\nWick,,\nOfficers,2,\n", "", 22},
        {"Name;Count\nLevy;1.300\n", "", 1300},
        {"#,Name\n1,Wick\n2,Tam\n3,Odo\n", "", 3},
        {"Type,Heads\nPike,7\n", "--column count=Heads", 7}}) {
    game.Play(fmt::format("army raise Host --general Ada --stronghold Keep --roster {} {}",
                          File(sheet), options));
    EXPECT_EQ(game.Do("status Host")["soldiers"].size(), soldiers) << sheet;
    game.Play("undo");
  }
  EXPECT_THAT(game.Text("army raise Host --general Ada --stronghold Keep --roster " +
                        File("Type,Heads\nPike,7\n")),
              HasSubstr("left unread: Heads"));
}

}  // namespace
}  // namespace muster
