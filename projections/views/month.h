#pragma once

#include "projections/report/report.h"
#include "projections/view.h"

namespace muster {

// Draws the month that a day is in, with the festivals that follow it and what happened.
void ShowMonth(View& view, Day day, int preview, Report& report);
// The days of that same page, for drawing it elsewhere.
void ListDays(View& view, Day day, Report& report);

// The campaign's name, its today, and the first and last dates that it has reached.
void ShowSpan(View& view, Report& report);

}  // namespace muster
