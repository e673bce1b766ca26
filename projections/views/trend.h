#pragma once

#include "projections/report/report.h"
#include "projections/view.h"

namespace muster {

// An army's strength, or anyone else's purse, on evenly spaced dates from its first to its latest.
void ShowTrend(View& view, const Subject& subject, Report& report);

}  // namespace muster
