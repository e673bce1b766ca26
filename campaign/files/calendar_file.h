#pragma once

#include <string>

#include "rules/calendar/presets.h"

namespace muster {

inline constexpr size_t kMaxCalendarBytes = size_t{16} << 20U;

// Reads an export of Simple Calendar (for Foundry VTT) or of Fantasy-Calendar.
DatedCalendar ReadCalendarFile(const std::string& json);

}  // namespace muster
