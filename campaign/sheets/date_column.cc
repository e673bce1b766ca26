#include "campaign/sheets/date_column.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "rules/calendar/presets.h"
#include "rules/text.h"

namespace muster {
namespace {

// Without any time of day, and with dashes in 20240105.
std::string DateIn(std::string_view cell) {
  std::string text = Squeezed(cell.starts_with('\'') ? cell.substr(1) : cell);
  const size_t colon = text.find(':');
  if (colon != std::string::npos && colon > 0 && IsDigit(text[colon - 1])) {
    text.resize(std::min(text.find_last_of(" T", colon), text.size()));
    if (text.ends_with(" at")) text.resize(text.size() - 3);
    if (text.ends_with(',')) text.pop_back();
  }
  if (text.size() == 8 && text.find_first_not_of(kDigits) == std::string::npos) {
    text.insert(6, "-").insert(4, "-");
  }
  return text;
}

DateOrder OrderOfRows(const Sheet& sheet, const Calendar& calendar, Day today) {
  std::map<DateOrder, size_t> first_rows;
  for (size_t row = 0; row < sheet.size(); ++row) {
    const std::string_view cell = sheet.Text(row, "date");
    if (cell.empty() || (row > 0 && cell == sheet.Text(row - 1, "date"))) continue;
    if (const std::optional<DateOrder> order = OrderShown(DateIn(cell), calendar, today)) {
      first_rows.try_emplace(*order, row);
    }
  }
  const auto quote = [&](size_t row) {
    return fmt::format("\"{}\" on line {}", Shorten(sheet.Text(row, "date")), sheet.LineOf(row));
  };
  const auto unknown = first_rows.extract(DateOrder::kUnknown);
  if (first_rows.size() > 1) {
    Refuse(fmt::format("The dates are not all in one order: {} and {} differ.",
                       quote(first_rows.begin()->second), quote(first_rows.rbegin()->second)),
           "Mend the one that is wrong, or give the order with --dates dmy, mdy or ymd.",
           Code::kRule, "dates");
  }
  if (first_rows.empty() && unknown) {
    Refuse(
        fmt::format("A date such as {} could be read in more than one way, and no row shows which.",
                    quote(unknown.mapped())),
        "Add --dates dmy if the day comes first, or --dates mdy if the month does.", Code::kRule,
        "dates");
  }
  return first_rows.empty() ? DateOrder::kUnknown : first_rows.begin()->first;
}

}  // namespace

DateColumn::DateColumn(Query& query, const Sheet& sheet, std::optional<DateOrder> order)
    : reckoning_(query.reckoning()),
      today_(query.today()),
      real_year_(Gregorian().ToCivil(RealDay(query.caller().now)).year),
      order_(order ? *order : OrderOfRows(sheet, reckoning_.calendar, today_)) {}

SheetDate DateColumn::Read(std::string_view cell) {
  const auto known = known_.find(cell);
  SheetDate date = known != known_.end() ? known->second : known_[cell] = Parse(cell);
  if (date.fixes == SheetDate::kDayOfYear && above_) date.day = InYearAbove(cell);
  above_ = date.day;
  return date;
}

Day DateColumn::ParseOn(Day today, std::string_view text) const {
  return ParseDate(text, reckoning_, today, {.order = order_, .short_years = true});
}

Day DateColumn::InYearAbove(std::string_view cell) const {
  const Day day = ParseOn(*above_, DateIn(cell));
  const int year_days = reckoning_.calendar.AddYears(day, 1).number - day.number;
  if (2 * std::abs(day.number - above_->number) <= year_days || std::max(day, *above_) <= today_) {
    return day;
  }
  Refuse(fmt::format("\"{}\" has no year, and may be across a New Year from {} above it.",
                     Shorten(cell), reckoning_.calendar.Format(*above_)),
         "Give the year in the first row, and in the first row of each new year.");
}

SheetDate DateColumn::Parse(std::string_view cell) const {
  const std::string text = DateIn(cell);
  if (text.size() == 5 && ParseInteger(text)) {
    Refuse(fmt::format("\"{}\" is a spreadsheet's count of days, not a date.", text),
           "Format that column as dates, and save the sheet again.");
  }
  const Calendar& calendar = reckoning_.calendar;
  const Day day = ParseOn(today_, text);
  CheckIsInWorld(day, text);
  try {
    const Day later = ParseOn(calendar.AddDays(calendar.AddYears(today_, 1), 1), text);
    if (later == day) return {.day = day};
    return {.day = day,
            .fixes = calendar.DayOfYear(later) == calendar.DayOfYear(day) ? SheetDate::kDayOfYear
                                                                          : SheetDate::kNothing};
  } catch (const Failure&) {
    return {.day = day, .fixes = SheetDate::kDayOfYear};  // A leap day.
  }
}

// Many sheets give the evening on which a game was played.
void DateColumn::CheckIsInWorld(Day day, std::string_view text) const {
  const int year = reckoning_.calendar.YearOf(day);
  const int years_off = std::abs(year - reckoning_.calendar.YearOf(today_));
  const bool is_short = text.find(std::to_string(year)) == std::string_view::npos;
  const int years_ago = is_short ? (real_year_ + 1 - (year % 100)) % 100 : real_year_ + 1 - year;
  const bool in_real_years = std::abs(real_year_ - reckoning_.calendar.YearOf(today_)) <= 50;
  if (in_real_years || years_ago < 0 || years_ago > 25 || years_off <= (is_short ? 10 : 50)) return;
  Refuse(fmt::format("\"{}\" looks like a real date, and in the campaign today is {}.",
                     Shorten(text), reckoning_.calendar.Format(today_)),
         "Give the dates in the world, or leave that column out with --column ignore=HEADER.");
}

}  // namespace muster
