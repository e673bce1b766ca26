// What the dice might do, shown before anyone commits. All but the odds of a battle are exact.
#pragma once

#include <span>

#include "projections/report/report.h"
#include "projections/view.h"
#include "projections/views/odds.h"
#include "rules/armies/experience.h"
#include "rules/armies/raising.h"

namespace muster {

void ForecastRecruits(const Levy& levy, Report& report);
// For a course that has just been ordered. Unless `in_full`, it speaks only of a risk.
void ForecastCourse(View& view, Id army, const pb::CourseBegan& course, bool in_full,
                    Report& report);
void ForecastExperience(View& view, std::span<const Veterans> armies, Report& report);
void ShowOdds(const Battle& battle, const Odds& odds, Report& report);

}  // namespace muster
