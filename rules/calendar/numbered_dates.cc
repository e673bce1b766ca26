#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "rules/calendar/date_parts.h"
#include "rules/text.h"

namespace muster {
namespace {

std::vector<int> OrdinaryMonths(const Calendar& calendar) {
  std::vector<int> months;
  for (int span = 0; span < calendar.data().spans_size(); ++span) {
    if (IsMonth(calendar.span(span))) months.push_back(span);
  }
  return months;
}

// Two or three numbers, with dashes, slashes or dots between.
class Numbers {
 public:
  explicit Numbers(const TypedDate& text) : text_(text), parts_(Split(text.rest, "-/.")) {
    if (parts_.size() < 2 || parts_.size() > 3 ||
        !std::ranges::all_of(
            parts_, [](const std::string& part) { return ParseInteger(part).has_value(); })) {
      parts_.clear();
    }
  }

  bool empty() const { return parts_.empty(); }
  int64_t operator[](size_t index) const { return ParseInteger(parts_.at(index)).value_or(0); }

  // As Muster's own numbered dates are, which in a young calendar may have a year of one digit.
  bool StartsWithWholeYear() const {
    if (parts_[0].size() > 2) return true;
    const bool young = std::abs(text_.calendar.YearOf(text_.today)) < 100;
    return parts_.size() == 3 && IsDashed() && parts_[2].size() <= 2 &&
           text_.hints.order == DateOrder::kUnknown && (young || text_.rest.starts_with('-'));
  }

  std::optional<DateOrder> Order() const {
    if (empty() || StartsWithWholeYear()) return std::nullopt;
    const auto years_off = [&](size_t index) {
      return std::abs(text_.NearestYear(parts_[index]) - text_.calendar.YearOf(text_.today));
    };
    const auto months = std::ssize(OrdinaryMonths(text_.calendar));
    const bool starts_with_this_year =
        parts_.size() == 3 && parts_[2].size() <= 2 && (*this)[1] <= months && years_off(0) <= 1;
    if (starts_with_this_year && (years_off(2) > 10 || !CouldBeDay(0))) {
      return DateOrder::kYearFirst;
    }
    if ((*this)[0] > months) return DateOrder::kDayFirst;
    if ((*this)[1] > months) return DateOrder::kMonthFirst;
    return (*this)[0] == (*this)[1] ? std::nullopt : std::optional(DateOrder::kUnknown);
  }

  DateParts Read() const {
    if (StartsWithWholeYear()) {
      const int64_t year = text_.rest.starts_with('-') ? -(*this)[0] : (*this)[0];
      return {.span = Month(1),
              .day = parts_.size() == 3 ? std::optional((*this)[2]) : std::nullopt,
              .year = year};
    }
    if (parts_.size() == 2 && parts_[1].size() > 2) return {.span = Month(0), .year = (*this)[1]};
    DateOrder order = text_.hints.order;
    if (order == DateOrder::kUnknown) order = Order().value_or(DateOrder::kDayFirst);
    if (order == DateOrder::kUnknown) {
      text_.Fail("could be read in more than one way: day first, or month first");
    }
    if (order == DateOrder::kYearFirst && parts_.size() == 3) {
      return {.span = Month(1), .day = (*this)[2], .year = text_.NearestYear(parts_[0])};
    }
    const size_t day = order == DateOrder::kDayFirst ? 0 : 1;
    return {
        .span = Month(1 - day),
        .day = (*this)[day],
        .year = parts_.size() == 3 ? std::optional(text_.NearestYear(parts_[2])) : std::nullopt};
  }

 private:
  bool IsDashed() const { return text_.rest.find_first_of("/.") == std::string::npos; }

  bool CouldBeDay(size_t index) const {
    const int year = text_.calendar.ToCivil(text_.today).year;
    return std::ranges::any_of(OrdinaryMonths(text_.calendar), [&](int month) {
      const CivilDate nearest = text_.calendar.InMonth(year, month, (*this)[index]);
      return text_.calendar.DayNumber(nearest) == (*this)[index];
    });
  }

  int Month(size_t index) const {
    const std::vector<int> months = OrdinaryMonths(text_.calendar);
    const int64_t month = (*this)[index];
    if (month < 1 || month > std::ssize(months)) {
      text_.Fail(fmt::format("does not exist: a year has {}, and so no month {}",
                             Count(std::ssize(months), "month"), month));
    }
    return months[month - 1];
  }

  const TypedDate& text_;
  std::vector<std::string> parts_;
};

}  // namespace

std::optional<DateParts> NumberedDate(const TypedDate& text) {
  const Numbers numbers(text);
  return numbers.empty() ? std::nullopt : std::optional(numbers.Read());
}

std::optional<DateOrder> OrderShown(std::string_view text, const Calendar& calendar, Day today) {
  const TypedDate date{
      .typed = text,
      .rest = Fold(text.substr(std::min(text.find_first_of(kDigits), text.size()))),
      .calendar = calendar,
      .today = today,
      .hints = {.short_years = true}};
  return Numbers(date).Order();
}

}  // namespace muster
