#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <functional>
#include <ranges>
#include <span>
#include <vector>

#include "proto/failure.h"
#include "rules/calendar/date_parts.h"
#include "rules/text.h"

namespace muster {
namespace {

using Words = std::vector<std::string>;

// Gives "5jan2024" its spaces.
std::string SpacedOut(std::string text) {
  const size_t name = text.find_first_not_of(kDigits);
  const size_t year = text.find_last_not_of(kDigits) + 1;
  if (name == 0 || name > 2 || year == text.size() || text.find(' ') != std::string::npos) {
    return text;
  }
  return std::isalpha(static_cast<uint8_t>(text[name])) != 0 &&
                 std::isalpha(static_cast<uint8_t>(text[year - 1])) != 0
             ? text.insert(year, " ").insert(name, " ")
             : text;
}

// Without articles and punctuation. A dash parts words, unless it is the sign of a year.
Words DateWords(std::string_view text) {
  std::string folded = Fold(text);
  for (size_t at = 1; at < folded.size(); ++at) {
    const bool in_number = folded[at] == '.' && at + 1 < folded.size() && IsDigit(folded[at + 1]);
    if ((folded[at] == '-' && folded[at - 1] != ' ') || in_number) folded[at] = ' ';
  }
  std::erase(folded, '.');
  Words words = Split(folded, " ,()/");
  for (std::string& word : words) {
    if (word.size() == 3 && word[0] == '\'' && IsDigit(word[1])) word.erase(0, 1);
  }
  std::erase_if(words, [](const std::string& word) { return word == "the" || word == "of"; });
  return words;
}

bool TakeEnding(Words& words, const Words& ending) {
  if (ending.empty() || words.size() <= ending.size() ||
      !std::ranges::equal(std::span(words).last(ending.size()), ending)) {
    return false;
  }
  words.resize(words.size() - ending.size());
  return true;
}

Words Initials(const Words& words) {
  std::string initials;
  for (const std::string& word : words) initials += Shorten(word, 1, "");
  return words.size() < 2 ? Words() : Words{initials};
}

class NamedDateReader {
 public:
  explicit NamedDateReader(const TypedDate& text)
      : text_(text),
        data_(text.calendar.data()),
        words_(DateWords(SpacedOut(std::string(text.rest)))) {}

  DateParts Read() {
    const auto is_range = [&](size_t dash) {
      return IsDigit(text_.rest[dash - 1]) && text_.rest[dash] == '-' &&
             IsDigit(text_.rest[dash + 1]);
    };
    for (size_t at = 1; at + 1 < text_.rest.size(); ++at) {
      if (is_range(at) && text_.rest.find(' ') != std::string::npos) text_.Fail("is not one day");
    }
    TakeEra();
    const size_t month_at = TakeMonth();
    // The numbers stand at the ends, and the name between them.
    if (words_.size() > 2 || !std::ranges::all_of(words_, IsNumber)) text_.Fail("is not a date");
    const pb::Calendar::Span& span = data_.spans(parts_.span);
    const int64_t first = words_.empty() ? 0 : ParseOrdinal(words_[0]).value_or(0);
    const int64_t last_day = text_.calendar.DayNumber(
        text_.calendar.InMonth(text_.calendar.ToCivil(text_.today).year, parts_.span, INT32_MAX));
    const bool one_day = span.festival() && span.days() <= 1;
    if (words_.size() == 2) {
      const bool year_first = month_at == 1 && words_[0].size() > 3 && words_[1].size() <= 2;
      parts_.day = ParseOrdinal(words_[year_first ? 1 : 0]);
      SetYear(words_[year_first ? 0 : 1]);
    } else if (words_.size() == 1 && month_at == 0 &&
               (one_day || first > last_day + 1 ||
                (text_.hints.month_will_do && ParseInteger(words_[0])))) {
      SetYear(words_[0]);
    } else if (words_.size() == 1) {
      parts_.day = first;
    }
    return parts_;
  }

 private:
  static bool IsNumber(const std::string& word) { return ParseOrdinal(word).has_value(); }

  void SetYear(const std::string& word) {
    parts_.year = ParseInteger(word) ? text_.NearestYear(word) : ParseOrdinal(word);
  }

  // "1492 DR", "12 (Second Age)", "1040BF" and "RY 768".
  void TakeEra() {
    for (const bool by_initials : {false, true}) {
      for (const pb::Calendar::Era& era : data_.eras()) {
        if (!TakeEnding(words_,
                        by_initials ? Initials(DateWords(era.name())) : DateWords(era.name()))) {
          continue;
        }
        parts_.era = &era;
        return;
      }
    }
    // A prefix stands before the year only once any postfix has gone.
    for (const std::string& text : data_.year_words() | std::views::reverse) {
      if (!TakeYearWords(DateWords(text))) TakeYearWords(Initials(DateWords(text)));
    }
    if (!data_.year_words().empty()) return;
    // A calendar that names none takes any short era for its own, unless it may count backwards, as
    // BC does.
    if (words_.size() < 3 || !data_.eras().empty() || IsNumber(words_.back()) ||
        !ParseInteger(words_.end()[-2])) {
      return;
    }
    const std::string& letters = words_.back();
    const bool is_era =
        letters.size() <= 2 ? letters != "bc" : letters.size() == 3 && !letters.starts_with('b');
    if (is_era &&
        std::ranges::any_of(std::span(words_).first(words_.size() - 2), std::not_fn(IsNumber))) {
      words_.pop_back();
    }
  }

  bool TakeYearWords(const Words& year_words) {
    if (year_words.empty() || words_.size() < 2) return false;
    if (words_.size() > year_words.size() + 1 &&
        IsNumber(words_.end()[-1 - std::ssize(year_words)]) && TakeEnding(words_, year_words)) {
      return true;
    }
    std::string year = words_.back();
    Words before(words_.begin(), words_.end() - 1);
    if (year.ends_with(year_words[0])) {
      year.resize(year.size() - year_words[0].size());
    } else if (year.starts_with(year_words[0])) {
      year.erase(0, year_words[0].size());
    } else if (!TakeEnding(before, year_words)) {
      return false;
    }
    if (!ParseInteger(year) || std::ranges::all_of(before, IsNumber)) return false;
    words_ = before;
    words_.push_back(year);
    return true;
  }

  // Takes the month's words out, and returns where they stood.
  size_t TakeMonth() {
    struct Match {
      size_t length = 0;
      size_t at = 0;
      int span = 0;
    } best;
    for (int span = 0; span < data_.spans_size(); ++span) {
      const pb::Calendar::Span& one = data_.spans(span);
      if (one.resumes()) continue;
      for (const std::string& name :
           {one.name(), one.epithet(), one.name() + " " + one.epithet()}) {
        const Words words = DateWords(name);
        const auto found = std::ranges::search(words_, words);
        if (found.size() <= best.length || !std::all_of(words_.begin(), found.begin(), IsNumber) ||
            !std::all_of(found.end(), words_.end(), IsNumber)) {
          continue;
        }
        best = {.length = found.size(),
                .at = static_cast<size_t>(found.begin() - words_.begin()),
                .span = span};
      }
    }
    if (best.length == 0) {
      const auto first = std::ranges::find_if_not(words_, IsNumber);
      const auto end = std::find_if(first, words_.end(), IsNumber);
      if (first == end) text_.Fail("is not a date");
      best = {.length = static_cast<size_t>(end - first),
              .at = static_cast<size_t>(first - words_.begin()),
              .span = SpanShortenedTo(fmt::to_string(fmt::join(first, end, " ")))};
    }
    parts_.span = best.span;
    const auto start = words_.begin() + static_cast<ptrdiff_t>(best.at);
    words_.erase(start, start + static_cast<ptrdiff_t>(best.length));
    return best.at;
  }

  // By its short name, or else by a beginning, which no other has.
  int SpanShortenedTo(const std::string& typed) const {
    std::vector<int> spans;
    std::vector<std::string> names;
    for (int span = 0; span < data_.spans_size(); ++span) {
      const pb::Calendar::Span& one = data_.spans(span);
      if (one.resumes()) continue;
      names.push_back(one.name());
      const std::string name = fmt::to_string(fmt::join(DateWords(one.name()), " "));
      if (Fold(one.short_name()) == typed || (typed.size() >= 3 && name.starts_with(typed))) {
        spans.push_back(span);
      }
    }
    if (spans.size() == 1) return spans.front();
    Refuse(fmt::format("\"{}\" names no one month or festival of this calendar.",
                       Shorten(text_.typed)),
           fmt::format("{}It has {}.", Suggestion(typed, names), Listed(names)));
  }

  const TypedDate& text_;
  const pb::Calendar& data_;
  Words words_;
  DateParts parts_;
};

}  // namespace

std::optional<DateParts> PrintedDate(const TypedDate& text) {
  const pb::Calendar& data = text.calendar.data();
  DateParts parts;
  std::string_view rest = text.rest;
  for (const pb::Calendar::Era& era : data.eras()) {
    const std::string ending = Fold(fmt::format("({})", era.name()));
    if (!text.rest.ends_with(ending) || text.rest.size() - ending.size() > rest.size()) continue;
    parts.era = &era;
    rest = Trim(std::string_view(text.rest).substr(0, text.rest.size() - ending.size()));
  }
  const size_t last_space = rest.rfind(' ');
  const std::string_view year = rest.substr(last_space + 1);
  if (last_space == std::string_view::npos || !ParseInteger(year)) return std::nullopt;
  parts.year =
      text.hints.short_years && parts.era == nullptr ? text.NearestYear(year) : ParseInteger(year);
  rest = rest.substr(0, last_space);
  const size_t first_space = std::min(rest.find(' '), rest.size());
  const std::optional<int64_t> day = ParseInteger(rest.substr(0, first_space));
  for (parts.span = 0; parts.span < data.spans_size(); ++parts.span) {
    const pb::Calendar::Span& span = data.spans(parts.span);
    const std::string name = Fold(span.name());
    // One that is longer in a leap year is written with a day only then.
    if (span.festival() && name == rest && (span.days() <= 1 || !span.leaps().empty())) {
      return parts;
    }
    if (span.resumes() || !day || name != Trim(rest.substr(first_space))) continue;
    parts.day = day;
    return parts;
  }
  return std::nullopt;
}

DateParts NamedDate(const TypedDate& text) { return NamedDateReader(text).Read(); }

}  // namespace muster
