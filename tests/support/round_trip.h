#pragma once

#include <string>

#include "rules/calendar/presets.h"

namespace muster {

// Prints every date of so many years from the calendar's today, and of those round its year 1, with
// and without the weekday, and types each back. Returns the first that goes wrong, or "".
std::string FirstDateMisread(const DatedCalendar& dated, int years);

}  // namespace muster
