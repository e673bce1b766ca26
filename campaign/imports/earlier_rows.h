// A running sheet is imported again and again, so its rows are compared with those in the books.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "campaign/sheets/date_column.h"
#include "projections/books.h"

namespace muster {

struct AwardRow {  // NOLINT(bugprone-exception-escape): moving a small_vector of numbers cannot
                   // throw.
  uint32_t line = 0;
  Id holder = kWorld;
  SheetDate date;
  RowAmounts amounts;
  std::string note;
};

// What a row of the sheet is to the books.
struct Likeness {
  enum Verdict : uint8_t {
    kNew,
    kOld,
    kRepeat,  // It equals an earlier row, but lacks the date that would show whether it is that
              // one.
    kEdited,  // It has the date and character of an earlier row that the sheet no longer has.
  };

  Verdict verdict = kNew;
  EntryNumber entry = 0;  // The earlier row, or its latest correction.
};

struct Comparison {
  std::vector<Likeness> rows;
  // Earlier rows of its characters that it no longer has: those within its dates, and those with
  // the amounts of a new row, whose date may have been put right.
  std::vector<EntryNumber> missing;
};

// Each earlier row that stands accounts for one row of the sheet at most. An amended one is known
// by its amounts both before and after. Only the sheet's `tallies` are compared.
Comparison CompareWithEarlierRows(Books& books, std::span<const AwardRow> rows,
                                  std::span<const std::string> tallies);

// Refuses to cancel an undo or a rewind whose rows have since been imported again.
void CheckNotImportedAgain(Books& books, EntryNumber takeback);

}  // namespace muster
