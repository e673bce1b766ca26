#pragma once

#include <span>

#include "projections/report/report.h"
#include "projections/view.h"
#include "rules/units/portions.h"

namespace muster {

std::vector<Troop> TroopsIn(View& view, const pb::Engage& order);

// What each unit would end as, how much more it could take and live, and what would save it.
void ForecastEngagement(View& view, const pb::Engage& order, const Enemies& enemies,
                        Report& report);

}  // namespace muster
