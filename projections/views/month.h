#pragma once

#include "projections/report/report.h"
#include "projections/view.h"

namespace muster {

// Draws the month that a day is in, with the festivals that follow it and what happened.
void ShowMonth(View& view, Day day, int preview, Report& report);

}  // namespace muster
