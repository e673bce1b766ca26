#include "projections/report/renderers.h"

#include <sstream>

#include "tests/support/testing.h"

namespace muster {
namespace {

std::string Rendered(const std::function<std::unique_ptr<Sink>(std::ostream&)>& renderer) {
  std::ostringstream out;
  const std::unique_ptr<Sink> sink = renderer(out);
  Report report(*sink);
  report.Field("purse", "Purse", Cell::Decimal({120'050}, "1,200.5 sp"));
  report.Table({"rows", ""}, {{"name", "Name"}, {"count", "Count"}, {"roll", ""}},
               {.preview = 2, .principal = true});
  report.Row({"=1+1", -1'000, Cell::Link(4, 10)});
  report.Row({"@everyone|竜", 7, Cell::Link(4)});
  report.Row({"\x1b\"a\",b", 0, Cell::Nothing()});
  sink->End();
  return out.str();
}

TEST(Renderers, TextIsAlignedByWidthAndKeepsToItsPreview) {
  EXPECT_EQ(Rendered([](std::ostream& out) { return TextRenderer(out); }),
            "Purse  1,200.5 sp\n\nName           Count\n=1+1          -1,000\n@everyone|竜       "
            "7\n\nAnd 1 more: add `--all` to see them.\n");
}

TEST(Renderers, JsonHasEveryRowAndExactNumbers) {
  EXPECT_EQ(
      Rendered(JsonRenderer),
      R"({"purse":1200.5,"rows":[{"name":"=1+1","count":-1000,"roll":"4.10"},{"name":"@everyone|竜","count":7,"roll":4},)"
      R"({"name":"\u001b\"a\",b","count":0,"roll":null}],"text":[]})"
      "\n");
}

TEST(Renderers, TextStaysTextInASpreadsheetAndInChat) {
  EXPECT_EQ(Rendered(CsvRenderer),
            "name,count,roll\n'=1+1,-1000,4.10\n'@everyone|竜,7,4\n\" \"\"a\"\",b\",0,\n");
  EXPECT_THAT(Rendered(MarkdownRenderer), HasSubstr("\n- **@\u200beveryone\\|竜** · Count: 7\n"));
}

TEST(Renderers, MarkdownReadsWellInDiscord) {
  Game game;
  game.Play(
      "note 'See https://example.org/a_b_(c)?d=1&e=2#f, *not* "
      "[this](https://example.org/@everyone).'");
  EXPECT_THAT(game.Text("log", Format::kMarkdown),
              AllOf(Not(HasSubstr("|")),
                    HasSubstr("\n- **Entry 2** · 1 Ches 1492 · By: referee · Note: See "
                              "<https://example.org/a_b_(c)?d=1&e=2#f>, "
                              R"(\*not\* \[this\](<https://example.org/%40everyone>).)")));
  EXPECT_THAT(game.Text("calendar", Format::kMarkdown), HasSubstr("```\n Fir Sec Thi"));
}

TEST(Renderers, NoTextCanTurnALineRound) {
  Game game;
  for (const std::string control : {"\xe2\x80\xae", "\xe2\x81\xa7", "\xe2\x80\xa8"}) {
    game.Play(fmt::format("note 'a{}b'", control));
    for (const Format format : {Format::kText, Format::kCsv, Format::kMarkdown, Format::kJson}) {
      EXPECT_THAT(game.Text("log", format), Not(HasSubstr(control)));
    }
    EXPECT_EQ(JsonLines(game.Text("log", Format::kJson)).back()["text"],
              fmt::format("Note: a{}b", control));
  }
}

TEST(Renderers, ATerminalGetsColourAndWrappedLinesButNoControlCharacters) {
  std::ostringstream out;
  const auto sink = TextRenderer(out, {.colour = true, .width = 20});
  Report(*sink).Say("{} takes a long\x1b way round", Cell::Name(2, "Aldric"));
  EXPECT_EQ(out.str(), "\x1b[1mAldric\x1b[0m takes a long \nway round\n");
}

TEST(DiceStats, SayWhenTheyCannotTellAndKeepTableDiceApart) {
  Game game;
  game.Play(
      fmt::format("character add Ana\nroll 600d6\nundo\nroll d20\nroll 60d6 --for Ana --dice {}",
                  fmt::join(std::vector(60, 6), ",")));
  const Json stats = game.Do("dice-stats");
  EXPECT_EQ(Pluck(stats["dice"], "rolls"), List({600, 1, 60}));
  EXPECT_EQ(Pluck(stats["dice"], "verdict"),
            List({"Nothing unusual.", "Too few rolls to tell: it takes 100.",
                  "Very uneven: fair dice do this less than once in 1,000 times."}));
  EXPECT_EQ(stats["luck"][0]["luck"], 11.34);  // 2.5 * sqrt(60 * 12 / 35)
  EXPECT_EQ(game.Do("dice-stats --at today")["dice"], stats["dice"]);
  EXPECT_EQ(game.Do("leaderboard luck")["rows"][0]["value"], 11.34);
  game.Play("undo");
  EXPECT_EQ(game.Do("leaderboard luck")["rows"], Json::array());
}

TEST(Journal, NeverNamesACoinAsLedgerNamesTimeOrAnOperator) {
  Game game;
  game.Play("character add Ada --money 5000");
  for (const char* coin : {"s", "m", "h", "or"}) {
    game.Play(fmt::format("rules set coins '{}=1 lb=20'", coin));
    EXPECT_THAT(game.Text("export journal"), HasSubstr("purses:Ada  5000 coin\n"));
  }
}

TEST(Journal, CountsDaysFrom2000AndKeepsNamesOutOfItsSyntax) {
  Game game;
  game.Play("character add 'A;  b:c' --money 5\npay 'A;  b:c' 1.25 --on +31d");
  EXPECT_THAT(game.Text("export journal"),
              AllOf(HasSubstr("\n2000-02-01 (3) "), HasSubstr("; in-world: 2 Tarsakh 1492\n"),
                    HasSubstr("    purses:A b c  -1.25 sp\n")));
}

}  // namespace
}  // namespace muster
