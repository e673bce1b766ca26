#include "campaign/files/sheet.h"

#include <csv.h>
#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <charconv>
#include <memory>

#include "rules/text.h"

namespace muster {
namespace {

constexpr std::string_view kSeparators = ",;\t|";
constexpr size_t kLinesBeforeHeader = 50;

using Record = std::vector<std::string>;

// Calls visit(line, record) until it returns false. Returns the line of a quote that never closes.
std::optional<size_t> ParseRecords(std::string_view text, char separator,
                                   const std::function<bool(size_t, const Record&)>& visit) {
  struct Gathered {
    Record record;
    bool ended = false;
  } gathered;
  const auto on_cell = [](void* bytes, size_t size, void* state) {
    static_cast<Gathered*>(state)->record.emplace_back(
        Trim({static_cast<const char*>(bytes), size}));
  };
  const auto on_record = [](int /*ender*/, void* state) {
    static_cast<Gathered*>(state)->ended = true;
  };
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
  csv_set_delim(&parser, separator);
  size_t first_line = 1;
  for (size_t line = 1; !text.empty(); ++line) {
    const std::string_view piece = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(piece.size() + 1, text.size()));
    csv_parse(&parser, piece.data(), piece.size(), on_cell, on_record, &gathered);
    csv_parse(&parser, "\n", 1, on_cell, on_record, &gathered);
    if (!gathered.ended) continue;
    if (!visit(first_line, gathered.record)) return std::nullopt;
    gathered.record.clear();
    gathered.ended = false;
    first_line = line + 1;
    if (text.empty()) return std::nullopt;
  }
  return first_line;
}

// "Money (sp)" and "character_name:" are "money" and "character name".
std::string HeadingWords(std::string_view heading) {
  return fmt::to_string(fmt::join(Split(Fold(heading), " _-:*#"), " "));
}

// Where each column stands in a record, if that record is the header.
using Places = std::vector<std::optional<size_t>>;
Places PlacesIn(const Record& record, std::span<const SheetColumn> columns) {
  Record headings;
  for (const std::string& cell : record) headings.push_back(HeadingWords(Shorten(cell)));
  Places places;
  for (const SheetColumn& column : columns) {
    auto found = std::ranges::find(headings, column.name);
    if (found == headings.end()) found = std::ranges::find_first_of(headings, column.aliases);
    places.emplace_back();
    if (found != headings.end()) places.back() = found - headings.begin();
    if (column.required && !places.back()) return {};
  }
  return places;
}

struct Header {
  char separator = ',';
  size_t line = 0;
  Record record;
  Places places;

  size_t matches() const {
    return std::ranges::count_if(places, [](const auto& place) { return place.has_value(); });
  }
};

// The early line, under any separator, that names most of the columns.
Header FindHeader(std::string_view text, std::span<const SheetColumn> columns) {
  Header best;
  for (const char separator : kSeparators) {
    size_t records = 0;
    ParseRecords(text, separator, [&](size_t line, const Record& record) {
      const Header header{.separator = separator,
                          .line = line,
                          .record = record,
                          .places = PlacesIn(record, columns)};
      if (header.matches() > best.matches()) best = header;
      return record.empty() || ++records < kLinesBeforeHeader;
    });
  }
  std::vector<std::string> names;
  std::string needed = "at least one of them";
  for (const SheetColumn& column : columns) {
    names.emplace_back(column.name);
    if (column.required) needed = column.name;
    const auto same = [&](const std::string& heading) {
      return HeadingWords(heading) == column.name;
    };
    if (std::ranges::count_if(best.record, same) > 1) {
      Refuse(fmt::format("Line {} has two columns called {}.", best.line, column.name),
             "Rename or remove one.");
    }
  }
  if (best.matches() == 0) {
    Refuse(fmt::format("The file has no header row that names its columns ({}), with {}.",
                       Listed(names), needed),
           "Add that row above the data, and save the sheet as CSV.");
  }
  return best;
}

}  // namespace

std::string DecodeText(std::string_view bytes, const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<intptr_t>(converter) == -1) {
    Refuse(fmt::format("There is no encoding \"{}\".", Shorten(encoding)),
           "Try utf-8, windows-1252 or utf-16.");
  }
  std::string input(bytes);
  std::string text((3 * bytes.size()) + 4, '\0');
  char* from = input.data();
  char* to = text.data();
  size_t unread = input.size();
  size_t room = text.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  if (unread > 0 || text.find('\0') != std::string::npos) {
    const auto read = std::string_view(text).substr(0, text.find('\0'));
    Refuse(fmt::format("Line {} of the file is not {} text.", std::ranges::count(read, '\n') + 1,
                       encoding),
           "Save it as UTF-8 (in a spreadsheet, \"CSV UTF-8\"), or name its encoding, as in "
           "--encoding windows-1252 or --encoding utf-16.");
  }
  if (text.starts_with("\ufeff")) text.erase(0, 3);
  boost::algorithm::replace_all(text, "\r\n", "\n");
  std::ranges::replace(text, '\r', '\n');
  return text;
}

Sheet::Sheet(std::string_view text, std::span<const SheetColumn> columns) : columns_(columns) {
  const Header header = FindHeader(text, columns);
  for (size_t place = 0; place < header.record.size(); ++place) {
    const bool asked = std::ranges::count(header.places, std::optional(place)) > 0;
    if (!asked && !header.record[place].empty()) ignored_.push_back(header.record[place]);
  }
  const auto unclosed =
      ParseRecords(text, header.separator, [&](size_t line, const Record& record) {
        const bool fence = record.size() == 1 && record[0].starts_with("```");
        if (line <= header.line || record == header.record || fence) return true;
        const size_t start = cells_.size();
        for (const std::optional<size_t>& place : header.places) {
          if (place && *place < record.size()) cells_ += record[*place];
          starts_.push_back(cells_.size());
        }
        if (cells_.size() == start) {
          starts_.resize(starts_.size() - columns.size());
          return true;
        }
        const auto extra = std::span(record).subspan(std::min(record.size(), header.record.size()));
        rows_.push_back(
            {.line = line, .overflows = !std::ranges::all_of(extra, &std::string::empty)});
        InRange(std::ssize(rows_), 0, kMaxRows, "The rows in a file");
        return true;
      });
  if (unclosed) {
    Refuse(fmt::format("Line {} opens a quotation mark that never closes.", *unclosed),
           "Close it or remove it.");
  }
  if (rows_.empty()) {
    Refuse("The file has a header, but no rows under it.", "Fill in at least one.");
  }
  const auto is_total = [&](size_t column) {
    const std::string words = HeadingWords(CellAt(size() - 1, column));
    return words == "total" || words == "totals";
  };
  if (is_total(0) || is_total(1)) {
    Refuse(fmt::format("Line {} looks like a row of totals.", rows_.back().line),
           "Remove it or, if that is a name, move it up.");
  }
}

std::string_view Sheet::CellAt(size_t row, size_t column) const {
  const size_t cell = (row * columns_.size()) + column;
  return std::string_view(cells_).substr(starts_.at(cell), starts_.at(cell + 1) - starts_[cell]);
}

void Sheet::Read(const std::function<void(Reader&)>& read) const {
  Faults faults;
  for (size_t row = 0; row < size(); ++row) {
    Reader reader(*this, row, faults);
    faults.Try(rows_[row].line, "", [&] {
      if (rows_[row].overflows) {
        Refuse("It has more cells than the header.",
               "Put quotation marks around a cell that holds the separator: \"1,200\".");
      }
      read(reader);
    });
  }
  faults.RefuseIfAny();
}

std::string_view Sheet::Reader::TextOf(std::string_view column) const {
  const auto found = std::ranges::find(sheet_.columns_, column, &SheetColumn::name);
  const std::string_view text = sheet_.CellAt(row_, found - sheet_.columns_.begin());
  if (text.empty() && found->required) {
    Refuse("It is empty.", fmt::format("Give every row a {}.", column));
  }
  return text;
}

void Faults::Add(size_t line, std::string_view column, const Failure& failure) {
  const std::string advice =
      advised_.insert(failure.next_step()).second ? " " + failure.next_step() : "";
  by_line_.emplace(line, fmt::format("{}{}: {}{}", column.empty() ? "" : ", column ", column,
                                     failure.what(), advice));
}

void Faults::RefuseIfAny() const {
  if (by_line_.empty()) return;
  std::string cause = fmt::format("The file has {}, so none of it was entered.",
                                  Count(std::ssize(by_line_), "fault"));
  for (const auto& [line, fault] : by_line_) cause += fmt::format("\n  Line {}{}", line, fault);
  Refuse(cause, "Mend those lines, and give the whole file again.");
}

Amount SheetAmount(std::string_view text, std::span<const Coin> coins) {
  std::string plain = Fold(text);
  // 1.2e+03. A double holds every amount within the limit to well under a hundredth.
  double value = 0;
  const char* const plain_end = plain.data() + plain.size();
  if (plain.find('e') != std::string::npos &&
      std::from_chars(plain.data(), plain_end, value).ptr == plain_end) {
    return ParseAmount(fmt::format("{:.3f}", value));
  }
  const size_t start = std::min(plain.find_first_of("0123456789"), plain.size());
  const size_t end = plain.find_last_of("0123456789") + 1;
  std::string number = plain.substr(start, end - start);
  if (number.find_first_not_of("0123456789.,' ") != std::string::npos) {
    return ParseAmount(text, coins);
  }
  const size_t last = number.find_last_of(".,");
  const bool in_threes =
      last != std::string::npos && number.size() - last == 4 && !number.starts_with('0');
  if (in_threes && number[last] == '.' && number.find_first_of(".,' ") == last && last <= 3) {
    Refuse(fmt::format("\"{}\" could be read two ways: with a decimal point, or in thousands.",
                       Shorten(text)),
           "Write thousands without a dot, and fractions with two decimals at most.");
  }
  const bool all_thousands =
      in_threes && number.find(number[last] == '.' ? ',' : '.') == std::string::npos;
  for (size_t i = 0; i < number.size(); ++i) {
    if (std::isdigit(static_cast<uint8_t>(number[i])) == 0) {
      number[i] = i == last && !all_thousands ? '.' : ',';
    }
  }
  return ParseAmount(plain.replace(start, end - start, number), coins);
}

int SheetInteger(std::string_view text, int low, int high, std::string_view what) {
  const Amount amount = SheetAmount(text);
  if (amount.hundredths % 100 != 0) {
    Refuse(fmt::format("\"{}\" is not a whole number.", text), "Leave out the fraction.");
  }
  return InRange(amount.hundredths / 100, low, high, what);
}

}  // namespace muster
