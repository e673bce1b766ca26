#include "campaign/sheets/sheet.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "rules/text.h"

namespace muster {
namespace {

// Three numbers, as in 19.01.2024.
bool LooksLikeDate(std::string_view text) {
  const std::vector<std::string> parts = Split(text.substr(0, text.find_first_of(" T")), "-/.");
  return parts.size() == 3 && std::ranges::all_of(parts, [](const std::string& part) {
           return ParseInteger(part).has_value();
         });
}

std::string LinesText(const std::vector<uint32_t>& lines) {
  return fmt::format("{} {}", lines.size() == 1 ? "line" : "lines", Shorten(Ranges(lines)));
}

}  // namespace

Sheet::Sheet(const SheetFile& file, const SheetKind& kind, std::span<const Coin> coins,
             const IsName& is_name)
    : table_(ReadHeaded(file, kind, coins)) {
  std::set<std::string> tallies;
  for (const AmountColumn& column : table_.columns.amounts) tallies.insert(column.tally);
  tallies_.assign(tallies.begin(), tallies.end());
  SettleDecimals();
  DataRows data = DataRows::In(table_, is_name);
  rows_ = std::move(data.rows);
  total_lines_ = std::move(data.total_lines);
  if (rows_.empty()) {
    Refuse("The file has a header, but no rows under it.", "Fill in at least one.");
  }
  InRange(std::ssize(rows_), 1, kMaxRows, "The rows in a file");
  CheckIsClear();
}

void Sheet::SettleDecimals() {
  std::vector<AmountColumn*> columns;
  columns.reserve(table_.columns.amounts.size() + table_.columns.money_fields.size());
  for (AmountColumn& column : table_.columns.amounts) columns.push_back(&column);
  for (auto& [field, column] : table_.columns.money_fields) columns.push_back(&column);
  std::set<char> marks;
  for (size_t row = table_.header + 1; row < table_.grid.rows(); ++row) {
    for (const AmountColumn* column : columns) {
      if (const std::optional<char> mark = DecimalMarkIn(table_.grid.At(row, column->place))) {
        marks.insert(*mark);
      }
    }
  }
  for (AmountColumn* column : columns) column->denomination.decimal_comma = marks == std::set{','};
}

void Sheet::CheckIsClear() const {
  std::vector<std::string> headings;
  std::vector<std::string> options;
  std::string coins;
  for (const UnclearColumn& column : table_.columns.unclear) {
    const auto has_number = [&](size_t row) {
      const std::string_view text = table_.grid.At(row, column.place);
      if (column.unheaded) return LooksLikeDate(text);
      return column.likely_field == "date" ? !text.empty() : LooksLikeNumber(text) && text != "0";
    };
    if (std::ranges::none_of(rows_, has_number)) continue;
    headings.push_back(fmt::format("\"{}\"", table_.Heading(column.place)));
    options.push_back("--column " + Quoted(fmt::format("{}={}", column.likely_field,
                                                       table_.Heading(column.place))));
    if (!column.missing_coin.empty()) {
      coins = fmt::format(
          " This campaign has no coin {}: add it with `muster rules set coins`, or a mapped column "
          "counts in the base coin.",
          column.missing_coin);
    }
  }
  if (headings.empty()) return;
  // A column that is chosen takes the place of those found by their headings, so these are named
  // too.
  for (const AmountColumn& column : table_.columns.amounts) {
    const std::string_view field = column.pays_out ? "money-out" : std::string_view(column.tally);
    if (std::ranges::count(table_.columns.unclear, column.tally, &UnclearColumn::likely_field) ==
        0) {
      continue;
    }
    options.push_back("--column " +
                      Quoted(fmt::format("{}={}", field, table_.Heading(column.place))));
  }
  Refuse(fmt::format("It is not clear how to read the {} {}, so nothing was entered.{}",
                     headings.size() == 1 ? "column" : "columns", Listed(headings), coins),
         fmt::format("Say what each holds, as in: {}\nColumns of one kind are added up. To leave "
                     "one out, give --column ignore=HEADER.",
                     fmt::join(options, " ")),
         Code::kRule, "column");
}

void Sheet::Read(const std::function<void(Row&)>& read) {
  Faults faults;
  std::vector<int> signs(table_.columns.amounts.size());
  for (size_t index = 0; index < size(); ++index) {
    Row row(*this, index, faults, signs);
    faults.Try(row.line(), "", [&] {
      row.CheckWidth();
      read(row);
    });
  }
  faults.RefuseIfAny();
}

std::vector<std::string> Sheet::Unread() const {
  const Grid& grid = table_.grid;
  std::vector<bool> filled(table_.headings.size());
  for (const size_t row : rows_) {
    if (table_.separator == 0) filled.resize(std::max(filled.size(), grid.WidthOf(row)));
    grid.ForEachCell(row, [&](size_t place, std::string_view) {
      if (place < filled.size()) filled[place] = true;
    });
  }
  const std::vector<size_t> read = table_.columns.Places();
  std::vector<std::string> unread;
  for (size_t place = 0; place < filled.size(); ++place) {
    if (std::ranges::count(read, place) > 0 || (table_.Heading(place).empty() && !filled[place])) {
      continue;
    }
    unread.push_back(table_.Heading(place).empty()
                         ? fmt::format("column {} (no header)", ColumnLetters(place))
                         : Shorten(table_.Heading(place)));
  }
  return unread;
}

void Sheet::TellReading(Report& report) const {
  std::map<size_t, std::string> meanings;
  for (const auto& [field, place] : table_.columns.fields) meanings[place] = field;
  for (const AmountColumn& column : table_.columns.amounts) {
    meanings[column.place] =
        fmt::format("{}{}{}{}", column.tally, column.pays_out ? " paid out" : "",
                    column.coin.empty() ? "" : " in ", column.coin);
  }
  std::vector<std::string> readings;
  for (const auto& [place, meaning] : meanings) {
    if (Fold(table_.Heading(place)) != meaning) {
      readings.push_back(fmt::format("\"{}\" as {}", Shorten(table_.Heading(place)), meaning));
    }
  }
  if (!readings.empty()) report.Say("It read {}.", Listed(readings));
  for (const AmountColumn& column : table_.columns.amounts) {
    if (!column.may_be_running) continue;
    report.Say("Each row's \"{}\" was taken as a new award. If it is a running total, {} this.",
               table_.Heading(column.place), Cell::Command("muster undo"));
  }
  const std::vector<std::string> unread = Unread();
  report.Field("unread", "", Cell::List(std::vector<Cell>(unread.begin(), unread.end())));
  report.Say("Columns left unread: {}.", unread.empty() ? "none" : Listed(unread));
  if (!total_lines_.empty()) report.Say("Left out as totals: {}.", LinesText(total_lines_));
  if (!left_out_lines_.empty()) {
    report.Say("Left out, with nothing to enter: {}.", LinesText(left_out_lines_));
  }
  if (rounded_ > 0) {
    report.Say("{} rounded to the nearest hundredth.",
               Count(rounded_, "amount was", "amounts were"));
  }
}

}  // namespace muster
