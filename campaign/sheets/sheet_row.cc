#include <fmt/format.h>

#include <algorithm>

#include "campaign/sheets/sheet.h"
#include "rules/text.h"

namespace muster {

std::string_view Sheet::Row::HeadingOf(std::string_view field) const {
  const auto column = sheet_.table_.columns.fields.find(field);
  return column == sheet_.table_.columns.fields.end() ? "" : sheet_.table_.Heading(column->second);
}

// A number that starts the note could be the thousands of the cell before it.
bool Sheet::Row::NoteRunsOn() const {
  const HeadedGrid& table = sheet_.table_;
  const size_t width = table.headings.size();
  return table.separator != 0 && table.grid.WidthOf(grid_row()) > width && sheet_.Has("note") &&
         table.columns.fields.at("note") + 1 == width && !Text("note").empty() &&
         !LooksLikeNumber(Text("note"));
}

void Sheet::Row::CheckWidth() const {
  const HeadedGrid& table = sheet_.table_;
  if (table.separator == 0 || table.grid.WidthOf(grid_row()) <= table.headings.size() ||
      NoteRunsOn()) {
    return;
  }
  Refuse("It has more cells than the header.",
         "Put quotation marks around a cell that holds the separator: \"1,200\".");
}

std::string Sheet::Row::Note() const {
  if (!NoteRunsOn()) return std::string(Text("note"));
  const HeadedGrid& table = sheet_.table_;
  return fmt::to_string(fmt::join(table.grid.CellsOf(grid_row(), table.columns.fields.at("note")),
                                  fmt::format("{} ", table.separator)));
}

Amount Sheet::Row::AmountIn(size_t column) {
  const AmountColumn& amounts = sheet_.table_.columns.amounts[column];
  const std::string_view text = sheet_.table_.CellAt(grid_row(), amounts.place);
  if (IsBlank(text)) return {};
  if (sheet_.table_.grid.At(grid_row(), amounts.place).empty()) {
    Refuse("It is merged with the cell above, so the amount could be for each row or for them all.",
           "Unmerge those cells, and give each row its own amount.");
  }
  const auto [amount, rounded] = SheetAmount(text, amounts.denomination);
  sheet_.rounded_ += rounded ? 1 : 0;
  if (!amounts.pays_out || amount == Amount{}) return amount;
  // Some write what they spend with a minus, and some without.
  const int sign = amount < Amount{} ? -1 : 1;
  if (signs_[column] == -sign) {
    Refuse(fmt::format("\"{}\" differs in sign from the payments above it, so it could be a "
                       "payment or a refund.",
                       Shorten(text)),
           "Write all payments the same way, and put refunds with the money that comes in.");
  }
  signs_[column] = sign;
  return amount * -sign;
}

RowAmounts Sheet::Row::Amounts() {
  const std::vector<AmountColumn>& columns = sheet_.table_.columns.amounts;
  RowAmounts amounts(sheet_.tallies_.size());
  for (size_t column = 0; column < columns.size(); ++column) {
    const auto tally = std::ranges::find(sheet_.tallies_, columns[column].tally);
    faults_.Try(line(), sheet_.table_.Heading(columns[column].place),
                [&] { amounts[tally - sheet_.tallies_.begin()] += AmountIn(column); });
  }
  return amounts;
}

std::optional<Amount> Sheet::Row::Money(std::string_view field) {
  std::optional<Amount> money;
  if (IsBlank(Text(field))) return money;
  Check(field, [&] {
    const AmountColumn& column = sheet_.table_.columns.money_fields.at(field);
    if (!column.coin.empty() &&
        std::ranges::count(column.denomination.coins, column.coin, &Coin::name) == 0) {
      Refuse(fmt::format("This campaign has no coin {}.", column.coin),
             "Add it to the house rule coins, or change the heading.");
    }
    const auto [amount, rounded] = SheetAmount(Text(field), column.denomination);
    if (amount < Amount{}) Refuse("It cannot be negative.", "Give 0 or more.");
    sheet_.rounded_ += rounded ? 1 : 0;
    money = amount;
  });
  return money;
}

bool Sheet::Row::Gives(std::string_view tally) const {
  return std::ranges::any_of(sheet_.table_.columns.amounts, [&](const AmountColumn& column) {
    return column.tally == tally && !IsBlank(sheet_.table_.grid.At(grid_row(), column.place));
  });
}

bool Sheet::Row::HasAmounts() const {
  return std::ranges::any_of(sheet_.table_.columns.amounts, [&](const AmountColumn& column) {
    const std::string_view text = sheet_.table_.grid.At(grid_row(), column.place);
    return !IsBlank(text) &&
           (!LooksLikeNumber(text) || text.find_first_of("123456789") != std::string_view::npos);
  });
}

}  // namespace muster
