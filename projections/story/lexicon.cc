#include "projections/story/lexicon.h"

#include <fmt/chrono.h>

#include <algorithm>

#include "rules/calendar/presets.h"

namespace muster {
namespace {

std::tm LocalTime(int64_t seconds) {
  constexpr int64_t kYear9999 = 253'370'764'800;
  return fmt::localtime(std::clamp<int64_t>(seconds, 0, kYear9999));
}

std::string SourceText(const pb::Part& part) {
  switch (part.source()) {
    case pb::Part::GENERAL: return fmt::format("for a general of level {}", part.basis());
    case pb::Part::LED: return "led in person";
    case pb::Part::COMMANDER: return "for a commander";
    case pb::Part::BAND: return "set by the referee";
    case pb::Part::REFEREE: return "referee's bonus";
    case pb::Part::RULING: return "by a ruling";
    case pb::Part::BOUNDS: return "to stay within 0 to 10";
    case pb::Part::MOUNTED: return fmt::format("mounted ({} hit dice)", part.basis());
    case pb::Part::RANGED: return "ranged in melee";
    default: return "for another reason";
  }
}

}  // namespace

std::string RealTime(int64_t seconds) {
  return fmt::format("{:%Y-%m-%d %H:%M %Z}", LocalTime(seconds));
}

Cell TimeCell(int64_t seconds) {
  return Cell::Time(seconds, fmt::format("{:%a} {}", LocalTime(seconds), RealTime(seconds)));
}

Day RealDay(int64_t seconds) {
  const std::tm time = LocalTime(seconds);
  return Gregorian().ToDay({.year = time.tm_year + 1900, .span = time.tm_mon, .day = time.tm_mday});
}

int SumOf(const Parts& parts) {
  int sum = 0;
  for (const pb::Part& part : parts) sum += part.value();
  return sum;
}

std::string AddendsText(const Parts& parts) {
  std::string text;
  for (const pb::Part& part : parts) {
    text += fmt::format(" {} {} {}", part.value() < 0 ? '-' : '+', std::abs(part.value()),
                        SourceText(part));
  }
  return text;
}

std::string PartsText(const Parts& parts) {
  const std::string text = AddendsText(parts);
  return text.starts_with(" + ") ? text.substr(3) : text;
}

Cell ChanceToHold(int score) { return Cell::Chance(WaysToHold(score) / 36.0); }

Cell MoraleCell(const Score& score, bool with_parts) {
  Parts parts;
  score.StoreIn(parts);
  return Cell::Integer(score.total(), fmt::format("{} (holds {}){}", score.total(),
                                                  ChanceToHold(score.total()).text(),
                                                  with_parts ? ": " + PartsText(parts) : ""));
}

}  // namespace muster
