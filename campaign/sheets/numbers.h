// Numbers as spreadsheets save them and people type them.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "rules/books/amount.h"

namespace muster {

// Whether a cell is empty, or says so: "-", "n/a", "none".
bool IsBlank(std::string_view cell);
// Whether it starts as a number does, after any sign, bracket or currency symbol.
bool LooksLikeNumber(std::string_view cell);

// The point or comma before the decimals of a number that can have no other reading.
std::optional<char> DecimalMarkIn(std::string_view cell);

// What the numbers of a column count.
struct Denomination {
  std::span<const Coin> coins;      // Those that a cell may name.
  Amount worth = Amount::Whole(1);  // Of 1, in a cell that names none.
  bool decimal_comma = false;       // The sheet has such as 12,5, so 1.200 is in thousands.
};

struct SheetNumber {
  Amount amount;
  bool rounded = false;  // It was finer than a hundredth, as a formula's third is.
};

// As ParseAmount, and also 1 200, 1'200, 12,50, 1.200,50, 1.2E+03, $5, 100 XP, and (5) or 5- for
// minus 5. Refuses 1.200, which is two numbers.
SheetNumber SheetAmount(std::string_view cell, const Denomination& denomination = {});
// Also "3rd", "Level 3" and "16 (+3)".
int SheetInteger(std::string_view cell, int low, int high, std::string_view what);

}  // namespace muster
