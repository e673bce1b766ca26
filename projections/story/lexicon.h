#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "projections/report/cell.h"
#include "rules/books/amount.h"
#include "rules/calendar/calendar.h"
#include "rules/morale.h"

namespace muster {

// All that it takes, besides an entry, to tell that entry in words. A receipt carries its own.
class Lexicon {
 public:
  Lexicon(const Calendar& calendar, std::vector<Coin> coins, std::function<std::string(Id)> name_of)
      : calendar_(calendar), coins_(std::move(coins)), name_of_(std::move(name_of)) {}

  const Calendar& calendar() const { return calendar_; }
  Cell Name(Id id) const { return id == kWorld ? Cell::Nothing() : Cell::Name(id, name_of_(id)); }
  Cell Date(Day day) const { return Cell::Date(day, calendar_.Format(day)); }
  Cell Tally(Amount amount, std::string_view tally) const {
    return Cell::Decimal(amount, FormatTally(amount, tally, coins_));
  }
  Cell Money(Amount amount) const { return Tally(amount, kMoney); }

 private:
  const Calendar& calendar_;
  std::vector<Coin> coins_;
  std::function<std::string(Id)> name_of_;
};

// "2027-01-02 19:30 UTC", in the reader's time zone.
std::string RealTime(int64_t seconds);
// The same with its weekday, for a time that is to come.
Cell TimeCell(int64_t seconds);
// The same moment, as a day of the Gregorian calendar.
Day RealDay(int64_t seconds);

int SumOf(const Parts& parts);
// "4 for a general of level 9 + 3 led in person".
std::string PartsText(const Parts& parts);
// " + 2 mounted (5 hit dice) - 2 ranged in melee".
std::string AddendsText(const Parts& parts);
Cell ChanceToHold(int score);
// "7 (holds 58%)", with its parts after it if they are wanted.
Cell MoraleCell(const Score& score, bool with_parts);

}  // namespace muster
