// Which column of a sheet holds what: by its heading, or as --column says.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "campaign/sheets/numbers.h"

namespace muster {

// Something that a row tells, other than its amounts.
struct SheetField {
  std::string_view name;
  // What people call it, the likeliest first, with commas between.
  std::string_view headings;
  bool required = false;
  // A column with one of these words in its heading must be mapped or ignored, if no other is this
  // field's.
  std::string_view hints;
  bool is_money = false;  // Its heading may also name a coin.
};

// What an import looks for.
struct SheetKind {
  enum Amounts : uint8_t { kNone, kChanges, kBalances };

  std::vector<SheetField> fields;  // The first says whose row it is.
  Amounts amounts = kNone;

  // All that --column may say of a column.
  std::vector<std::string> FieldNames() const;
};

// One --column FIELD=HEADER.
struct ColumnChoice {
  std::string field;
  std::string heading;

  // Refuses a field that this kind of sheet lacks.
  static ColumnChoice Parse(const std::string& text, const SheetKind& kind);
};

struct AmountColumn {
  size_t place = 0;
  std::string tally;
  Denomination denomination;
  std::string coin;  // Empty for the base coin, or for any other tally.
  bool pays_out = false;
  bool may_be_running = false;  // It is headed as a total, on a sheet of changes.
};

// A column that may hold what is wanted, and is not read until --column says what it is.
struct UnclearColumn {
  size_t place = 0;
  std::string likely_field;
  std::string missing_coin;  // Its heading names this, and the campaign has none.
  bool unheaded = false;     // Only its cells could show that it holds dates.
};

struct Columns {
  std::map<std::string_view, size_t> fields;
  std::vector<AmountColumn> amounts;
  std::map<std::string_view, AmountColumn> money_fields;
  std::vector<UnclearColumn> unclear;
  std::vector<std::string> not_found;  // Headings that --column names and the row lacks.
  std::vector<std::string> repeated;   // Headings that are wanted, and stand twice.

  // Takes a row for the header.
  static Columns Match(std::span<const std::string> headings, const SheetKind& kind,
                       std::span<const ColumnChoice> choices, std::span<const Coin> coins);

  size_t understood() const;
  // Of those that are read.
  std::vector<size_t> Places() const;
  // How a column is read, as --column would say it.
  std::string FieldAt(size_t place) const;
};

}  // namespace muster
