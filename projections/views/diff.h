#pragma once

#include "projections/report/report.h"
#include "projections/view.h"

namespace muster {

// What differs between two moments, for one subject or, given the world, for all.
void ShowDiff(View& before, View& after, Id only, int preview, Report& report);

}  // namespace muster
