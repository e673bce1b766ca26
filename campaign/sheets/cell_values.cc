#include "campaign/sheets/cell_values.h"

#include <fmt/core.h>

#include <boost/algorithm/string/replace.hpp>
#include <charconv>
#include <cmath>

#include "campaign/sheets/numbers.h"
#include "rules/calendar/presets.h"
#include "rules/text.h"

namespace muster {
namespace {

std::optional<double> StoredNumber(std::string_view stored) {
  double value = 0;
  const auto [end, error] = std::from_chars(stored.data(), stored.data() + stored.size(), value);
  return error == std::errc() && end == stored.data() + stored.size() ? std::optional(value)
                                                                      : std::nullopt;
}

const Calendar& Julian() {
  static const Calendar calendar = [] {
    pb::Calendar data = Gregorian().data();
    *data.mutable_spans(1)->mutable_leaps(0) = LeapRule("4", 0, 1);
    return Calendar(data);
  }();
  return calendar;
}

bool IsDateFormat(int64_t id, std::string_view code) {
  if (code.empty()) {
    return (id >= 14 && id <= 17) || id == 22 || (id >= 27 && id <= 31) || id == 36 ||
           (id >= 50 && id <= 58);
  }
  // Letters in quotes or brackets, or after one of \ _ *, are not codes.
  for (size_t at = 0; at < code.size(); ++at) {
    const char c = code[at];
    if (std::string_view("dDyY").find(c) != std::string_view::npos) return true;
    if (c == '\\' || c == '_' || c == '*') ++at;
    if (c == '"' || c == '[') at = std::min(code.find(c == '"' ? '"' : ']', at + 1), code.size());
  }
  return false;
}

}  // namespace

NumberFormat NumberFormat::Of(int64_t id, std::string_view code) {
  NumberFormat format{.is_date = IsDateFormat(id, code)};
  std::string shown = Fold(code.substr(0, code.find(';')));
  std::erase(shown, '\\');
  for (const std::string& word : Split(shown, " \"0#,.[]$")) {
    if (!CoinMeant(word, {}).empty()) format.coin = word;
  }
  return format;
}

std::string DateCellText(std::string_view stored, DateSystem system) {
  constexpr double kMostDays = 3e6;
  constexpr double kHalfSecond = 0.5 / (24 * 60 * 60);
  const std::optional<double> serial = StoredNumber(stored);
  if (!serial || !(std::abs(*serial) < kMostDays)) return std::string(stored);
  auto days = static_cast<int>(std::floor(*serial + kHalfSecond));
  if (system == DateSystem::kExcel && days > 0 && days < 60) ++days;
  const Day start = Gregorian().ToDay(system == DateSystem::k1904
                                          ? CivilDate{.year = 1904}
                                          : CivilDate{.year = 1899, .span = 11, .day = 30});
  const Day day{start.number + days};
  const bool julian = system == DateSystem::kLibreOffice &&
                      day < Gregorian().ToDay({.year = 1582, .span = 9, .day = 15});
  // The Julian year 1 began two days before the Gregorian.
  const CivilDate date = julian ? Julian().ToCivil({day.number + 2}) : Gregorian().ToCivil(day);
  return fmt::format("{:04}-{:02}-{:02}", date.year, date.span + 1, date.day);
}

std::string NumberCellText(std::string_view stored) {
  const std::optional<double> value = StoredNumber(stored);
  if (!value) return std::string(stored);
  // A spreadsheet shows 15 digits, and stores the noise beyond them.
  std::string text = fmt::format("{:.15g}", *value);
  if (text.size() > 4 && text[text.size() - 4] == '.') text += '0';
  return text;
}

std::string StringCellText(std::string_view stored) {
  std::string text(stored);
  if (text.find("_x") == std::string::npos) return text;
  for (const auto& [escape, plain] : {std::pair{"_x000D_", ""},
                                      {"_x000A_", "\n"},
                                      {"_x000a_", "\n"},
                                      {"_x0009_", "\t"},
                                      {"_x005F_", "_"}}) {
    boost::algorithm::replace_all(text, escape, plain);
  }
  return text;
}

}  // namespace muster
