#pragma once

#include <optional>
#include <string>

#include "rules/calendar/presets.h"

namespace muster {

inline constexpr size_t kMaxCalendarBytes = size_t{16} << 20U;

// Reads an export of Simple Calendar (for Foundry VTT), Fantasy-Calendar or Calendarium (for
// Obsidian). A file with several calendars needs the `name` of one.
DatedCalendar ReadCalendarFile(const std::string& json,
                               const std::optional<std::string>& name = std::nullopt);

}  // namespace muster
