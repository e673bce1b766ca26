// Games to come.
#pragma once

#include "projections/report/report.h"
#include "projections/view.h"

namespace muster {

// Those that are neither cancelled nor opened, from a week before `now`, the soonest first.
std::vector<Plan> GamesToCome(View& view, int64_t now);

void ShowPlan(View& view, const Plan& plan, Report& report);
void ListGames(View& view, const std::vector<Plan>& plans, Report& report);
// As iCalendar, for a phone's or a computer's own calendar.
void WriteCalendarFile(View& view, const std::vector<Plan>& plans, int64_t now, Report& report);

}  // namespace muster
