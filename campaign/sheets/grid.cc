#include "campaign/sheets/grid.h"

#include <algorithm>

#include "proto/failure.h"
#include "rules/text.h"
#include "rules/types.h"

namespace muster {
namespace {

constexpr size_t kMaxGridBytes = size_t{512} << 20U;
constexpr int kMaxColumns = 16'384;
constexpr int kRowsBesideTheData = 100;

// Text that was copied from a web page brings no-break spaces with it.
std::string_view TrimSpaces(std::string_view text) {
  constexpr std::string_view kNoBreak = "\u00a0";
  for (text = Trim(text); text.starts_with(kNoBreak);) text = Trim(text.substr(kNoBreak.size()));
  while (text.ends_with(kNoBreak)) text = Trim(text.substr(0, text.size() - kNoBreak.size()));
  return text;
}

}  // namespace

void Grid::Add(size_t line, size_t column, std::string_view text) {
  text = TrimSpaces(text);
  if (text.empty()) return;
  if (rows_.empty() || rows_.back().line != line) {
    if (rows() == kMaxRows + kRowsBesideTheData) {
      InRange(std::ssize(rows_), 0, kMaxRows, "The rows in a file");
    }
    rows_.push_back(
        {.line = static_cast<uint32_t>(line), .first_cell = static_cast<uint32_t>(cells_.size())});
  }
  InRange(static_cast<int64_t>(column) + 1, 1, kMaxColumns, "The columns in a file");
  if (text_.size() + text.size() > kMaxGridBytes) {
    Refuse("The sheet's text is past the limit of 512 MiB.", "Split it.");
  }
  text_ += text;
  cells_.push_back(
      {.column = static_cast<uint32_t>(column), .end = static_cast<uint32_t>(text_.size())});
}

void Grid::Merge(size_t column, size_t first_line, size_t last_line) {
  if (last_line > first_line) merges_[{column, last_line}] = first_line;
}

std::string_view Grid::TextOf(size_t cell) const {
  const size_t start = cell == 0 ? 0 : cells_[cell - 1].end;
  return std::string_view(text_).substr(start, cells_[cell].end - start);
}

std::string_view Grid::At(size_t row, size_t column) const {
  const auto end = cells_.begin() + static_cast<ptrdiff_t>(EndOf(row));
  const auto cell = std::ranges::lower_bound(cells_.begin() + rows_[row].first_cell, end, column,
                                             {}, &Entry::column);
  return cell != end && cell->column == column ? TextOf(cell - cells_.begin()) : "";
}

std::vector<std::string_view> Grid::CellsOf(size_t row, size_t from) const {
  std::vector<std::string_view> cells;
  for (size_t column = from; column < WidthOf(row); ++column) cells.push_back(At(row, column));
  return cells;
}

std::optional<size_t> Grid::MergedFrom(size_t row, size_t column) const {
  const auto merge = merges_.lower_bound({column, LineOf(row)});
  if (merge == merges_.end() || merge->first.first != column || merge->second >= LineOf(row)) {
    return std::nullopt;
  }
  const auto top = std::ranges::lower_bound(rows_, merge->second, {}, &Row::line);
  return top->line == merge->second ? std::optional<size_t>(top - rows_.begin()) : std::nullopt;
}

std::string ColumnLetters(size_t column) {
  return (column < 26 ? "" : ColumnLetters((column / 26) - 1)) +
         static_cast<char>('A' + (column % 26));
}

}  // namespace muster
