#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "projections/report/renderers.h"
#include "rules/text.h"

namespace muster {
namespace {

std::string JsonString(const std::string& text) {
  const std::string json =
      nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  return std::ranges::all_of(json, [](char c) { return c >= ' ' && c <= '~'; })
             ? json
             : EscapeControls(json);
}

// Numbers are written from their exact digits, and never pass through a double.
std::string JsonValue(const pb::Cell& cell) {
  if (IsNumeric(cell)) return PlainNumber(cell);
  if (cell.kind() == pb::Cell::TRUTH) return cell.number() != 0 ? "true" : "false";
  if (cell.kind() == pb::Cell::NOTHING) return "null";
  if (cell.kind() == pb::Cell::ENTRIES) return fmt::format("[{}]", fmt::join(cell.entries(), ","));
  if (cell.kind() == pb::Cell::TIME) {
    return fmt::format(R"("{:%FT%TZ}")", fmt::gmtime(cell.number()));
  }
  if (cell.kind() != pb::Cell::LIST) return JsonString(cell.text());
  std::string list;
  for (const pb::Cell& item : cell.items()) list += (list.empty() ? "" : ",") + JsonValue(item);
  return "[" + list + "]";
}

std::string TypedValue(const pb::Cell& cell);

std::string TypedList(const google::protobuf::RepeatedPtrField<pb::Cell>& cells) {
  std::string list;
  for (const pb::Cell& cell : cells) list += (list.empty() ? "" : ",") + TypedValue(cell);
  return "[" + list + "]";
}

std::string TypedValue(const pb::Cell& cell) {
  const auto tagged = [&](const char* tag, const auto& value) {
    return fmt::format(R"({{"{}":{},"text":{}}})", tag, value, JsonString(cell.text()));
  };
  switch (cell.kind()) {
    case pb::Cell::NAME: return tagged("id", cell.number());
    case pb::Cell::PLAYER: return tagged("player", cell.number());
    case pb::Cell::DATE: return tagged("day", cell.number());
    case pb::Cell::TIME: return tagged("time", cell.number());
    case pb::Cell::ITEM: return tagged("item", "true");
    case pb::Cell::DECIMAL: return tagged("hundredths", cell.number());
    case pb::Cell::CHANCE: return tagged("chance", PlainNumber(cell));
    case pb::Cell::LINK: return tagged("entry", cell.text().substr(0, cell.text().find('.')));
    case pb::Cell::COMMAND: return tagged("command", "true");
    case pb::Cell::PROSE: return tagged("parts", TypedList(cell.items()));
    case pb::Cell::LIST: return TypedList(cell.items());
    default: return JsonValue(cell);
  }
}

// One object, written as it comes. Sentences are gathered under "text".
class Json : public Sink {
 public:
  Json(std::ostream& out, bool typed) : out_(out), typed_(typed) {}

  void Put(const pb::Block& block) override {
    if (block.has_row()) return Row(block.row());
    if (block.has_progress()) return;
    CloseTable();
    switch (block.kind_case()) {
      case pb::Block::kHeading: return typed_ ? void() : AddText(Cell::Prose(block.heading()));
      case pb::Block::kSentence: return AddText(Cell::Prose(block.sentence()));
      case pb::Block::kVerbatim: return AddText(block.verbatim());
      case pb::Block::kField:
        if (Member(block.field().column().key())) out_ << Value(block.field().value());
        return;
      case pb::Block::kTable:
        table_ = block.table();
        if (typed_) table_.set_one_per_line(false);
        only_lines_ |= table_.one_per_line();
        in_array_ = Member(table_.title().key());
        rows_ = 0;
        if (in_array_) out_ << '[';
        return;
      default: return;
    }
  }

  void End() override {
    CloseTable();
    if (Member("text")) out_ << '[' << text_ << "]}\n";
  }

 private:
  // Starts a member, unless it is not for programs.
  bool Member(const std::string& key) {
    if (key.empty() || only_lines_) return false;
    out_ << std::exchange(member_separator_, ",") << JsonString(key) << ':';
    return true;
  }

  void Row(const pb::Cells& row) {
    if (!in_array_ && !table_.one_per_line()) return;
    if (++rows_; left_out() > 0) return;
    if (in_array_ && rows_ > 1) out_ << ',';
    const char* separator = "{";
    for (int column = 0; column < row.cells_size(); ++column) {
      const std::string& key = table_.columns(column).key();
      if (key.empty()) continue;
      out_ << std::exchange(separator, ",") << JsonString(key) << ':' << Value(row.cells(column));
    }
    out_ << (in_array_ ? "}" : "}\n");
  }

  // Typed values are for showing, so they are cut short as a table for people is.
  int64_t left_out() const { return typed_ && table_.preview() > 0 ? rows_ - table_.preview() : 0; }

  void CloseTable() {
    if (!std::exchange(in_array_, false)) return;
    out_ << ']';
    if (left_out() > 0 && Member(table_.title().key() + "_more")) out_ << left_out();
  }

  std::string Value(const pb::Cell& cell) const {
    return typed_ ? TypedValue(cell) : JsonValue(cell);
  }

  void AddText(const Cell& text) { text_ += (text_.empty() ? "" : ",") + Value(text.value()); }

  std::ostream& out_;
  bool typed_;
  pb::Block::Table table_;
  bool in_array_ = false;
  bool only_lines_ = false;
  const char* member_separator_ = "{";
  int64_t rows_ = 0;
  std::string text_;
};

}  // namespace

std::unique_ptr<Sink> JsonRenderer(std::ostream& out) { return std::make_unique<Json>(out, false); }

std::unique_ptr<Sink> TypedJsonRenderer(std::ostream& out) {
  return std::make_unique<Json>(out, true);
}

}  // namespace muster
