#include "projections/report/layout.h"

#include <algorithm>

namespace muster {
namespace {

// Columns are aligned within this many rows, so that a long table need not be held whole.
constexpr size_t kRowsAtOnce = 2'000;

}  // namespace

void Layout::Put(const pb::Block& block) {
  if (block.has_progress()) return;
  if (block.has_row()) return AddRow(block.row());
  if (block.has_field()) {
    if (block.field().column().label().empty()) return;
    if (fields_.empty()) Flush();
    return fields_.push_back(block.field());
  }
  Flush();
  switch (block.kind_case()) {
    case pb::Block::kHeading: Begin(pb::Block::kHeading); return DrawHeading(block.heading());
    case pb::Block::kSentence: Begin(pb::Block::kSentence); return DrawSentence(block.sentence());
    case pb::Block::kVerbatim:
      Begin(pb::Block::kVerbatim);
      out_ << block.verbatim();
      return;
    case pb::Block::kTable: table_ = block.table(); return;
    default: gap_ = true;
  }
}

void Layout::AddRow(const pb::Cells& row) {
  const auto labelled = [](const pb::Column& column) { return !column.label().empty(); };
  if (std::ranges::none_of(table_.columns(), labelled)) return;
  if (++row_count_ > table_.preview() && table_.preview() > 0) return;
  rows_.push_back(row);
  if (rows_.size() == kRowsAtOnce) FlushRows(/*more_to_come=*/true);
}

void Layout::Flush() {
  if (!fields_.empty()) {
    Begin(pb::Block::kField);
    DrawFields(std::exchange(fields_, {}));
  }
  FlushRows(/*more_to_come=*/false);
  if (table_.preview() > 0 && row_count_ > table_.preview()) {
    Begin(pb::Block::kSentence);
    DrawSentence(Sentence("And {} more: add {} to see them.",
                          {row_count_ - table_.preview(), Cell::Command("--all")}));
    gap_ = true;
  }
  columns_.clear();
  row_count_ = 0;
}

void Layout::FlushRows(bool more_to_come) {
  if (rows_.empty()) return;
  Grid grid;
  if (columns_.empty()) {
    Begin(pb::Block::kTable);
    grid.title = table_.title().label();
    for (int column = 0; column < table_.columns_size(); ++column) {
      const auto filled = [&](const pb::Cells& row) { return !row.cells(column).text().empty(); };
      const std::string& label = table_.columns(column).label();
      if (label.empty() || !(more_to_come || std::ranges::any_of(rows_, filled))) continue;
      columns_.push_back(column);
      grid.labels.push_back(label);
    }
  }
  for (const int column : columns_) {
    grid.numeric.push_back(std::ranges::any_of(
        rows_, [&](const pb::Cells& row) { return IsNumeric(row.cells(column)); }));
  }
  for (const pb::Cells& row : rows_) {
    grid.rows.emplace_back();
    for (const int column : columns_) grid.rows.back().push_back(&row.cells(column));
  }
  DrawGrid(grid);
  rows_.clear();
}

void Layout::Begin(pb::Block::KindCase kind) {
  const bool runs_on =
      kind == last_drawn_ && (kind == pb::Block::kSentence || kind == pb::Block::kVerbatim);
  const bool under_heading = last_drawn_ == pb::Block::kHeading && kind != pb::Block::kHeading;
  if (last_drawn_ != pb::Block::KIND_NOT_SET && !under_heading && (gap_ || !runs_on)) out_ << '\n';
  last_drawn_ = kind;
  gap_ = false;
}

}  // namespace muster
