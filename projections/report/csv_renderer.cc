#include <csv.h>
#include <fmt/format.h>

#include <sstream>

#include "projections/report/renderers.h"
#include "rules/text.h"

namespace muster {
namespace {

// A spreadsheet runs text that starts like a formula, unless an apostrophe comes first.
std::string CsvText(std::string_view raw) {
  std::string text = Printable(raw);
  if (Fold(text).find_first_of("=+-@") == 0) text.insert(0, "'");
  if (text.find_first_of("\",;") == std::string::npos) return text;
  std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), '\0');
  csv_write(quoted.data(), quoted.size(), text.data(), text.size());
  return quoted;
}

std::string CsvValue(const pb::Cell& cell) {
  if (IsNumeric(cell)) return PlainNumber(cell);
  if (cell.kind() == pb::Cell::TRUTH) return cell.number() != 0 ? "true" : "false";
  if (cell.kind() == pb::Cell::ENTRIES) {
    return CsvText(fmt::to_string(fmt::join(cell.entries(), ", ")));
  }
  return cell.kind() == pb::Cell::NOTHING ? "" : CsvText(cell.text());
}

// The principal table alone if there is one. Otherwise each run of fields and each table, with a
// blank line between.
class Csv : public Sink {
 public:
  explicit Csv(std::ostream& out) : out_(out) {}

  void Put(const pb::Block& block) override {
    if (block.has_verbatim()) out_ << block.verbatim();
    if (block.has_field() && !block.field().column().key().empty()) {
      if (!std::exchange(in_fields_, true)) Section() << "field,value\n";
      rest_ << CsvText(block.field().column().key()) << ',' << CsvValue(block.field().value())
            << '\n';
    }
    if (block.has_table()) Start(block.table());
    if (block.has_row()) Line([&](int column) { return CsvValue(block.row().cells(column)); });
  }

  void End() override {
    if (!had_principal_) out_ << rest_.view();
  }

 private:
  std::ostream& Section() { return rest_ << (rest_.view().empty() ? "" : "\n"); }

  void Start(const pb::Block::Table& table) {
    table_ = table;
    if (table.title().key().empty()) return;
    in_fields_ = false;
    had_principal_ |= table.principal();
    Section();
    Line([&](int column) { return CsvText(table.columns(column).key()); });
  }

  void Line(const auto& text_of) {
    if (table_.title().key().empty()) return;
    std::ostream& stream = table_.principal() ? out_ : rest_;
    const char* separator = "";
    for (int column = 0; column < table_.columns_size(); ++column) {
      if (!table_.columns(column).key().empty()) {
        stream << std::exchange(separator, ",") << text_of(column);
      }
    }
    stream << '\n';
  }

  std::ostream& out_;
  std::ostringstream rest_;
  pb::Block::Table table_;
  bool in_fields_ = false;
  bool had_principal_ = false;
};

}  // namespace

std::unique_ptr<Sink> CsvRenderer(std::ostream& out) { return std::make_unique<Csv>(out); }

}  // namespace muster
