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
  struct Row {
    size_t line = 0;
    std::vector<std::string> cells;  // In the order that the columns were asked for.
    bool overflows = false;          // It has more cells than the header.
  };

  Sheet(std::string_view text, std::span<const SheetColumn> columns);

  const std::vector<Row>& rows() const { return rows_; }
  // The headings that were not asked for.
  const std::vector<std::string>& ignored() const { return ignored_; }

  // Calls `read` for each row, with a way to read its cells. It goes on past a bad cell or row,
  // and then refuses with every fault, each named by line and column.
  class Reader;
  void Read(const std::function<void(Reader&)>& read) const;

 private:
  std::span<const SheetColumn> columns_;
  std::vector<Row> rows_;
  std::vector<std::string> ignored_;
};

// Gathers the faults of a file, so that all are named at once.
class Faults {
 public:
  // Returns whether `attempt` went without a refusal.
  bool Try(size_t line, std::string_view column, const std::function<void()>& attempt);
  void RefuseIfAny() const;

 private:
  std::multimap<size_t, std::string> by_line_;
  std::set<std::string> advised_;  // Each next step is given once.
};

class Sheet::Reader {
 public:
  Reader(const Sheet& sheet, const Row& row, Faults& faults)
      : sheet_(sheet), row_(row), faults_(faults) {}

  size_t line() const { return row_.line; }
  // Calls `read` with the cell's text, unless it is empty.
  void Cell(std::string_view column, const std::function<void(const std::string&)>& read);

 private:
  const Sheet& sheet_;
  const Row& row_;
  Faults& faults_;
};

// As ParseAmount, and also 1 200, 1'200, 12,50 and 1.200,50. Refuses 1.200, which is two numbers.
Amount SheetAmount(std::string_view text, std::span<const Coin> coins = {});
int SheetInteger(std::string_view text, int low, int high, std::string_view what);

}  // namespace muster
