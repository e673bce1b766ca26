// What lies ahead: training, marches, upkeep, downtime and reminders.
#pragma once

#include <vector>

#include "projections/report/report.h"
#include "projections/view.h"

namespace muster {

struct Appointment {
  Day date;
  std::string_view kind;
  std::string what;
  Id about = kWorld;
  bool sealed = false;
};

// Each is in order of date. These are the reminders and the ends of downtime between two dates,
// with the sealed ones if the view can open them.
std::vector<Appointment> MemosFor(View& view, Day first, Day last);
// Those, and all else that is to fall due between them.
std::vector<Appointment> AgendaFor(View& view, Day first, Day last);
// All that is to come, but of each upkeep only its next date.
std::vector<Appointment> NextOfEach(View& view);

void ListAppointments(View& view, const std::vector<Appointment>& agenda, const Label& title,
                      const TableStyle& style, Report& report);

}  // namespace muster
