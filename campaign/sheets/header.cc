#include "campaign/sheets/header.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "campaign/files/text_file.h"
#include "campaign/sheets/delimited.h"
#include "campaign/sheets/workbook.h"
#include "proto/failure.h"
#include "rules/text.h"

namespace muster {
namespace {

constexpr size_t kRowsBeforeHeader = 50;
constexpr size_t kMostHeadings = 1'000;

std::vector<std::string> HeadingsOf(const Grid& grid, size_t row) {
  std::vector<std::string> headings(std::min(grid.WidthOf(row), kMostHeadings));
  for (size_t place = 0; place < headings.size(); ++place) {
    headings[place] = Squeezed(Printable(Shorten(grid.At(row, place).substr(0, 1'000), 200)));
  }
  return headings;
}

// A header of two rows: "Treasure" over "GP" and "SP", or "Money" over "(gp)".
std::vector<std::string> Stacked(std::vector<std::string> upper,
                                 const std::vector<std::string>& lower) {
  upper.resize(std::max(upper.size(), lower.size()));
  std::string group;
  for (size_t place = 0; place < lower.size(); ++place) {
    if (!upper[place].empty() || lower[place].empty()) group = upper[place];
    const bool is_rule =
        lower[place].size() > 1 && lower[place].find_first_not_of("-:") == std::string::npos;
    if (!lower[place].empty() && !is_rule) upper[place] = Trim(group + " " + lower[place]);
  }
  return upper;
}

class HeaderFinder {
 public:
  HeaderFinder(const SheetFile& file, const SheetKind& kind, std::span<const Coin> coins)
      : kind_(kind), coins_(coins), only_looking_(file.only_looking) {
    std::set<std::string> fields;
    std::set<std::string> headings;
    for (const std::string& text : file.columns) {
      const ColumnChoice& choice = choices_.emplace_back(ColumnChoice::Parse(text, kind));
      const bool single = std::ranges::count(kind.fields, choice.field, &SheetField::name) > 0;
      if (single && !fields.insert(choice.field).second) {
        Misused(fmt::format("Two columns are given for {}.", choice.field), "Give it one.",
                "column");
      }
      if (!headings.insert(choice.field + "=" + Fold(choice.heading)).second) choices_.pop_back();
    }
  }

  void Consider(const Grid& grid, char separator) {
    for (size_t row = 0; row < std::min(grid.rows(), kRowsBeforeHeader); ++row) {
      Consider(HeadingsOf(grid, row), grid.LineOf(row), {.separator = separator, .header = row});
      if (row == 0 || grid.LineOf(row - 1) + 1 != grid.LineOf(row) ||
          std::ranges::any_of(grid.CellsOf(row), LooksLikeNumber)) {
        continue;
      }
      Consider(Stacked(HeadingsOf(grid, row - 1), HeadingsOf(grid, row)), grid.LineOf(row - 1),
               {.separator = separator, .header = row},
               /*wins_ties=*/best_.separator == separator && best_.header + 1 == row);
    }
  }

  // Without its grid.
  HeadedGrid Best() {
    std::vector<std::string> headings = best_.headings;
    std::erase(headings, "");
    if (headings.empty()) Refuse("The file is empty.", "Save the sheet again, and give that file.");
    if (only_looking_) return std::move(best_);
    const Columns& columns = best_.columns;
    const std::string seen = fmt::format("Line {} has {}.", line_, Shorten(Listed(headings), 300));
    if (!columns.not_found.empty()) {
      Refuse(fmt::format("The file has no column called \"{}\". {}", Shorten(columns.not_found[0]),
                         seen),
             Suggestion(columns.not_found[0], headings) +
                 "Give --column the header as the sheet has it.");
    }
    if (!std::get<bool>(best_rank_)) {
      const SheetField* lacking = Lacking(columns);
      const std::string_view field = lacking != nullptr ? lacking->name : kind_.fields[0].name;
      Refuse(
          fmt::format("The file has no header row that names a column of {}s. {}", field, seen),
          fmt::format(
              "Add that row above the data, or say which column it is with --column {}=HEADER.{}",
              field,
              field == "character" ? " For one character's own sheet, add --character NAME." : ""),
          Code::kRule, "column");
    }
    if (!columns.repeated.empty()) {
      Refuse(fmt::format("Line {} has two columns called {}.", line_, columns.repeated[0]),
             "Rename or remove one. If their headers differ, choose one with --column.");
    }
    return std::move(best_);
  }

 private:
  using Rank = std::tuple<bool, size_t, size_t>;

  void Consider(std::vector<std::string> headings, size_t line, HeadedGrid headed,
                bool wins_ties = false) {
    Columns columns = Columns::Match(headings, kind_, choices_, coins_);
    // If nothing is understood, the widest row is the likeliest to quote in the refusal.
    const bool will_do = columns.understood() > 0 && Lacking(columns) == nullptr;
    const Rank rank(will_do, columns.understood(), columns.understood() == 0 ? headings.size() : 0);
    if (rank < best_rank_ || (rank == best_rank_ && !(wins_ties && will_do))) return;
    best_rank_ = rank;
    best_ = std::move(headed);
    best_.headings = std::move(headings);
    best_.columns = std::move(columns);
    best_.owner_field = kind_.fields[0].name;
    line_ = line;
  }

  const SheetField* Lacking(const Columns& columns) const {
    const auto field = std::ranges::find_if(kind_.fields, [&](const SheetField& one) {
      return one.required && !columns.fields.contains(one.name);
    });
    return field == kind_.fields.end() ? nullptr : &*field;
  }

  const SheetKind& kind_;
  std::span<const Coin> coins_;
  bool only_looking_;
  std::vector<ColumnChoice> choices_;
  Rank best_rank_;
  HeadedGrid best_;
  size_t line_ = 0;
};

}  // namespace

std::string_view HeadedGrid::CellAt(size_t row, size_t place) const {
  const std::string_view text = grid.At(row, place);
  const std::optional<size_t> above = text.empty() ? grid.MergedFrom(row, place) : std::nullopt;
  return above && *above > header ? grid.At(*above, place) : text;
}

std::string_view HeadedGrid::Text(size_t row, std::string_view field) const {
  const auto column = columns.fields.find(field);
  if (column == columns.fields.end()) return "";
  const std::string_view text = CellAt(row, column->second);
  // Someone may well be called Nil.
  return field != owner_field && field != "player" && field != "note" && IsBlank(text) ? "" : text;
}

HeadedGrid ReadHeaded(const SheetFile& file, const SheetKind& kind, std::span<const Coin> coins) {
  HeaderFinder finder(file, kind, coins);
  const std::string_view bytes = file.bytes;
  if (IsWorkbook(bytes)) {
    Grid grid = ReadWorkbook(bytes, file.sheet);
    finder.Consider(grid, 0);
    HeadedGrid headed = finder.Best();
    headed.grid = std::move(grid);
    return headed;
  }
  if (file.sheet) {
    Refuse("The file is not a workbook, so it has no sheets to choose from.", "Leave out --sheet.");
  }
  const std::string text = DecodeText(bytes, file.encoding);
  for (const char separator : kSeparators) {
    finder.Consider(SampleDelimited(text, separator, kRowsBeforeHeader), separator);
  }
  HeadedGrid headed = finder.Best();
  headed.grid = ReadDelimited(text, headed.separator);
  return headed;
}

}  // namespace muster
