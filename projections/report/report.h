#pragma once

#include <initializer_list>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "projections/report/cell.h"
#include "proto/report.pb.h"

namespace muster {

// Where a report goes, block by block.
class Sink {
 public:
  Sink() = default;
  Sink(const Sink&) = delete;
  Sink& operator=(const Sink&) = delete;
  virtual ~Sink() = default;

  virtual void Put(const pb::Block& block) = 0;
  // The same, for a block that the sink may keep without copying it.
  virtual void Give(pb::Block& block) { Put(block); }
  // The report is whole. One that fails part way never gets this.
  virtual void End() {}
};

// Keeps a report to be shown later.
class HeldReport : public Sink {
 public:
  // Progress is no use later, so it goes straight to `live`, if there is one.
  explicit HeldReport(Sink* live = nullptr) : live_(live) {}

  void Put(const pb::Block& block) override;
  void Give(pb::Block& block) override;
  void Release(Sink& sink);
  std::vector<pb::Block> Take() { return std::exchange(blocks_, {}); }
  const std::vector<pb::Block>& blocks() const { return blocks_; }

 private:
  Sink* live_;
  std::vector<pb::Block> blocks_;
};

// Programs see what has a key, and people what has a label.
struct Label {
  std::string_view key;
  std::string_view label;
};

// The label of a column that tells entries in words.
inline constexpr std::string_view kStoryLabel = "What happened";

// Hides from people what has nothing to say.
constexpr std::string_view LabelIf(bool shown, std::string_view label) {
  return shown ? label : "";
}

struct TableStyle {
  int preview = 0;
  bool principal = false;
  bool one_per_line = false;
};

// Writes a report. No two of its fields and tables may share a key.
class Report {
 public:
  explicit Report(Sink& sink) : sink_(sink) {}

  Sink& sink() { return sink_; }

  void Heading(std::string_view pattern, const auto&... cells) {
    Heading(Sentence(pattern, {Cell(cells)...}));
  }
  void Say(std::string_view pattern, const auto&... cells) {
    Say(Sentence(pattern, {Cell(cells)...}));
  }
  void Heading(pb::Cells cells);
  void Say(pb::Cells cells);
  void Gap();
  void Field(std::string_view key, std::string_view label, const Cell& value);
  // People are not shown a table without rows, or a column with nothing in it.
  void Table(const Label& title, std::initializer_list<Label> columns,
             const TableStyle& style = {});
  void Table(const Label& title, std::span<const Label> columns, const TableStyle& style = {});
  void Row(std::initializer_list<Cell> cells) { Row(std::span(cells)); }
  void Row(std::span<const Cell> cells);
  void Verbatim(std::string_view text);
  void Progress(std::string_view label, uint64_t done, uint64_t total);
  void Waiting(std::string_view why) { Progress(why, 0, 0); }

 private:
  void Send();

  Sink& sink_;
  pb::Block block_;
};

}  // namespace muster
