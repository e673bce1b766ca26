#include "projections/report/report.h"

namespace muster {
namespace {

void SetColumn(pb::Column& column, const Label& label) {
  column.set_key(std::string(label.key));
  column.set_label(std::string(label.label));
}

}  // namespace

void HeldReport::Put(const pb::Block& block) {
  pb::Block copy = block;
  Give(copy);
}

void HeldReport::Give(pb::Block& block) {
  if (!block.has_progress()) {
    blocks_.push_back(std::move(block));
  } else if (live_ != nullptr) {
    live_->Put(block);
  }
}

void HeldReport::Release(Sink& sink) {
  for (pb::Block& block : Take()) sink.Give(block);
}

void Report::Heading(pb::Cells cells) {
  *block_.mutable_heading() = std::move(cells);
  Send();
}

void Report::Say(pb::Cells cells) {
  *block_.mutable_sentence() = std::move(cells);
  Send();
}

void Report::Gap() {
  block_.set_gap(true);
  Send();
}

void Report::Field(std::string_view key, std::string_view label, const Cell& value) {
  SetColumn(*block_.mutable_field()->mutable_column(), {.key = key, .label = label});
  *block_.mutable_field()->mutable_value() = value.value();
  Send();
}

void Report::Table(const Label& title, std::initializer_list<Label> columns,
                   const TableStyle& style) {
  Table(title, std::span(columns), style);
}

void Report::Table(const Label& title, std::span<const Label> columns, const TableStyle& style) {
  pb::Block::Table& table = *block_.mutable_table();
  SetColumn(*table.mutable_title(), title);
  for (const Label& column : columns) SetColumn(*table.add_columns(), column);
  table.set_preview(style.preview);
  table.set_principal(style.principal);
  table.set_one_per_line(style.one_per_line);
  Send();
}

void Report::Row(std::span<const Cell> cells) {
  pb::Cells& row = *block_.mutable_row();
  for (const Cell& cell : cells) *row.add_cells() = cell.value();
  Send();
}

void Report::Verbatim(std::string_view text) {
  block_.set_verbatim(std::string(text));
  Send();
}

void Report::Progress(std::string_view label, uint64_t done, uint64_t total) {
  block_.mutable_progress()->set_label(std::string(label));
  block_.mutable_progress()->set_done(done);
  block_.mutable_progress()->set_total(total);
  Send();
}

void Report::Send() {
  sink_.Give(block_);
  block_.Clear();
}

}  // namespace muster
