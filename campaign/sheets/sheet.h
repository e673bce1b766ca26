// A table as a spreadsheet saves it, or as a person types it.
#pragma once

#include <boost/container/small_vector.hpp>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "campaign/sheets/data_rows.h"
#include "campaign/sheets/faults.h"
#include "projections/report/report.h"

namespace muster {

// What a row gives of each of its sheet's tallies, in their order.
using RowAmounts = boost::container::small_vector<Amount, 2>;

// Any format, separator, letter case and order of columns gives the same rows. So do titles above
// the header, the header repeated, blank rows, rows of totals and columns that were not asked for.
class Sheet {
 public:
  class Row;

  // Refuses a sheet with a column of numbers that may be money or XP, and is not clearly either.
  Sheet(const SheetFile& file, const SheetKind& kind, std::span<const Coin> coins = {},
        const IsName& is_name = nullptr);

  size_t size() const { return rows_.size(); }
  bool Has(std::string_view field) const { return table_.Has(field); }
  // Those that its columns give, in alphabetical order.
  const std::vector<std::string>& tallies() const { return tallies_; }
  // Empty if the cell is blank, or the sheet has no such column.
  std::string_view Text(size_t row, std::string_view field) const {
    return table_.Text(rows_[row], field);
  }
  size_t LineOf(size_t row) const { return table_.grid.LineOf(rows_[row]); }
  // Counts a column among those that are not read.
  void Drop(std::string_view field) { table_.columns.fields.erase(field); }

  // Calls `read` for each row. It goes on past a bad cell or row, and then refuses with every
  // fault, each named by line and column.
  void Read(const std::function<void(Row&)>& read);
  // The headings of the columns that are not read.
  std::vector<std::string> Unread() const;
  // Says how the columns were read, and what was not.
  void TellReading(Report& report) const;

 private:
  void SettleDecimals();
  void CheckIsClear() const;

  HeadedGrid table_;
  std::vector<std::string> tallies_;
  std::vector<uint32_t> rows_;  // Of the grid.
  std::vector<uint32_t> total_lines_;
  std::vector<uint32_t> left_out_lines_;
  int64_t rounded_ = 0;
};

class Sheet::Row {
 public:
  Row(Sheet& sheet, size_t row, Faults& faults, std::vector<int>& signs)
      : sheet_(sheet), row_(row), faults_(faults), signs_(signs) {}

  size_t line() const { return sheet_.LineOf(row_); }
  std::string_view Text(std::string_view field) const { return sheet_.Text(row_, field); }
  // Calls `read` with the cell's text, unless it is blank. What it refuses is that cell's fault.
  void Cell(std::string_view field, const auto& read) {
    const std::string_view text = Text(field);
    if (!text.empty()) Check(field, [&] { read(text); });
  }
  void Check(std::string_view field, const auto& check) {
    faults_.Try(line(), HeadingOf(field), check);
  }
  // A note may run on into further cells, if it had separators in it and no quotation marks.
  std::string Note() const;
  // The columns of each tally, added up.
  RowAmounts Amounts();
  // Of a field that holds money. Nothing, if the cell is blank.
  std::optional<Amount> Money(std::string_view field);
  // Whether any column of that tally is filled in, even with 0.
  bool Gives(std::string_view tally) const;
  // Whether any column of amounts has something other than 0.
  bool HasAmounts() const;
  // Counts it among the rows that hold nothing to enter.
  void LeaveOut() { sheet_.left_out_lines_.push_back(line()); }

 private:
  friend class Sheet;

  std::string_view HeadingOf(std::string_view field) const;
  Amount AmountIn(size_t column);
  bool NoteRunsOn() const;
  void CheckWidth() const;
  size_t grid_row() const { return sheet_.rows_[row_]; }

  Sheet& sheet_;
  size_t row_;
  Faults& faults_;
  std::vector<int>& signs_;  // By column of amounts, the sign of its first.
};

}  // namespace muster
