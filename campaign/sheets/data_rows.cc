#include "campaign/sheets/data_rows.h"

#include <algorithm>
#include <map>

#include "campaign/sheets/headings.h"
#include "proto/failure.h"
#include "rules/text.h"

namespace muster {
namespace {

bool AnyCell(const Grid& grid, size_t row, const auto& holds) {
  bool any = false;
  grid.ForEachCell(row,
                   [&](size_t place, std::string_view text) { any = any || holds(place, text); });
  return any;
}

// The header again, a comment, or the fence and rules of a table that was copied from Markdown.
bool IsFurniture(const HeadedGrid& table, size_t row) {
  const Grid& grid = table.grid;
  const auto differs = [&](size_t place, std::string_view text) {
    return text != grid.At(table.header, place);
  };
  const auto is_text = [](size_t, std::string_view text) {
    return text.find_first_not_of("-=:+") != std::string_view::npos;
  };
  const std::string_view only = grid.WidthOf(row) == 1 ? grid.At(row, 0) : "";
  return (!AnyCell(grid, row, differs) && grid.WidthOf(row) == grid.WidthOf(table.header)) ||
         !AnyCell(grid, row, is_text) || only.starts_with("```") || only.starts_with("# ");
}

// Takes the rows in order. One is a total if it says so in place of a name or a date. If it only
// hints at that, or has nothing but amounts, it must also be the sum of rows above it.
class TotalFinder {
 public:
  TotalFinder(const HeadedGrid& table, const IsName& is_name, const std::vector<uint32_t>& rows)
      : table_(table), is_name_(is_name), rows_(rows), columns_(table.columns.amounts) {
    if (table.Has("count")) columns_.push_back({.place = table.columns.fields.at("count")});
  }

  // `rows` holds those before it that were no totals.
  bool IsTotal(size_t row) {
    const std::string_view name = table_.Text(row, table_.owner_field);
    const bool is_bare =
        name.empty() && std::ranges::none_of(table_.columns.fields, [&](const auto& field) {
          return field.first != "count" && !table_.Text(row, field.first).empty();
        });
    const bool is_total =
        SaysSo(row, name) ||
        (is_bare && (table_.Has(table_.owner_field) || !any_bare_) && AddsUp(row, 2)) ||
        IsHintedSum(row, name);
    any_bare_ |= is_bare && !is_total;
    if (is_total) last_total_ = rows_.size();
    return is_total;
  }

 private:
  struct Sums {
    std::vector<__int128_t> columns;
    int64_t rows = 0;
  };

  bool SaysSo(size_t row, std::string_view name) const {
    const auto is_sum = [&](const AmountColumn& column) {
      return table_.grid.IsSum(row, column.place);
    };
    if (IsTotalLabel(table_.Text(row, "date")) || std::ranges::any_of(columns_, is_sum)) {
      return true;
    }
    if (!name.empty()) return IsTotalLabel(name) && !(is_name_ && is_name_(name));
    return table_.Has(table_.owner_field) && HasLabel(row);
  }

  bool HasLabel(size_t row) const {
    return AnyCell(table_.grid, row,
                   [](size_t, std::string_view text) { return IsTotalLabel(text); });
  }

  bool IsHintedSum(size_t row, std::string_view name) {
    const auto hints = [&](size_t, std::string_view text) {
      return HintsAtTotal(text) && !(text == name && is_name_ && is_name_(name));
    };
    return AnyCell(table_.grid, row, hints) && AddsUp(row, HasLabel(row) ? 1 : 2);
  }

  std::optional<int64_t> NumberAt(size_t row, const AmountColumn& column) const {
    const std::string_view text = table_.grid.At(row, column.place);
    try {
      return IsBlank(text)
                 ? std::nullopt
                 : std::optional(SheetAmount(text, column.denomination).amount.hundredths);
    } catch (const Failure&) {
      return std::nullopt;  // Reading the rows will name the cell.
    }
  }

  // Most sheets have no such row, so the sums are kept only as far as one needs them.
  void CatchUp() {
    for (; summed_ <= rows_.size(); ++summed_) {
      if (summed_ == last_total_) since_total_ = {};
      if (summed_ == rows_.size()) return;
      const size_t row = rows_[summed_];
      for (Sums* sums : {&all_, &since_total_, &by_name_[table_.Text(row, table_.owner_field)]}) {
        sums->columns.resize(columns_.size());
        ++sums->rows;
        for (size_t i = 0; i < columns_.size(); ++i) {
          sums->columns[i] += NumberAt(row, columns_[i]).value_or(0);
        }
      }
    }
  }

  // Whether it is the sum of at least so many: all above it, those since the last total, or its own
  // name's.
  bool AddsUp(size_t row, int least_rows) {
    CatchUp();
    const auto equals = [&](const Sums* sums) {
      bool any = false;
      for (size_t i = 0; i < columns_.size() && sums->rows >= least_rows; ++i) {
        const std::optional<int64_t> number = NumberAt(row, columns_[i]);
        const __int128_t gap = number ? sums->columns[i] - *number : 0;
        // Each row may have been rounded.
        if (2 * std::max(gap, -gap) > std::min<int64_t>(sums->rows, 100)) return false;
        any |= number.value_or(0) != 0;
      }
      return any;
    };
    return std::ranges::any_of(
        std::array{&all_, &since_total_, &by_name_[table_.Text(row, table_.owner_field)]}, equals);
  }

  const HeadedGrid& table_;
  const IsName& is_name_;
  const std::vector<uint32_t>& rows_;
  std::vector<AmountColumn> columns_;
  bool any_bare_ = false;
  size_t last_total_ = 0;  // How many rows came before it.
  size_t summed_ = 0;
  Sums all_;
  Sums since_total_;
  std::map<std::string_view, Sums> by_name_;
};

}  // namespace

DataRows DataRows::In(const HeadedGrid& table, const IsName& is_name) {
  std::vector<size_t> places = table.columns.Places();
  for (const UnclearColumn& column : table.columns.unclear) places.push_back(column.place);
  DataRows data;
  TotalFinder totals(table, is_name, data.rows);
  for (size_t row = table.header + 1; row < table.grid.rows(); ++row) {
    const auto filled = [&](size_t place) { return !table.grid.At(row, place).empty(); };
    if (std::ranges::none_of(places, filled) || IsFurniture(table, row)) continue;
    if (totals.IsTotal(row)) {
      data.total_lines.push_back(table.grid.LineOf(row));
    } else {
      data.rows.push_back(row);
    }
  }
  return data;
}

}  // namespace muster
