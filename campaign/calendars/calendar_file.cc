#include "campaign/calendars/calendar_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "campaign/calendars/sources.h"
#include "proto/failure.h"
#include "rules/text.h"

namespace muster {
namespace {

std::vector<const Json*> CalendarsIn(const Json& file) {
  const Json& list = file.is_array() ? file : ValueOf(file, "calendars");
  if (!list.is_array()) {
    return {ValueOf(file, "calendar").is_object() ? &file.at("calendar") : &file};
  }
  std::vector<const Json*> calendars;
  for (const Json& calendar : list) calendars.push_back(&calendar);
  return calendars;
}

const Json& ChooseCalendar(const Json& file, const std::optional<std::string>& wanted) {
  const std::vector<const Json*> calendars = CalendarsIn(file);
  if (calendars.empty()) BadCalendar("it holds no calendar");
  if (calendars.size() == 1 && !wanted) return *calendars.front();
  std::vector<std::string> names;
  names.reserve(calendars.size());
  for (const Json* calendar : calendars) {
    names.push_back(Shorten(TextOf(*calendar, "name", "unnamed"), kMaxNameLength));
  }
  // Two of one name are told apart by their places.
  const std::vector<std::string> given = names;
  for (size_t i = 0; i < std::min<size_t>(names.size(), 100); ++i) {
    if (std::ranges::count(given, Fold(given[i]), Fold) > 1) names[i] += fmt::format(" #{}", i + 1);
  }
  const auto chosen = std::ranges::find(names, Fold(wanted.value_or("")), Fold);
  if (wanted && chosen != names.end()) return *calendars[chosen - names.begin()];
  const std::string listed = Shorten(Listed(names), 500);
  Refuse(wanted ? fmt::format("The file has no calendar called \"{}\". It has {}.",
                              Shorten(*wanted), listed)
                : fmt::format("The file has {} calendars: {}.", names.size(), listed),
         fmt::format("Choose one, as in --calendar-name {}.", Quoted(names.back())));
}

DatedCalendar ReadOneCalendar(const Json& source) {
  if (source.contains("static_data")) return FromFantasyCalendar(source);
  if (source.contains("static")) return FromCalendarium(source);
  if (source.contains("year_len") || source.contains("month_len")) {
    BadCalendar(
        "it is from donjon, or from the first Fantasy-Calendar. Import it at Fantasy-Calendar, and "
        "export it from there");
  }
  if (source.contains("months") || source.contains("monthSettings")) {
    return FromSimpleCalendar(source);
  }
  if (source.contains("transitioned")) {
    BadCalendar("this Calendarium keeps its calendars in _data.md. Export one from its settings");
  }
  BadCalendar("it is JSON of another kind");
}

}  // namespace

DatedCalendar ReadCalendarFile(const std::string& json, const std::optional<std::string>& name) {
  if (json.size() > kMaxCalendarBytes) BadCalendar("it is past the limit of 16 MiB");
  if (!IsUtf8(json)) BadCalendar("it is not UTF-8 text");
  try {
    const Json file =
        Json::parse(json, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
    return ReadOneCalendar(ChooseCalendar(file, name));
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    BadCalendar(Shorten(what.substr(what.find(' ') + 1), 200));
  }
}

}  // namespace muster
