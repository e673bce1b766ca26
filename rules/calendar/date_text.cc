#include "rules/calendar/date_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "proto/failure.h"
#include "rules/calendar/date_parts.h"
#include "rules/text.h"

namespace muster {
namespace {

// No length of time within the limit on years is longer, and none this long overflows.
constexpr int64_t kMaxTimeCount = 2'000'000'000;

// Without a name of its own, a year is in the era that goes unsaid, or else in today's.
const pb::Calendar::Era* EraMeant(const TypedDate& text, const DateParts& parts) {
  const auto& eras = text.calendar.data().eras();
  if (parts.era != nullptr) return parts.era;
  return !eras.empty() && eras.rbegin()->goes_unsaid() ? &*eras.rbegin()
                                                       : text.calendar.EraOf(text.today);
}

Day ExistingDay(const TypedDate& text, const DateParts& parts) {
  const Calendar& calendar = text.calendar;
  const int year = parts.year ? calendar.YearWritten(*parts.year, EraMeant(text, parts))
                              : calendar.ToCivil(text.today).year;
  const int64_t written = parts.year.value_or(calendar.YearOf(text.today));
  const pb::Calendar::Span& span = calendar.span(parts.span);
  const bool stands_alone = span.has_numbered_in() || (!parts.day && span.festival() &&
                                                       calendar.DaysIn(year, parts.span) <= 1);
  const CivilDate date =
      stands_alone
          ? CivilDate{.year = year, .span = parts.span, .day = calendar.DaysIn(year, parts.span)}
          : calendar.InMonth(year, parts.span, parts.day.value_or(0));
  if (date.day == 0) text.Fail(fmt::format("does not exist: {} has no {}", written, span.name()));
  if (!parts.day && !stands_alone && !text.hints.month_will_do) {
    text.Fail("lacks the day of the month");
  }
  if (parts.day && *parts.day != calendar.DayNumber(date) && (!stands_alone || *parts.day != 1)) {
    const int first =
        calendar.DayNumber(stands_alone ? date : calendar.InMonth(year, parts.span, 0));
    const int last =
        calendar.DayNumber(stands_alone ? date : calendar.InMonth(year, parts.span, INT32_MAX));
    text.Fail(fmt::format(
        "does not exist: {} {} {}", span.name(), written,
        first == 1 ? "has " + Count(last, "day") : fmt::format("runs from {} to {}", first, last)));
  }
  const Day day = calendar.ToDay(date);
  const pb::Calendar::Era* era = EraMeant(text, parts);
  if (parts.year && parts.day && era != calendar.EraOf(day)) {
    text.Fail(fmt::format("is outside the era {}: counted from there, it would be {}", era->name(),
                          calendar.Format(day)));
  }
  return day;
}

// Takes a weekday, or the start of one, off the front. What could as well be a month or the day's
// number is a weekday only before a comma.
std::optional<std::string> TakeWeekday(TypedDate& text) {
  const pb::Calendar& data = text.calendar.data();
  const std::string word = text.rest.substr(0, text.rest.find_first_of(" ,."));
  const auto starts_so = [&](const std::string& name) {
    return word.size() >= 3 && Fold(name).starts_with(word);
  };
  const bool doubtful =
      ParseOrdinal(word) || std::ranges::any_of(data.spans(), starts_so, &pb::Calendar::Span::name);
  std::string weekday;
  const auto consider = [&](const Weekdays& week) {
    for (const std::string& name : week) {
      for (const std::string& start : {Fold(name), starts_so(name) && !doubtful ? word : ""}) {
        const bool parted = text.rest.starts_with(start + ",") ||
                            (!doubtful && (text.rest.starts_with(start + " ") ||
                                           text.rest.starts_with(start + ".")));
        if (parted && start.size() > weekday.size()) weekday = start;
      }
    }
  };
  consider(data.weekdays());
  for (const pb::Calendar::Span& span : data.spans()) consider(span.weekdays());
  const size_t rest = text.rest.find_first_not_of(" ,.", weekday.size());
  if (weekday.empty() || rest == std::string::npos) return std::nullopt;
  text.rest.erase(0, rest);
  return weekday;
}

Day ReadDate(TypedDate text) {
  std::optional<DateParts> parts = NumberedDate(text);
  if (!parts) parts = PrintedDate(text);
  const std::optional<std::string> weekday = parts ? std::nullopt : TakeWeekday(text);
  if (weekday) parts = NumberedDate(text);
  if (weekday && !parts) parts = PrintedDate(text);
  const Day day = ExistingDay(text, parts ? *parts : NamedDate(text));
  if (!weekday) return day;
  const std::string right = text.calendar.WeekdayName(day);
  if (right.empty() || Fold(right).starts_with(*weekday)) return day;
  Refuse(fmt::format("\"{}\" has the wrong weekday: {} is a {}.", Shorten(text.typed),
                     text.calendar.Format(day), right),
         "Check the date, or leave the weekday out.");
}

}  // namespace

int64_t TypedDate::NearestYear(std::string_view digits) const {
  const int64_t written = ParseInteger(digits).value_or(0);
  const int64_t now = calendar.YearOf(today);
  if (digits.size() != 2 || written < 0 || now < 100) return written;
  const int64_t ahead = (written - (now % 100) + 100) % 100;
  return now + (ahead < 50 ? ahead : ahead - 100);
}

void TypedDate::Fail(std::string_view why) const {
  Refuse(fmt::format("\"{}\" {}.", Shorten(typed), why),
         fmt::format("Write a date like \"{}\", or as year-month-day, or as today or +3d.",
                     calendar.Format(today)));
}

Day Reckoning::AddMonths(Day day, int64_t months) const {
  return month_days == 0 ? calendar.AddMonths(day, months)
                         : calendar.AddDays(day, months * month_days);
}

Day Reckoning::Add(Day day, int64_t count, std::string_view unit) const {
  InRange(count, -kMaxTimeCount, kMaxTimeCount, "A length of time");
  const std::string word = Fold(unit);
  const auto is = [&](std::string_view name) { return !word.empty() && name.starts_with(word); };
  if (is("days")) return calendar.AddDays(day, count);
  if (is("weeks")) return calendar.AddDays(day, count * calendar.week_length());
  if (word.starts_with("tenday")) return calendar.AddDays(day, count * 10);
  if (is("months")) return AddMonths(day, count);
  if (is("years")) return calendar.AddYears(day, count);
  Misused(fmt::format("\"{}\" is not a length of time.", Shorten(unit)),
          "Use days, weeks, months or years.");
}

Day ParseDate(std::string_view text, const Reckoning& reckoning, Day today,
              const DateHints& hints) {
  const std::string folded = Fold(text);
  if (folded == "today") return today;
  if (folded == "tomorrow") return reckoning.calendar.AddDays(today, 1);
  if (folded == "yesterday") return reckoning.calendar.AddDays(today, -1);
  const size_t unit = folded.find_first_not_of(kDigits, 1);
  if (folded.find_first_of("+-") == 0 && unit < folded.size() &&
      folded.find_first_of(kDigits, unit) == std::string::npos) {
    if (const auto count = ParseInteger(folded.substr(0, unit))) {
      return reckoning.Add(today, *count, folded.substr(unit));
    }
  }
  return ReadDate({.typed = Trim(text),
                   .rest = folded,
                   .calendar = reckoning.calendar,
                   .today = today,
                   .hints = hints});
}

}  // namespace muster
