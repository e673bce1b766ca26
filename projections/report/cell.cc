#include "projections/report/cell.h"

#include <fmt/core.h>

#include <cmath>

#include "rules/books/amount.h"
#include "rules/text.h"

namespace muster {

Cell::Cell(pb::Cell::Kind kind, std::string text, int64_t number) {
  value_.set_kind(kind);
  value_.set_text(std::move(text));
  value_.set_number(number);
}

Cell Cell::Integer(int64_t number) { return Integer(number, Grouped(number)); }

Cell Cell::Integer(int64_t number, std::string text) {
  return {pb::Cell::INTEGER, std::move(text), number};
}

Cell Cell::Decimal(Amount amount, std::string text) {
  return {pb::Cell::DECIMAL, std::move(text), amount.hundredths};
}

Cell Cell::Mean(double value) {
  return Decimal({std::llround(value * 100)}, fmt::format("{:.1f}", value));
}

Cell Cell::Chance(double chance) {
  constexpr double kRoundingError = 1e-13;
  const double percent = chance * 100;
  std::string text = fmt::format("{:.{}f}%", percent, percent < 9.95 || percent > 99 ? 1 : 0);
  if (percent < 0.1) text = chance <= 0 ? "0%" : "<0.1%";
  if (percent > 99.9) text = chance >= 1 - kRoundingError ? "100%" : ">99.9%";
  return {pb::Cell::CHANCE, text, std::llround(chance * 1e6)};
}

Cell Cell::Truth(bool truth, std::string yes, std::string no) {
  return {pb::Cell::TRUTH, truth ? std::move(yes) : std::move(no), truth ? 1 : 0};
}

Cell Cell::Link(EntryNumber entry, int roll) {
  if (roll == 0) return {pb::Cell::LINK, std::to_string(entry), entry};
  return {pb::Cell::LINK, fmt::format("{}.{}", entry, roll), 0};
}

Cell Cell::Links(const std::vector<EntryNumber>& entries) {
  std::vector<Cell> links;
  links.reserve(entries.size());
  for (const EntryNumber entry : entries) links.push_back(Link(entry));
  return List(links);
}

Cell Cell::Entries(const std::vector<EntryNumber>& entries) {
  Cell cell(pb::Cell::ENTRIES, Ranges(entries), 0);
  cell.value_.mutable_entries()->Add(entries.begin(), entries.end());
  return cell;
}

Cell Cell::Bar(double share) {
  constexpr int kLongest = 30;
  std::string text;
  for (int64_t left = std::llround(share * kLongest); left > 0; --left) text += "█";
  if (text.empty() && share > 0) text = "▏";
  return {pb::Cell::BAR, text, std::llround(share * 1000)};
}

Cell Cell::List(const std::vector<Cell>& items) {
  Cell list(pb::Cell::LIST, "", 0);
  for (const Cell& item : items) {
    list.value_.mutable_text()->append(list.value_.items().empty() ? "" : ", ").append(item.text());
    *list.value_.add_items() = item.value();
  }
  return list;
}

Cell Cell::Prose(pb::Cells parts) {
  Cell prose(pb::Cell::PROSE, PlainText(parts), 0);
  prose.value_.mutable_items()->Swap(parts.mutable_cells());
  return prose;
}

pb::Cells Sentence(std::string_view pattern, std::initializer_list<Cell> cells) {
  pb::Cells sentence;
  const auto add_text = [&](std::string_view text) {
    if (!text.empty()) sentence.add_cells()->set_text(std::string(text));
  };
  for (const Cell& cell : cells) {
    const size_t slot = pattern.find("{}");
    add_text(pattern.substr(0, slot));
    *sentence.add_cells() = cell.value();
    pattern = pattern.substr(slot + 2);
  }
  add_text(pattern);
  return sentence;
}

std::string PlainText(const pb::Cells& cells) {
  std::string text;
  for (const pb::Cell& cell : cells.cells()) text += cell.text();
  return text;
}

// A link to a whole entry is a number. "42.10" is not the number 42.1.
bool IsNumeric(const pb::Cell& cell) {
  return cell.kind() == pb::Cell::INTEGER || cell.kind() == pb::Cell::DECIMAL ||
         cell.kind() == pb::Cell::CHANCE || (cell.kind() == pb::Cell::LINK && cell.number() != 0);
}

std::string PlainNumber(const pb::Cell& cell) {
  if (cell.kind() == pb::Cell::DECIMAL) return PlainAmount({cell.number()});
  if (cell.kind() == pb::Cell::CHANCE) {
    return fmt::format("{}", static_cast<double>(cell.number()) / 1e6);
  }
  return std::to_string(cell.number());
}

}  // namespace muster
