#include "tests/support/testing.h"

namespace muster {
namespace {

constexpr const char* kCleanAwards =
    "date,character,xp,money,note\n1492-03-02,Zoë,1200,12.5,\"a, b\"\n1492-03-14,Bo,,1200,\n";

class Import : public ::testing::Test {
 protected:
  Import() {
    game.Play("import characters " +
              game.File("people.csv", "name,level,money,date\nZoë,3,1.5gp,1 Ches 1492\nBo,,,\n"));
  }

  std::string Awards(const std::string& contents, const char* options = "") {
    return game.Refusal(
        fmt::format("import awards {} {}", game.File("awards.csv", contents), options));
  }

  Game game;
};

TEST_F(Import, AFileAsSpreadsheetsSaveItMeansTheSameAsACleanOne) {
  ASSERT_EQ(Awards(kCleanAwards), "");
  EXPECT_EQ(Pluck(game.Do("balance")["balances"], "balance"), List({87.5, 1200, 1200}));
  for (const char* same : {"\ufeffDate;Character;XP;Money;Note\r\n1492-03-02;ZOË;1,200;12,50;a, "
                           "b\r\n1492-03-14;Bo;;1 200;\r\n",
                           "Spring awards,,\n\nNote,Extra, MONEY "
                           ",Name,XP,Date\n,x,\"1,200\",bo,0,14/03/1492\n,,,,,\n\"a, "
                           "b\",y,12.50,Zoë,1.2E+03,2 Ches 1492\n```",
                           "sep=\t\ndate\tcharacter\txp\tmoney\tnote\r1492/3/2 "
                           "00:00:00\tZoë\t1200\t12.5 sp\ta, b\r1492-03-14\tBo\t\t24gp\t\r"}) {
    EXPECT_THAT(Awards(same), HasSubstr("imported before")) << same;
  }
  const std::string latin =
      "date,character,xp,money,note\n1492-03-02,Zo\xeb,1200,12.5,\"a, b\"\n1492-03-14,Bo,,1200,\n";
  EXPECT_THAT(Awards(latin), HasSubstr("Line 2 of the file is not utf-8"));
  EXPECT_THAT(Awards(latin, "--encoding windows-1252"), HasSubstr("imported before"));
  game.Play("undo");
  EXPECT_EQ(Awards(kCleanAwards), "");
}

TEST_F(Import, EveryBadCellIsNamedAndNothingIsEntered) {
  EXPECT_THAT(
      Awards("date,character,xp,money\n,Bo,5,\n31/03/1492,Zoe,x,1.200\n,,1,\n,Bo,1,1,200\n"),
      AllOf(HasSubstr("Line 3, column date: \"31/03/1492\" does not exist"),
            HasSubstr("Line 3, column character"), HasSubstr("Line 3, column xp"),
            HasSubstr("Line 3, column money: \"1.200\" could be read two ways"),
            HasSubstr("Line 4, column character"), HasSubstr("Line 5: It has more cells")));
  EXPECT_THAT(Awards("character,money\nZoë,5\nBo,-5\n"), HasSubstr("Line 3: That takes 5 sp"));
  EXPECT_THAT(Awards("who,money\nBo,5\n"), HasSubstr("no header row"));
  EXPECT_THAT(Awards("character,money\n" +
                     fmt::format("{}", fmt::join(std::vector<std::string>(500, "Bo,x"), "\n"))),
              HasSubstr("at least 100 faults"));
  EXPECT_THAT(Awards("character,note\nBo,\"open\nZoë,x\n"),
              HasSubstr("Line 2 opens a quotation mark"));
  EXPECT_EQ(game.size(), 3);
}

TEST_F(Import, TwoEqualRowsBothCount) {
  ASSERT_EQ(Awards("character,money\nBo,-3\nBo,5\nBo,5\n"), "");
  EXPECT_EQ(game.Do("status Bo")["money"], 7);
  EXPECT_EQ(game.Text("import awards --template"), "date,character,xp,money,note\n");
}

}  // namespace
}  // namespace muster
