#include "campaign/lines/real_time.h"

#include <fmt/format.h>

#include <chrono>
#include <ctime>
#include <regex>

#include "proto/failure.h"
#include "rules/text.h"

namespace muster {

int64_t ParseRealTime(std::string_view text) {
  using namespace std::chrono;
  enum Part : uint8_t {
    kYear = 1,
    kMonth,
    kDay,
    kHour,
    kMinute,
    kSecond,
    kHalf,
    kZone,
    kSign,
    kZoneHour,
    kZoneMinute
  };
  static const std::regex form(
      R"((\d{4})-(\d\d?)-(\d\d?)[t ](\d\d?)(?::(\d\d)(?::(\d\d)(?:\.\d+)?)?)? ?(am|pm)?)"
      R"( ?(z|utc|gmt|(?:utc|gmt)?([+-])(\d\d?)(?::?(\d\d))?)?)");
  const auto fail = [&](const char* fault) {
    Misused(fmt::format("\"{}\" {}.", Shorten(text), fault),
            "Write the real date and time like 2027-01-09T19:00+01:00.");
  };
  const std::string folded = Fold(Shorten(text));
  std::smatch parts;
  if (!std::regex_match(folded, parts, form) ||
      (!parts[kMinute].matched && !parts[kHalf].matched)) {
    fail("is not a date with a time of day");
  }
  const auto number = [&](Part part) { return parts[part].matched ? std::stoi(parts[part]) : 0; };

  const year_month_day date = year(number(kYear)) / number(kMonth) / number(kDay);
  const int hour =
      parts[kHalf].matched ? (number(kHour) % 12) + (parts[kHalf] == "pm" ? 12 : 0) : number(kHour);
  if (!date.ok() || number(kYear) < 1971 || number(kHour) > (parts[kHalf].matched ? 12 : 23) ||
      std::max({number(kMinute), number(kSecond), number(kZoneMinute)}) > 59 ||
      number(kZoneHour) > 14) {
    fail("is not a time that a game can have");
  }
  if (!parts[kZone].matched) {
    std::tm local{.tm_sec = number(kSecond),
                  .tm_min = number(kMinute),
                  .tm_hour = hour,
                  .tm_mday = number(kDay),
                  .tm_mon = number(kMonth) - 1,
                  .tm_year = number(kYear) - 1900,
                  .tm_isdst = -1};
    return std::mktime(&local);
  }
  const minutes offset =
      (hours(number(kZoneHour)) + minutes(number(kZoneMinute))) * (parts[kSign] == "-" ? -1 : 1);
  return (sys_days(date) + hours(hour) + minutes(number(kMinute)) + seconds(number(kSecond)) -
          offset)
      .time_since_epoch()
      .count();
}

}  // namespace muster
