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
    first_line_ = line_;
    figures_.clear();
    for (column_ = 0;; ++column_) {
      const std::string_view cell = TakeCell();
      if (!samples_ || column_ < kMostColumnsSampled) grid_.Add(first_line_, column_, cell);
      if (LooksLikeNumber(cell)) figures_.push_back(column_);
      const bool ends = !rest_.starts_with(separator_);
      rest_.remove_prefix(std::min<size_t>(1, rest_.size()));
      if (ends) break;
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
    while (close != std::string_view::npos && rest_.substr(close, 2) == "\"\"")
      close = rest_.find('"', close + 2);
    if (close == std::string_view::npos) {
      // Sheets with tabs are often written with no quoting at all.
      if (separator_ == '\t' || samples_) return false;
      Refuse(fmt::format("Line {} opens a quotation mark that never closes.", line_),
             "Close it or remove it.");
    }
    const size_t end = std::min(rest_.find_first_not_of(' ', close + 1), rest_.size());
    if (end < rest_.size() && !EndsCell(rest_[end])) return false;
    quoted_ = rest_.substr(1, close - 1);
    if (!samples_) CheckHidesNoRow();
    line_ += std::ranges::count(quoted_, '\n');
    boost::algorithm::replace_all(quoted_, "\"\"", "\"");
    rest_.remove_prefix(end);
    return true;
  }

  // Two stray marks, such as ditto marks, make the rows between them look like one long note. Such
  // a row reaches this column, and has numbers where this one has.
  void CheckHidesNoRow() const {
    size_t line = line_;
    for (size_t start = quoted_.find('\n'); start != std::string::npos && !figures_.empty();) {
      const size_t end = quoted_.find('\n', ++start);
      const std::string_view text = std::string_view(quoted_).substr(start, end - start);
      start = end;
      ++line;
      if (std::cmp_less(std::ranges::count(text, separator_), column_)) continue;
      const Grid row = SampleDelimited(text, separator_, 1);
      if (row.rows() == 0 || std::ranges::none_of(figures_, [&](size_t column) {
            return LooksLikeNumber(row.At(0, column));
          })) {
        continue;
      }
      Refuse(fmt::format("Line {} opens a quotation mark that takes in line {}, which looks like a "
                         "row of its own.",
                         line_, line),
             "Close the quotation on its own line, or remove the mark.");
    }
  }

  std::string_view rest_;
  char separator_;
  bool samples_;
  Grid grid_;
  size_t line_ = 1;
  size_t first_line_ = 1;  // Of the record being read, as are the next two.
  size_t column_ = 0;
  std::vector<size_t> figures_;  // The columns so far that hold numbers.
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
