#include "projections/report/layout.h"
#include "projections/report/renderers.h"
#include "rules/text.h"

namespace muster {
namespace {

// Markup is escaped. A chat program looks for mentions even so, and an invisible space stops that.
std::string EscapeMarkdown(std::string_view text) {
  constexpr std::string_view kMarkup = "\\`*_~|[]<>#&";
  std::string escaped;
  for (const char c : Printable(text)) {
    if (kMarkup.find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
    if (c == '@') escaped += "\u200b";
  }
  return escaped;
}

// A name such as "- Bob" or "1. Company" would start a list.
std::string NotAList(std::string line) {
  const size_t mark = line.find_first_not_of("0123456789");
  if (mark == std::string::npos || line.substr(mark + 1, 1) != " ") return line;
  if (std::string_view(mark == 0 ? "-+" : ".)").find(line[mark]) != std::string_view::npos) {
    line.insert(mark, "\\");
  }
  return line;
}

class Markdown : public Layout {
 public:
  explicit Markdown(std::ostream& stream) : Layout(stream) {}

 private:
  void DrawHeading(const pb::Cells& heading) override {
    out() << "### " << EscapeMarkdown(PlainText(heading)) << '\n';
  }

  // Two spaces keep each sentence on its own line.
  void DrawSentence(const pb::Cells& sentence) override {
    out() << NotAList(EscapeMarkdown(PlainText(sentence))) << "  \n";
  }

  void DrawFields(const std::vector<pb::Block::Field>& fields) override {
    for (const auto& field : fields) {
      out() << "- **" << EscapeMarkdown(field.column().label()) << ":** "
            << EscapeMarkdown(field.value().text()) << '\n';
    }
  }

  void DrawGrid(const Grid& grid) override {
    if (!grid.title.empty()) out() << "**" << EscapeMarkdown(grid.title) << "**\n\n";
    if (!grid.labels.empty()) {
      for (const std::string& label : grid.labels) out() << "| " << EscapeMarkdown(label) << ' ';
      out() << "|\n";
      for (const bool numeric : grid.numeric) out() << (numeric ? "| --: " : "| --- ");
      out() << "|\n";
    }
    for (const auto& row : grid.rows) {
      for (const pb::Cell* cell : row) out() << "| " << EscapeMarkdown(cell->text()) << ' ';
      out() << "|\n";
    }
  }
};

}  // namespace

std::unique_ptr<Sink> MarkdownRenderer(std::ostream& out) {
  return std::make_unique<Markdown>(out);
}

}  // namespace muster
