// Markdown as chat programs draw it. Discord has no tables, so a row becomes an item of a list.
#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "projections/report/layout.h"
#include "projections/report/renderers.h"
#include "rules/text.h"

namespace muster {
namespace {

// The web address that `text` starts with, less any full stop or bracket of the sentence round it.
std::string_view AddressAt(std::string_view text) {
  if (!text.starts_with("https://") && !text.starts_with("http://")) return {};
  std::string_view address = text.substr(0, text.find_first_of(" <>\"`\\"));
  const auto belongs = [&](char last) {
    if (last == ')') return std::ranges::count(address, '(') >= std::ranges::count(address, ')');
    return std::string_view(".,;:!?'").find(last) == std::string_view::npos;
  };
  while (!belongs(address.back())) address.remove_suffix(1);
  return address.ends_with("://") ? "" : address;
}

// Markup is escaped. A chat program looks for mentions even so, and an invisible space stops that.
// An address goes in angle brackets, where nothing is markup, and so keeps working.
std::string EscapeMarkdown(std::string_view raw) {
  constexpr std::string_view kMarkup = "\\`*_~|[]<>#&";
  const std::string text = Printable(raw);
  std::string escaped;
  for (std::string_view rest = text; !rest.empty();) {
    if (std::string address(AddressAt(rest)); !address.empty()) {
      rest.remove_prefix(address.size());
      boost::algorithm::replace_all(address, "@everyone", "%40everyone");
      boost::algorithm::replace_all(address, "@here", "%40here");
      escaped += fmt::format("<{}>", address);
      continue;
    }
    if (kMarkup.find(rest.front()) != std::string_view::npos) escaped += '\\';
    escaped += rest.front();
    if (rest.front() == '@') escaped += "\u200b";
    rest.remove_prefix(1);
  }
  return escaped;
}

// A name such as "- Bob" or "1. Company" would start a list.
std::string NotAList(std::string line) {
  const size_t mark = line.find_first_not_of(kDigits);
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
      const std::string& label = field.column().label();
      out() << "- **" << EscapeMarkdown(label) << (label.ends_with(':') ? "** " : ":** ")
            << EscapeMarkdown(field.value().text()) << '\n';
    }
  }

  void DrawGrid(const Grid& grid) override {
    if (!grid.title.empty()) out() << "**" << EscapeMarkdown(grid.title) << "**\n";
    if (!grid.labels.empty()) labels_ = grid.labels;
    const auto is_figure = [](const pb::Cell* cell) {
      return cell->kind() == pb::Cell::INTEGER || cell->text().empty();
    };
    if (std::ranges::all_of(grid.rows,
                            [&](const auto& row) { return std::ranges::all_of(row, is_figure); })) {
      return DrawFigures(grid);
    }
    for (const auto& row : grid.rows) DrawItem(row);
  }

  // Numbers alone, such as the days of a month, mean something only in their columns.
  void DrawFigures(const Grid& grid) {
    int width = 0;
    for (const std::string& label : labels_) width = std::max(width, Width(label));
    for (const auto& row : grid.rows) {
      for (const pb::Cell* cell : row) width = std::max(width, Width(cell->text()));
    }
    const auto draw = [&](std::string_view raw) {
      std::string text = Printable(raw);
      std::ranges::replace(text, '`', '\'');
      out() << std::string(std::max(1, width + 1 - Width(text)), ' ') << text;
    };
    out() << "```\n";
    std::ranges::for_each(labels_, draw);
    for (const auto& row : grid.rows) {
      out() << '\n';
      for (const pb::Cell* cell : row) draw(cell->text());
    }
    out() << "\n```\n";
  }

  // "- **Entry 4** · 1 Ches 1492 · By: Sam · Ada gains 5 XP." What speaks for itself has no label.
  void DrawItem(const std::vector<const pb::Cell*>& row) {
    std::vector<std::string> parts;
    for (size_t column = 0; column < row.size(); ++column) {
      const pb::Cell& cell = *row[column];
      const std::string text = EscapeMarkdown(Trim(cell.text()));
      if (text.empty()) continue;
      const std::string label = EscapeMarkdown(Trim(labels_.at(column)));
      const bool figure = IsNumeric(cell) || cell.kind() == pb::Cell::LINK;
      const bool prose = labels_.at(column) == kStoryLabel;
      const bool bare = label.empty() || prose || cell.kind() == pb::Cell::DATE;
      if (parts.empty() && column + 1 < row.size()) {
        parts.push_back(fmt::format("**{}{}**", figure && !bare ? label + " " : "", text));
      } else {
        parts.push_back(bare || parts.empty() ? text : fmt::format("{}: {}", label, text));
      }
    }
    out() << "- " << NotAList(fmt::to_string(fmt::join(parts, " · "))) << '\n';
  }

  std::vector<std::string> labels_;
};

}  // namespace

std::unique_ptr<Sink> MarkdownRenderer(std::ostream& out) {
  return std::make_unique<Markdown>(out);
}

}  // namespace muster
