// A table as a spreadsheet saves it, or as a person types it.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "proto/failure.h"
#include "rules/books/amount.h"

namespace muster {

// Without a byte-order mark, and with plain line ends. Refuses bytes that are not in `encoding`.
std::string DecodeText(std::string_view bytes, const std::string& encoding);

// A column to look for, under its name or another that people give it.
struct SheetColumn {
  std::string_view name;
  std::vector<std::string_view> aliases;
  bool required = false;
};

// Any separator, letter case and order of columns gives the same rows. So do titles above the
// header, the header repeated, blank rows and columns that were not asked for.
class Sheet {
 public:
  Sheet(std::string_view text, std::span<const SheetColumn> columns);

  size_t size() const { return rows_.size(); }
  // The headings that were not asked for.
  const std::vector<std::string>& ignored() const { return ignored_; }

  // Calls `read` for each row, with a way to read its cells. It goes on past a bad cell or row,
  // and then refuses with every fault, each named by line and column.
  class Reader;
  void Read(const std::function<void(Reader&)>& read) const;

 private:
  struct Row {
    size_t line = 0;
    bool overflows = false;  // It has more cells than the header.
  };

  std::string_view CellAt(size_t row, size_t column) const;

  std::span<const SheetColumn> columns_;
  std::vector<Row> rows_;
  // Row by row, in the order that the columns were asked for: their text, and where each starts.
  std::string cells_;
  std::vector<uint32_t> starts_{0};
  std::vector<std::string> ignored_;
};

// Gathers the faults of a file, so that all are named at once.
class Faults {
 public:
  void Try(size_t line, std::string_view column, const auto& attempt) {
    try {
      attempt();
    } catch (const Failure& failure) {
      if (failure.kind() == Failure::Kind::kDamage) throw;
      Add(line, column, failure);
    }
  }
  void RefuseIfAny() const;

 private:
  void Add(size_t line, std::string_view column, const Failure& failure);

  std::multimap<size_t, std::string> by_line_;
  std::set<std::string> advised_;  // Each next step is given once.
};

class Sheet::Reader {
 public:
  Reader(const Sheet& sheet, size_t row, Faults& faults)
      : sheet_(sheet), row_(row), faults_(faults) {}

  size_t line() const { return sheet_.rows_[row_].line; }
  // Calls `read` with the cell's text, unless it is empty.
  void Cell(std::string_view column, const auto& read) {
    faults_.Try(line(), column, [&] {
      if (const std::string text(TextOf(column)); !text.empty()) read(text);
    });
  }

 private:
  // Refuses an empty cell in a column that is required.
  std::string_view TextOf(std::string_view column) const;

  const Sheet& sheet_;
  size_t row_;
  Faults& faults_;
};

// As ParseAmount, and also 1 200, 1'200, 12,50 and 1.200,50. Refuses 1.200, which is two numbers.
Amount SheetAmount(std::string_view text, std::span<const Coin> coins = {});
int SheetInteger(std::string_view text, int low, int high, std::string_view what);

}  // namespace muster
