#include <algorithm>

#include "projections/report/layout.h"
#include "projections/report/renderers.h"
#include "rules/text.h"

namespace muster {
namespace {

constexpr std::string_view kBold = "1";
constexpr std::string_view kDim = "2";

std::string_view StyleOf(const pb::Cell& cell) {
  switch (cell.kind()) {
    case pb::Cell::NAME: return kBold;
    case pb::Cell::LINK: return "36";
    case pb::Cell::COMMAND: return "32";
    case pb::Cell::BAR: return "34";
    default: return "";
  }
}

class Text : public Layout {
 public:
  Text(std::ostream& stream, const Terminal& terminal) : Layout(stream), terminal_(terminal) {}

 private:
  void DrawHeading(const pb::Cells& heading) override {
    Write(PlainText(heading), kBold);
    EndLine();
  }

  void DrawSentence(const pb::Cells& sentence) override {
    for (const pb::Cell& cell : sentence.cells()) {
      const bool ticks = cell.kind() == pb::Cell::COMMAND && !terminal_.colour;
      Wrap(ticks ? "`" + cell.text() + "`" : cell.text(), StyleOf(cell), 0);
    }
    EndLine();
  }

  void DrawFields(const std::vector<pb::Block::Field>& fields) override {
    int width = 0;
    for (const auto& field : fields) width = std::max(width, Width(field.column().label()));
    for (const auto& field : fields) {
      Write(field.column().label(), kDim);
      PadTo(width + 2);
      Wrap(field.value().text(), StyleOf(field.value()), width + 2);
      EndLine();
    }
  }

  void DrawGrid(const Grid& grid) override {
    if (!grid.labels.empty()) widths_.assign(grid.labels.size(), 0);
    for (size_t column = 0; column < widths_.size(); ++column) {
      if (!grid.labels.empty()) widths_[column] = Width(grid.labels[column]);
      for (const auto& row : grid.rows) {
        widths_[column] = std::max(widths_[column], Width(Printable(row[column]->text())));
      }
    }
    if (!grid.title.empty()) DrawHeading(Sentence("{}", {grid.title}));
    const bool headed =
        std::ranges::any_of(grid.labels, [](const auto& label) { return label != " "; });
    for (size_t column = 0; headed && column < grid.labels.size(); ++column) {
      DrawCell(grid, column, Trim(grid.labels[column]), kDim);
    }
    for (const auto& row : grid.rows) {
      for (size_t column = 0; column < row.size(); ++column) {
        const bool name = row[column]->kind() == pb::Cell::NAME;
        DrawCell(grid, column, row[column]->text(), name ? "" : StyleOf(*row[column]));
      }
    }
  }

  void DrawCell(const Grid& grid, size_t column, std::string_view text, std::string_view style) {
    if (column == 0) cell_start_ = 0;
    PadTo(cell_start_ + (grid.numeric[column] ? widths_[column] - Width(text) : 0));
    if (column + 1 < widths_.size()) {
      Write(text, style);
      cell_start_ += widths_[column] + 2;
    } else {
      Wrap(text, style, cell_start_);
      EndLine();
    }
  }

  // Breaks at spaces, where the terminal leaves a useful width to do it in.
  void Wrap(std::string_view text, std::string_view style, int indent) {
    constexpr int kNarrowest = 20;
    if (terminal_.width < indent + kNarrowest) return Write(text, style);
    while (!text.empty()) {
      const std::string_view word = text.substr(0, text.find(' '));
      const bool after_space = padding_ > 0;
      if (after_space && column_ > indent && column_ + Width(word) > terminal_.width) {
        EndLine();
        PadTo(indent);
      }
      Write(word, style);
      if (word.size() < text.size()) PadTo(column_ + 1);
      text.remove_prefix(std::min(word.size() + 1, text.size()));
    }
  }

  void Write(std::string_view text, std::string_view style) {
    if (text.empty()) return;
    const std::string shown = Printable(text);
    out() << std::string(std::exchange(padding_, 0), ' ');
    if (terminal_.colour && !style.empty()) {
      out() << "\x1b[" << style << 'm' << shown << "\x1b[0m";
    } else {
      out() << shown;
    }
    column_ += Width(shown);
  }

  // Spaces wait for something to follow them, so that no line ends in any.
  void PadTo(int column) {
    padding_ += std::max(0, column - column_);
    column_ = std::max(column, column_);
  }

  void EndLine() {
    out() << '\n';
    column_ = 0;
    padding_ = 0;
  }

  Terminal terminal_;
  int column_ = 0;
  int padding_ = 0;
  int cell_start_ = 0;
  std::vector<int> widths_;
};

}  // namespace

std::unique_ptr<Sink> TextRenderer(std::ostream& out, const Terminal& terminal) {
  return std::make_unique<Text>(out, terminal);
}

}  // namespace muster
