#include "campaign/sheets/sheet.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "campaign/sheets/headings.h"
#include "rules/text.h"

namespace muster {
namespace {

std::string OneLine(std::string_view heading) { return Squeezed(Printable(heading)); }

std::string LinesText(const std::vector<uint32_t>& lines) {
  return fmt::format("{} {}", lines.size() == 1 ? "line" : "lines", Shorten(Ranges(lines)));
}

}  // namespace

Sheet::Sheet(const Arguments& arguments, std::string_view file, const SheetKind& kind,
             std::span<const Coin> coins, const IsName& is_name)
    : owner_field_(kind.fields[0].name), table_(ReadHeaded(arguments, file, kind, coins)) {
  std::set<std::string> tallies;
  for (const AmountColumn& column : table_.columns.amounts) tallies.insert(column.tally);
  tallies_.assign(tallies.begin(), tallies.end());
  ChooseRows(is_name);
  if (rows_.empty())
    Refuse("The file has a header, but no rows under it.", "Fill in at least one.");
  InRange(std::ssize(rows_), 1, kMaxRows, "The rows in a file");
  CheckIsClear();
}

std::string_view Sheet::CellAt(size_t grid_row, size_t place) const {
  const Grid& grid = table_.grid;
  const std::string_view text = grid.At(grid_row, place);
  const std::optional<size_t> above =
      text.empty() ? grid.MergedFrom(grid_row, place) : std::nullopt;
  return above && *above > table_.header ? grid.At(*above, place) : text;
}

std::string_view Sheet::Text(size_t row, std::string_view field) const {
  const auto column = table_.columns.fields.find(field);
  if (column == table_.columns.fields.end()) return "";
  const std::string_view text = CellAt(rows_[row], column->second);
  // Someone may well be called Nil.
  return field != owner_field_ && field != "player" && field != "note" && IsBlank(text) ? "" : text;
}

void Sheet::ChooseRows(const IsName& is_name) {
  std::vector<size_t> places = table_.columns.Places();
  for (const UnclearColumn& column : table_.columns.unclear) places.push_back(column.place);
  for (size_t row = table_.header + 1; row < table_.grid.rows(); ++row) {
    const auto filled = [&](size_t place) { return !table_.grid.At(row, place).empty(); };
    if (std::ranges::none_of(places, filled) || IsFurniture(row)) continue;
    if (IsLabelledTotal(row, is_name)) {
      total_lines_.push_back(table_.grid.LineOf(row));
    } else {
      rows_.push_back(row);
    }
  }
  if (!EndsInBareTotal()) return;
  total_lines_.push_back(LineOf(size() - 1));
  std::ranges::sort(total_lines_);
  rows_.pop_back();
}

// The header again, a comment, or the fence and rules of a table that was copied from Markdown.
bool Sheet::IsFurniture(size_t grid_row) const {
  bool is_header = true;
  bool is_rule = true;
  std::string_view first;
  int cells = 0;
  table_.grid.ForEachCell(grid_row, [&](size_t place, std::string_view text) {
    is_header = is_header && text == Heading(place);
    is_rule = is_rule && text.find_first_not_of("-=:+") == std::string_view::npos;
    if (cells++ == 0) first = text;
  });
  return (is_header && table_.grid.WidthOf(grid_row) == table_.grid.WidthOf(table_.header)) ||
         is_rule || (cells == 1 && (first.starts_with("```") || first.starts_with("# ")));
}

// The label stands in place of the name or the date or, in a row that has neither, anywhere.
bool Sheet::IsLabelledTotal(size_t grid_row, const IsName& is_name) const {
  const auto cell_of = [&](std::string_view field) {
    return Has(field) ? CellAt(grid_row, table_.columns.fields.at(field)) : "";
  };
  const std::string_view name = cell_of(owner_field_);
  const std::string_view date = cell_of("date");
  if (IsTotalLabel(date)) return true;
  if (!name.empty()) return IsTotalLabel(name) && !(is_name && is_name(name));
  bool labelled = false;
  table_.grid.ForEachCell(grid_row,
                          [&](size_t, std::string_view text) { labelled |= IsTotalLabel(text); });
  return labelled && (date.empty() || Has(owner_field_));
}

// A last row with nothing but the sums of those above it, which all have something more.
bool Sheet::EndsInBareTotal() const {
  const auto has_more = [&](size_t row) {
    return std::ranges::any_of(table_.columns.fields, [&](const auto& field) {
      return field.first != "count" && !Text(row, field.first).empty();
    });
  };
  if (size() < 3 || has_more(size() - 1)) return false;
  for (size_t row = 0; row + 1 < size(); ++row) {
    if (!has_more(row) && !Has(owner_field_)) return false;
  }
  std::vector<AmountColumn> columns = table_.columns.amounts;
  if (Has("count")) columns.push_back({.place = table_.columns.fields.at("count")});
  const auto adds_up = [&](const AmountColumn& column) {
    __int128_t rest = 0;
    for (const size_t row : rows_) {
      const std::string_view text = table_.grid.At(row, column.place);
      if (IsBlank(text) && row == rows_.back()) return true;
      if (!IsBlank(text))
        rest += SheetAmount(text, column.denomination).amount.hundredths *
                (row == rows_.back() ? -1 : 1);
    }
    return 2 * std::max(rest, -rest) <=
           std::min<size_t>(size(), 100);  // Each may have been rounded.
  };
  try {
    return std::ranges::all_of(columns, adds_up);
  } catch (const Failure&) {
    return false;  // Reading the rows will name the cell.
  }
}

void Sheet::CheckIsClear() const {
  std::vector<std::string> headings;
  std::vector<std::string> options;
  std::string coins;
  for (const UnclearColumn& column : table_.columns.unclear) {
    const auto has_number = [&](size_t row) {
      const std::string_view text = table_.grid.At(row, column.place);
      return column.likely_field == "date" ? !text.empty() : LooksLikeNumber(text) && text != "0";
    };
    if (std::ranges::none_of(rows_, has_number)) continue;
    headings.push_back(fmt::format("\"{}\"", OneLine(Heading(column.place))));
    options.push_back("--column " + Quoted(fmt::format("{}={}", column.likely_field,
                                                       OneLine(Heading(column.place)))));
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
    if (std::ranges::count(table_.columns.unclear, column.tally, &UnclearColumn::likely_field) == 0)
      continue;
    options.push_back("--column " +
                      Quoted(fmt::format("{}={}", field, OneLine(Heading(column.place)))));
  }
  Refuse(fmt::format("It is not clear how to read the {} {}, so nothing was entered.{}",
                     headings.size() == 1 ? "column" : "columns", Listed(headings), coins),
         fmt::format("Say what each holds, as in: {}\nColumns of one kind are added up. To leave "
                     "one out, give --column ignore=HEADER.",
                     fmt::join(options, " ")));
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
  std::vector<bool> filled(grid.WidthOf(table_.header));
  for (const size_t row : rows_) {
    if (table_.separator == 0) filled.resize(std::max(filled.size(), grid.WidthOf(row)));
    grid.ForEachCell(row, [&](size_t place, std::string_view) {
      if (place < filled.size()) filled[place] = true;
    });
  }
  const std::vector<size_t> read = table_.columns.Places();
  std::vector<std::string> unread;
  for (size_t place = 0; place < filled.size(); ++place) {
    if (std::ranges::count(read, place) > 0 || (Heading(place).empty() && !filled[place])) continue;
    unread.push_back(Heading(place).empty()
                         ? fmt::format("column {} (no header)", ColumnLetters(place))
                         : Shorten(OneLine(Heading(place))));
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
    if (Fold(Heading(place)) != meaning)
      readings.push_back(fmt::format("\"{}\" as {}", Shorten(OneLine(Heading(place))), meaning));
  }
  if (!readings.empty()) report.Say("It read {}.", Listed(readings));
  const std::vector<std::string> unread = Unread();
  report.Field("unread", "", Cell::List(std::vector<Cell>(unread.begin(), unread.end())));
  report.Say("Columns left unread: {}.", unread.empty() ? "none" : Listed(unread));
  if (!total_lines_.empty()) report.Say("Left out as totals: {}.", LinesText(total_lines_));
  if (!left_out_lines_.empty())
    report.Say("Left out, with nothing to enter: {}.", LinesText(left_out_lines_));
  if (rounded_ > 0)
    report.Say("{} rounded to the nearest hundredth.",
               Count(rounded_, "amount was", "amounts were"));
}

}  // namespace muster
