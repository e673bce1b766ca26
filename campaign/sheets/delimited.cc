#include "campaign/sheets/delimited.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "campaign/sheets/numbers.h"
#include "proto/failure.h"
#include "rules/text.h"

namespace muster {
namespace {

class DelimitedReader {
 public:
  DelimitedReader(std::string_view text, char separator, bool samples)
      : rest_(text), separator_(separator), samples_(samples) {}

  Grid Read(size_t most_rows) {
    while (!rest_.empty() && grid_.rows() < most_rows) ReadRecord();
    return std::move(grid_);
  }

 private:
  static constexpr size_t kMostColumnsSampled = 1'000;

  void ReadRecord() {
    const std::string_view start = rest_;
    const size_t first_line = line_;
    std::optional<size_t> long_cell;  // The first that runs over a line's end.
    for (size_t column = 0;; ++column) {
      const std::string_view cell = TakeCell();
      if (!samples_ || column < kMostColumnsSampled) grid_.Add(first_line, column, cell);
      if (line_ > first_line && !long_cell) long_cell = column;
      const bool ends = !rest_.starts_with(separator_);
      rest_.remove_prefix(std::min<size_t>(1, rest_.size()));
      if (ends) break;
    }
    if (long_cell && !samples_) {
      CheckHidesNoRow(start.substr(0, start.size() - rest_.size()), first_line, *long_cell);
    }
    ++line_;
  }

  bool EndsCell(char c) const { return c == separator_ || c == '\n'; }

  // It lasts until the next call.
  std::string_view TakeCell() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
    if (rest_.starts_with('"') && TakeQuoted()) return quoted_;
    const std::string_view cell(rest_.begin(),
                                std::ranges::find_if(rest_, [&](char c) { return EndsCell(c); }));
    rest_.remove_prefix(cell.size());
    return cell;
  }

  bool TakeQuoted() {
    size_t close = rest_.find('"', 1);
    while (close != std::string_view::npos && rest_.substr(close, 2) == "\"\"") {
      close = rest_.find('"', close + 2);
    }
    if (close == std::string_view::npos) {
      // Sheets with tabs are often written with no quoting at all.
      if (separator_ == '\t' || samples_) return false;
      Refuse(fmt::format("Line {} opens a quotation mark that never closes.", line_),
             "Close it or remove it.");
    }
    const size_t end = std::min(rest_.find_first_not_of(' ', close + 1), rest_.size());
    if (end < rest_.size() && !EndsCell(rest_[end])) return false;
    quoted_ = rest_.substr(1, close - 1);
    line_ += std::ranges::count(quoted_, '\n');
    boost::algorithm::replace_all(quoted_, "\"\"", "\"");
    rest_.remove_prefix(end);
    return true;
  }

  // Two stray marks, such as ditto marks, make the rows between them look like one long note. Taken
  // alone, such a row reaches that column, and has a number or a date where the first line has one.
  void CheckHidesNoRow(std::string_view record, size_t first_line, size_t column) const {
    Grid first;
    for (size_t line = first_line; !record.empty(); ++line) {
      const std::string_view text = record.substr(0, record.find('\n'));
      record.remove_prefix(std::min(text.size() + 1, record.size()));
      const Grid row = SampleDelimited(text, separator_, 1);
      if (line == first_line) first = row;
      if (line == first_line || first.rows() == 0 || row.rows() == 0 ||
          std::cmp_less(std::ranges::count(text, separator_), column)) {
        continue;
      }
      bool alike = false;
      row.ForEachCell(0, [&](size_t place, std::string_view cell) {
        alike |= LooksLikeNumber(cell) && LooksLikeNumber(first.At(0, place));
      });
      if (!alike) continue;
      Refuse(fmt::format("Line {} opens a quotation mark that takes in line {}, which looks like a "
                         "row of its own.",
                         first_line, line),
             "Close the quotation on its own line, or remove the mark.");
    }
  }

  std::string_view rest_;
  char separator_;
  bool samples_;
  Grid grid_;
  size_t line_ = 1;
  std::string quoted_;
};

}  // namespace

Grid ReadDelimited(std::string_view text, char separator) {
  return DelimitedReader(text, separator, /*samples=*/false).Read(SIZE_MAX);
}

Grid SampleDelimited(std::string_view text, char separator, size_t rows) {
  return DelimitedReader(text, separator, /*samples=*/true).Read(rows);
}

}  // namespace muster
