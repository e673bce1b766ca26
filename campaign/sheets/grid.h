#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace muster {

// The cells of a spreadsheet, as text. Empty cells and empty rows take no room.
class Grid {
 public:
  // Cells come in reading order. Lines count from 1, and columns from 0. Refuses a grid that is
  // past the limits.
  void Add(size_t line, size_t column, std::string_view text);
  // The cell on the first of those lines is merged with those below it.
  void Merge(size_t column, size_t first_line, size_t last_line);
  // A formula there adds up the cells above it.
  void MarkSum(size_t line, size_t column) { sums_.emplace(line, column); }

  bool IsSum(size_t row, size_t column) const { return sums_.contains({LineOf(row), column}); }
  size_t rows() const { return rows_.size(); }
  size_t LineOf(size_t row) const { return rows_[row].line; }
  // One more than its last filled column.
  size_t WidthOf(size_t row) const { return cells_[EndOf(row) - 1].column + 1; }
  std::string_view At(size_t row, size_t column) const;
  // From a column to the end of the row.
  std::vector<std::string_view> CellsOf(size_t row, size_t from = 0) const;
  // The row above whose cell covers this one.
  std::optional<size_t> MergedFrom(size_t row, size_t column) const;

  // Calls visit(column, text) for each filled cell.
  void ForEachCell(size_t row, const auto& visit) const {
    for (size_t cell = rows_[row].first_cell; cell < EndOf(row); ++cell) {
      visit(cells_[cell].column, TextOf(cell));
    }
  }

 private:
  struct Row {
    uint32_t line;
    uint32_t first_cell;
  };
  struct Entry {
    uint32_t column;
    uint32_t end;  // Of its text.
  };

  size_t EndOf(size_t row) const {
    return row + 1 < rows() ? rows_[row + 1].first_cell : cells_.size();
  }
  std::string_view TextOf(size_t cell) const;

  std::vector<Row> rows_;
  std::vector<Entry> cells_;
  std::string text_;
  std::set<std::pair<size_t, size_t>> sums_;
  std::map<std::pair<size_t, size_t>, size_t> merges_;  // First lines, by column and last line.
};

// "A", "B" ... "AA".
std::string ColumnLetters(size_t column);

}  // namespace muster
