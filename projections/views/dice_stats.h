#pragma once

#include "projections/report/report.h"
#include "projections/view.h"

namespace muster {

// Every public die of `owner` (the world has all), with those that were voided.
void ShowDiceStats(View& view, Id owner, Report& report);

}  // namespace muster
