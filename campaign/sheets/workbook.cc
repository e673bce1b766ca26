#include "campaign/sheets/workbook.h"

#include <fmt/core.h>

#include <algorithm>

#include "campaign/sheets/cell_values.h"
#include "campaign/sheets/office_package.h"
#include "proto/failure.h"
#include "rules/text.h"

namespace muster {
namespace {

// Text in a string's runs, less any phonetic guide to it.
class RichText {
 public:
  void Start(std::string_view name) { in_guide_ |= name == "rPh"; }
  void End(std::string_view name, std::string_view text) {
    if (name == "t" && !in_guide_) text_ += text;
    in_guide_ &= name != "rPh";
  }
  std::string Take() { return StringCellText(std::exchange(text_, {})); }

 private:
  std::string text_;
  bool in_guide_ = false;
};

// "B7" is line 7 of column 1.
struct CellPlace {
  int64_t line = 0;
  int64_t column = -1;

  static CellPlace Named(std::string_view name) {
    const size_t letters = name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    const int64_t line =
        letters >= 1 && letters <= 3 ? ParseInteger(name.substr(letters)).value_or(0) : 0;
    if (line < 1 || line > INT32_MAX) BadWorkbook("a cell has no proper place");
    int64_t number = 0;
    for (const char letter : name.substr(0, letters)) number = (26 * number) + (letter - 'A' + 1);
    return {.line = line, .column = number - 1};
  }
  auto operator<=>(const CellPlace&) const = default;
};

// Whether it is like SUM(C2:C9) in column C.
bool AddsUpColumn(std::string_view formula, const CellPlace& place) {
  if (!formula.starts_with("SUM(") && !formula.starts_with("SUBTOTAL(")) return false;
  std::string plain(formula);
  std::erase(plain, '$');
  const std::vector<std::string> parts = Split(plain, "(,:)");
  const std::string letters = ColumnLetters(std::max<int64_t>(place.column, 0));
  const auto in_column = [&](const std::string& cell) {
    return cell.starts_with(letters) && ParseInteger(cell.substr(letters.size()));
  };
  return parts.size() >= 3 && plain.ends_with(')') && plain.find(':') != std::string::npos &&
         in_column(parts.end()[-2]) && in_column(parts.back());
}

class Workbook {
 public:
  struct Tab {
    std::string name;
    std::string part;
    bool hidden = false;
  };

  explicit Workbook(std::string_view bytes) : package_(bytes) {
    std::string book;
    for (const auto& [id, link] : package_.LinksOf("")) {
      if (link.type == "officeDocument") book = link.part;
    }
    if (package_.Has("content.xml")) BadWorkbook("it is an OpenDocument file");
    if (!book.ends_with(".xml")) BadWorkbook("it is a file of another kind");
    const std::map<std::string, OfficePackage::Link> links = package_.LinksOf(book);
    ReadTabs(book, links);
    for (const auto& [id, link] : links) {
      if (link.type == "sharedStrings") ReadStrings(link.part);
      if (link.type == "styles") ReadStyles(link.part);
    }
  }

  const std::vector<Tab>& tabs() const { return tabs_; }

  Grid Read(const Tab& tab) {
    Grid grid;
    CellPlace place;
    StoredCell cell;
    RichText own_text;
    const auto start = [&](const XmlElement& element) {
      own_text.Start(element.name());
      if (element.name() == "row") {
        MoveTo({.line = ParseInteger(element["r"]).value_or(place.line + 1)}, place);
      }
      if (element.name() == "mergeCell") Merge(element["ref"], grid);
      if (element.name() != "c") return;
      MoveTo(element["r"].empty() ? CellPlace{place.line, place.column + 1}
                                  : CellPlace::Named(element["r"]),
             place);
      cell = {.type = std::string(element["t"]), .style = ParseInteger(element["s"]).value_or(0)};
    };
    const auto end = [&](std::string_view name, std::string_view text) {
      own_text.End(name, text);
      if (name == "v") cell.value = text;
      if (name == "is") cell.value = own_text.Take();
      cell.has_formula |= name == "f";
      if (name == "f" && AddsUpColumn(text, place)) grid.MarkSum(place.line, place.column);
      if (name == "c") grid.Add(place.line, place.column, TextOf(cell));
    };
    package_.Read(tab.part, {.start = start, .end = end});
    return grid;
  }

 private:
  struct StoredCell {
    std::string type;
    int64_t style = 0;
    std::string value;
    bool has_formula = false;
  };

  static void MoveTo(const CellPlace& next, CellPlace& place) {
    if (next <= place || next.line > INT32_MAX) BadWorkbook("its cells are out of order");
    place = next;
  }

  static void Merge(std::string_view range, Grid& grid) {
    const CellPlace first = CellPlace::Named(range.substr(0, range.find(':')));
    grid.Merge(first.column, first.line, CellPlace::Named(range.substr(range.find(':') + 1)).line);
  }

  void ReadTabs(const std::string& book, const std::map<std::string, OfficePackage::Link>& links) {
    package_.Read(
        book, {.start = [&](const XmlElement& element) {
          if (element["appName"] == "Calc") dates_ = DateSystem::kLibreOffice;
          if (element["date1904"] == "1" || element["date1904"] == "true") {
            dates_ = DateSystem::k1904;
          }
          const auto link = links.find(std::string(element["id"]));
          if (element.name() != "sheet" || link == links.end() ||
              link->second.type != "worksheet") {
            return;
          }
          tabs_.push_back({.name = StringCellText(element["name"]),
                           .part = link->second.part,
                           .hidden = !element["state"].empty() && element["state"] != "visible"});
          InRange(std::ssize(tabs_), 1, 2'000, "The sheets in a workbook");
        }});
  }

  void ReadStrings(const std::string& part) {
    RichText string;
    package_.Read(part, {.start = [&](const XmlElement& element) { string.Start(element.name()); },
                         .end =
                             [&](std::string_view name, std::string_view text) {
                               string.End(name, text);
                               if (name == "si") {
                                 string_ends_.push_back((strings_ += string.Take()).size());
                               }
                             }});
  }

  // A date is a number that is shown as one.
  void ReadStyles(const std::string& part) {
    std::map<int64_t, NumberFormat> own_formats;
    std::string list;
    const auto start = [&](const XmlElement& element) {
      const int64_t id = ParseInteger(element["numFmtId"]).value_or(0);
      if (element.name() == "numFmts" || element.name() == "cellXfs") list = element.name();
      if (element.name() == "numFmt" && list == "numFmts") {
        own_formats[id] = NumberFormat::Of(id, element["formatCode"]);
      }
      if (element.name() != "xf" || list != "cellXfs") return;
      formats_.push_back(own_formats.contains(id) ? own_formats[id] : NumberFormat::Of(id, ""));
    };
    package_.Read(part, {.start = start, .end = [&](std::string_view name, std::string_view) {
                           if (name == list) list.clear();
                         }});
  }

  std::string TextOf(const StoredCell& cell) const {
    if (cell.type == "str") return StringCellText(cell.value);
    // A program that writes formulas without working them out leaves no value.
    if (cell.value.empty()) return cell.has_formula ? "#FORMULA-WITH-NO-SAVED-VALUE" : "";
    if (cell.type == "b") return cell.value == "0" ? "FALSE" : "TRUE";
    if (cell.type == "s") {
      const int64_t index = ParseInteger(cell.value).value_or(-1);
      if (index < 0 || index + 1 >= std::ssize(string_ends_)) {
        BadWorkbook("a cell's text is missing");
      }
      return strings_.substr(string_ends_[index], string_ends_[index + 1] - string_ends_[index]);
    }
    if (!cell.type.empty() && cell.type != "n") return cell.value;
    const NumberFormat format = cell.style >= 0 && cell.style < std::ssize(formats_)
                                    ? formats_[cell.style]
                                    : NumberFormat();
    return format.is_date ? DateCellText(cell.value, dates_)
                          : NumberCellText(cell.value) + format.coin;
  }

  OfficePackage package_;
  std::vector<Tab> tabs_;
  DateSystem dates_ = DateSystem::kExcel;
  std::string strings_;
  std::vector<uint32_t> string_ends_{0};
  std::vector<NumberFormat> formats_;  // By style.
};

}  // namespace

bool IsWorkbook(std::string_view bytes) {
  if (bytes.starts_with("\xd0\xcf\x11\xe0")) {
    BadWorkbook("it is an old .xls file, or has a password");
  }
  return bytes.starts_with("PK\x03\x04");
}

Grid ReadWorkbook(std::string_view bytes, const std::optional<std::string>& sheet) {
  Workbook workbook(bytes);
  std::vector<std::string> names;
  Grid fullest;
  std::string fullest_name;
  for (const Workbook::Tab& tab : workbook.tabs()) {
    if (sheet && Fold(tab.name) == Fold(*sheet)) return workbook.Read(tab);
    if (sheet) names.push_back(tab.name);
    if (sheet || tab.hidden) continue;
    if (Grid grid = workbook.Read(tab); grid.rows() > 0) {
      names.push_back(tab.name);
      if (grid.rows() <= fullest.rows()) continue;
      fullest = std::move(grid);
      fullest_name = tab.name;
    }
  }
  if (sheet) {
    Refuse(fmt::format("The workbook has no sheet called \"{}\".", Shorten(*sheet)),
           fmt::format("{}It has {}.", Suggestion(*sheet, names), Listed(names)));
  }
  if (names.size() > 1) {
    Remedy remedy(fmt::format("Name the one to read, as in --sheet {}.", Quoted(fullest_name)));
    remedy.choices = names;
    Refuse(fmt::format("The workbook has {} filled sheets: {}.", names.size(), Listed(names)),
           remedy, Code::kRule, "sheet");
  }
  return fullest;
}

}  // namespace muster
