#include <zip.h>

#include "campaign/sheets/office_package.h"
#include "tests/support/importing.h"

namespace muster {
namespace {

class Workbooks : public Importing {
 protected:
  using Parts = std::map<std::string, std::string>;

  // As Excel lays one out. Style 1 is a built-in date, 2 a date of its own, and 3 a number of days.
  static Parts Book(const std::vector<std::string>& sheets, const char* properties = "") {
    Parts parts = {
        {"_rels/.rels",
         R"(<Relationships><Relationship Id="a" Type="x/officeDocument" Target="xl/workbook.xml"/></Relationships>)"},
        {"xl/strings.xml",
         R"(<sst><si><r><t>A</t></r><r><t>da</t></r><rPh><t>ei</t></rPh></si><si><t>Bo</t></si></sst>)"},
        {"xl/styles.xml",
         R"(<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[$-409]d\-mmm"/>
           <numFmt numFmtId="165" formatCode="[Red]0 &quot;days&quot;"/></numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
           <cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>)"}};
    std::string tabs;
    std::string links =
        R"(<Relationship Id="s" Type="x/sharedStrings" Target="strings.xml"/><Relationship Id="t" Type="x/styles" Target="/xl/styles.xml"/>)";
    for (size_t i = 1; i <= sheets.size(); ++i) {
      tabs += fmt::format(R"(<sheet name="Week {0}" r:id="r{0}"/>)", i);
      links +=
          fmt::format(R"(<Relationship Id="r{0}" Type="x/worksheet" Target="sheets/{0}.xml"/>)", i);
      parts[fmt::format("xl/sheets/{}.xml", i)] =
          "<x:worksheet>" + sheets[i - 1] + "</x:worksheet>";
    }
    parts["xl/workbook.xml"] =
        fmt::format("<workbook><workbookPr {}/><sheets>{}</sheets></workbook>", properties, tabs);
    parts["xl/_rels/workbook.xml.rels"] = "<Relationships>" + links + "</Relationships>";
    return parts;
  }

  // The rows under a header of date, character and XP.
  static std::string Rows(const std::string& rows) {
    std::string header;
    for (const char* heading : {"Date", "Character", "XP"}) {
      header += fmt::format(R"(<c t="inlineStr"><is><t>{}</t></is></c>)", heading);
    }
    return fmt::format("<sheetData><row>{}</row>{}</sheetData>", header, rows);
  }

  std::string Zipped(const Parts& parts) const {
    zip_t* zip = zip_open(game.Path("book.xlsx").c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (const auto& [name, contents] : parts) {
      const zip_int64_t index = zip_file_add(
          zip, name.c_str(), zip_source_buffer(zip, contents.data(), contents.size(), 0), 0);
      zip_set_file_compression(zip, index, ZIP_CM_DEFLATE, 1);
    }
    zip_close(zip);
    return ReadFile(game.Path("book.xlsx"));
  }

  static constexpr const char* kAda =
      R"(<row><c s="1"><v>45296.8</v></c><c t="s"><v>0</v></c><c s="3"><v>100</v></c></row>)";
};

TEST_F(Workbooks, OneFromLibreOfficeGivesTheSameBooksAsTheCleanCsv) {
  const auto books = [&] {
    const std::vector<Json> entries = JsonLines(game.Text("log --kind award", Format::kJson));
    return List({Pluck(entries, "date"), Pluck(entries, "text"), game.Do("balance")["balances"]});
  };
  Awards("clean.csv");
  const Json clean = books();
  EXPECT_EQ(clean[0].size(), 4);
  game.Play("undo");
  Awards("libreoffice.xlsx");
  EXPECT_EQ(books(), clean);
  EXPECT_THAT(Refusal("clean.csv"), HasSubstr("none is new"));
}

TEST_F(Workbooks, HaveSharedStringsDatesAndFormulas) {
  Awards(Zipped(Book(
      {Rows(std::string(kAda) +
            R"(<row r="9"><c r="A9" s="2"><v>45351</v></c><c r="B9" t="str"><f>B1</f><v>Bo</v></c>
                                   <c r="C9"><f>9/8</f><v>1.1250000000000002</v></c></row>)")})));
  EXPECT_EQ(List({Dates("Ada"), Xp("Ada"), Dates("Bo"), Xp("Bo")}),
            List({List({"5 January 2024"}), 100, List({"29 February 2024"}), 1.13}));
  Awards(Zipped(Book({Rows(kAda)}, "date1904='1'")));
  EXPECT_EQ(Dates("Ada").back(), "6 January 2028");
}

TEST_F(Workbooks, LibreOfficesOldDatesAreAsItShowsThem) {
  game.Play("character add Old --on 1400-01-01");
  Parts parts = Book(
      {Rows(R"(<row><c s="1"><v>-148948</v></c><c t="str"><v>Old</v></c><c><v>1</v></c></row>)")});
  parts["xl/workbook.xml"].insert(10, R"(<fileVersion appName="Calc"/>)");
  Awards(Zipped(parts));
  EXPECT_EQ(Dates("Old"), List({"1 March 1492"}));
}

TEST_F(Workbooks, OneOfSeveralFilledSheetsMustBeNamed) {
  const std::string book = Zipped(Book({"<sheetData/>", Rows(kAda), Rows("")}));
  EXPECT_THAT(Refusal(book),
              AllOf(HasSubstr("2 filled sheets: Week 2 and Week 3"), HasSubstr("--sheet")));
  EXPECT_THAT(Refusal(book, "--sheet Loot"), HasSubstr("It has Week 1, Week 2 and Week 3"));
  EXPECT_EQ(Awards(book, "--sheet 'week 2' --dry-run")["entered"], 1);
  EXPECT_EQ(Awards(Zipped(Book({"<sheetData/>", Rows(kAda)})))["entered"], 1);
}

TEST_F(Workbooks, AMergedNameServesEachRowButAMergedAmountIsUnclear) {
  const auto merged = [&](const char* row, const char* range) {
    return Zipped(Book({Rows(std::string(kAda) + row) +
                        fmt::format("<mergeCells><mergeCell ref='{}'/></mergeCells>", range)}));
  };
  EXPECT_THAT(Refusal(merged(R"(<row><c r="B3" t="s"><v>1</v></c></row>)", "C2:C3")),
              HasSubstr("Line 3, column XP: It is merged"));
  Awards(merged(R"(<row><c r="C3"><v>5</v></c></row>)", "B2:B3"));
  EXPECT_EQ(Xp("Ada"), 105);
}

TEST_F(Workbooks, AFormulaShowsATotalAndAFormatShowsACoin) {
  Parts parts = Book(
      {Rows(std::string(kAda) +
            R"(<row><c r="B3" t="s"><v>0</v></c><c><f>SUM($C$2:C2)</f><v>100</v></c></row>)")});
  std::string& styles = parts["xl/styles.xml"];
  styles.replace(styles.find("days"), 4, "sp");
  EXPECT_EQ(Awards(Zipped(parts), "--column money=XP")["entered"], 1);
  EXPECT_EQ(Money("Ada"), 10);
}

TEST_F(Workbooks, WhatCannotBeReadIsNamed) {
  for (const auto& [cell, cause] : {std::pair{"<c><f>1+1</f></c>", "NO-SAVED-VALUE"},
                                    {"<c t='e'><v>#DIV/0!</v></c>", "a spreadsheet's error"},
                                    {"<c t='s'><v>9</v></c>", "text is missing"},
                                    {"<c r='A2'/>", "out of order"},
                                    {"<c>", "mismatched tag"}}) {
    EXPECT_THAT(
        Refusal(Zipped(Book({Rows(fmt::format("<row><c/><c t='s'><v>0</v></c>{}</row>", cell))}))),
        HasSubstr(cause));
  }
  EXPECT_THAT(Refusal(Zipped(Book({Rows(kAda)})).substr(0, 500)),
              HasSubstr("damaged or cut short"));
  EXPECT_THAT(Refusal(Zipped({{"content.xml", "<a/>"}})), HasSubstr("OpenDocument"));
  EXPECT_THAT(Refusal("\xd0\xcf\x11\xe0\n"), HasSubstr("an old .xls file"));
  EXPECT_THAT(Refusal("gold.csv", "--sheet One"), HasSubstr("not a workbook"));
}

TEST_F(Workbooks, ASmallFileCannotUnpackWithoutLimit) {
  Parts parts = Book({Rows(kAda)});
  parts["xl/strings.xml"] = "<!DOCTYPE sst [<!ENTITY a 'a'>]><sst/>";
  EXPECT_THAT(Refusal(Zipped(parts)), HasSubstr("document type"));
  parts["xl/strings.xml"] = "<sst>" + std::string(2'000'000, 'x') + "</sst>";
  EXPECT_THAT(Refusal(Zipped(parts)), HasSubstr("far too long"));
  parts["xl/strings.xml"] = std::string(OfficePackage::kMaxUnpackedBytes, ' ');
  EXPECT_THAT(Refusal(Zipped(parts)), HasSubstr("more than the limit of 256 MiB"));
}

}  // namespace
}  // namespace muster
