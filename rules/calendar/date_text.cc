#include "rules/calendar/date_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "proto/failure.h"
#include "rules/text.h"

namespace muster {
namespace {

// No length of time within the limit on years is longer, and none this long overflows.
constexpr int64_t kMaxTimeCount = 2'000'000'000;

// "1st" and "1." are 1.
std::optional<int64_t> ParseOrdinal(std::string_view word) {
  for (const std::string_view suffix : {"st", "nd", "rd", "th", "."}) {
    if (word.ends_with(suffix)) return ParseInteger(word.substr(0, word.size() - suffix.size()));
  }
  return ParseInteger(word);
}

// A name without its articles, as a date is read.
std::vector<std::string> DateWords(std::string_view text) {
  std::vector<std::string> words = Split(Fold(text), " ,()");
  std::erase_if(words, [](const std::string& word) { return word == "the" || word == "of"; });
  return words;
}

class DateReader {
 public:
  DateReader(std::string_view text, const Calendar& calendar, Day today)
      : text_(Trim(text)), calendar_(calendar), today_(today) {}

  Day Read() const {
    if (const std::optional<Day> day = Separated()) return *day;
    return Named(DateWords(text_));
  }

 private:
  // 1492-03-01, 1492/3/1, 1-Ches-1492 and 25/03/1492.
  std::optional<Day> Separated() const {
    const std::vector<std::string> parts = Split(text_, "-/.");
    if (parts.size() != 3 || !ParseInteger(parts[0]) || !ParseInteger(parts[2])) return {};
    if (!ParseInteger(parts[1])) return Named(DateWords(fmt::to_string(fmt::join(parts, " "))));
    const auto number = [&](int index) { return ParseInteger(parts[index]).value_or(0); };
    const bool year_first = parts[0].size() > 2 || (parts[2].size() <= 2 && IsIso());
    if (year_first) {
      return Numbered(text_.starts_with('-') ? -number(0) : number(0), number(1), number(2));
    }
    const auto months = std::ssize(OrdinaryMonths());
    const bool day_first = number(0) > months || number(0) == number(1);
    if (parts[2].size() > 2 && day_first) return Numbered(number(2), number(1), number(0));
    if (parts[2].size() > 2 && number(1) > months) return Numbered(number(2), number(0), number(1));
    Fail("could be read in more than one way: day first, or month first");
  }

  bool IsIso() const { return text_.find_first_of("/.") == std::string_view::npos; }

  std::vector<int> OrdinaryMonths() const {
    std::vector<int> months;
    for (int span = 0; span < calendar_.data().spans_size(); ++span) {
      if (IsMonth(calendar_.span(span))) months.push_back(span);
    }
    return months;
  }

  Day Numbered(int64_t year, int64_t month, int64_t day) const {
    const std::vector<int> months = OrdinaryMonths();
    if (month < 1 || month > std::ssize(months)) {
      Fail(fmt::format("does not exist: a year has {}", Count(std::ssize(months), "month")));
    }
    return Existing(year, months[month - 1], day);
  }

  // The numbers stand at the ends, and the name between them. An era may follow: "1492 DR".
  Day Named(std::vector<std::string> words) const {
    if (words.size() > 2 && !ParseOrdinal(words.back()) && ParseInteger(words.end()[-2]) &&
        words.back().size() <= 2 && words.back() != "bc") {
      words.pop_back();
    }
    std::vector<int64_t> numbers;
    std::vector<std::string> name;
    bool day_first = false;
    for (const std::string& word : words) {
      const std::optional<int64_t> number = ParseOrdinal(word);
      if (number) numbers.push_back(*number);
      if (!number) name.push_back(word);
      day_first |= number && name.empty();
    }
    if (name.empty() || numbers.size() > 2) Fail("is not a date");
    const int span = SpanNamed(name);
    const int this_year = calendar_.ToCivil(today_).year;
    if (numbers.size() == 2) return Existing(numbers[1], span, numbers[0]);
    const bool one_day = calendar_.span(span).festival() && calendar_.span(span).days() <= 1;
    if (one_day && !day_first) return Existing(numbers.empty() ? this_year : numbers[0], span, 1);
    const bool only_a_year =
        !numbers.empty() && !day_first && numbers[0] > calendar_.span(span).days() + 1;
    if (numbers.empty() || only_a_year) Fail("lacks the day of the month");
    return Existing(this_year, span, numbers[0]);
  }

  // By its whole name, or else by a beginning that no other has.
  int SpanNamed(const std::vector<std::string>& words) const {
    const std::string typed = fmt::to_string(fmt::join(words, " "));
    std::vector<int> begun;
    std::vector<std::string> names;
    for (int span = 0; span < calendar_.data().spans_size(); ++span) {
      if (calendar_.span(span).resumes()) continue;
      names.push_back(calendar_.span(span).name());
      const std::string name = fmt::to_string(fmt::join(DateWords(names.back()), " "));
      const std::string& epithet = calendar_.span(span).epithet();
      if (name == typed || DateWords(epithet) == words ||
          DateWords(names.back() + " " + epithet) == words) {
        return span;
      }
      if (typed.size() >= 3 && name.starts_with(typed)) begun.push_back(span);
    }
    if (begun.size() == 1) return begun.front();
    Refuse(fmt::format("\"{}\" names no one month or festival of this calendar.", Shorten(text_)),
           fmt::format("{}It has {}.", Suggestion(typed, names), Listed(names)));
  }

  Day Existing(int64_t year, int span, int64_t day) const {
    const int checked_year = InRange(year, -kMaxYear, kMaxYear, "A year");
    const CivilDate last = calendar_.InMonth(checked_year, span, INT32_MAX);
    const int days = calendar_.DaysBefore(checked_year, last.span) + last.day;
    const std::string& name = calendar_.span(span).name();
    if (days == 0) Fail(fmt::format("does not exist: {} has no {}", year, name));
    if (day < 1 || day > days) {
      Fail(fmt::format("does not exist: {} {} has {}", name, year, Count(days, "day")));
    }
    return calendar_.ToDay(calendar_.InMonth(checked_year, span, static_cast<int>(day)));
  }

  [[noreturn]] void Fail(std::string_view why) const {
    Refuse(fmt::format("\"{}\" {}.", Shorten(text_), why),
           fmt::format("Write a date like \"{}\", or as year-month-day, or as today or +3d.",
                       calendar_.Format(today_)));
  }

  std::string_view text_;
  const Calendar& calendar_;
  Day today_;
};

}  // namespace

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

Day ParseDate(std::string_view text, const Reckoning& reckoning, Day today) {
  const std::string folded = Fold(text);
  if (folded == "today") return today;
  if (folded == "tomorrow") return reckoning.calendar.AddDays(today, 1);
  if (folded == "yesterday") return reckoning.calendar.AddDays(today, -1);
  const size_t unit = folded.find_first_not_of("0123456789", 1);
  if (folded.find_first_of("+-") == 0 && unit < folded.size() && folded[unit] != '-') {
    if (const auto count = ParseInteger(folded.substr(0, unit))) {
      return reckoning.Add(today, *count, folded.substr(unit));
    }
  }
  return DateReader(text, reckoning.calendar, today).Read();
}

}  // namespace muster
