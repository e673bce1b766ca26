#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "projections/report/report.h"

namespace muster {

// What the renderers for people share: it gathers fields and rows, leaves out what is not for
// people, keeps to previews and spaces the paragraphs. A subclass draws them.
class Layout : public Sink {
 public:
  void Put(const pb::Block& block) override;
  void End() override { Flush(); }

 protected:
  // Some rows of a table, with only the columns that have something to show.
  struct Grid {
    std::string title;
    std::vector<std::string> labels;  // Empty when it continues the grid before.
    std::vector<std::vector<const pb::Cell*>> rows;
    std::vector<bool> numeric;
  };

  explicit Layout(std::ostream& out) : out_(out) {}
  std::ostream& out() { return out_; }

 private:
  virtual void DrawHeading(const pb::Cells& heading) = 0;
  virtual void DrawSentence(const pb::Cells& sentence) = 0;
  virtual void DrawFields(const std::vector<pb::Block::Field>& fields) = 0;
  virtual void DrawGrid(const Grid& grid) = 0;

  void AddRow(const pb::Cells& row);
  void Flush();
  void FlushRows(bool more_to_come);
  // Puts a blank line before what comes next, if it starts a paragraph.
  void Begin(pb::Block::KindCase kind);

  std::ostream& out_;
  pb::Block::KindCase last_drawn_ = pb::Block::KIND_NOT_SET;
  bool gap_ = false;
  std::vector<pb::Block::Field> fields_;
  pb::Block::Table table_;
  std::vector<pb::Cells> rows_;
  std::vector<int> columns_;  // Those drawn.
  int64_t row_count_ = 0;
};

}  // namespace muster
