#pragma once

#include "projections/report/report.h"
#include "projections/view.h"

namespace muster {

// An army's strength or another subject's purse, on every date that it changed. If there are many,
// it shows the highest and lowest in each of so many `stretches` of time; 0 shows them all.
void ShowTrend(View& view, const Subject& subject, int stretches, Report& report);

}  // namespace muster
