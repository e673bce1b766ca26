#pragma once

#include "projections/report/report.h"
#include "projections/view.h"

namespace muster {

// The latest notes about a subject, and the reports of the games that it had a part in. Sealed
// notes are among them only if they are asked for, and the view can open them.
void ListNotesAndReports(View& view, Id subject, bool with_sealed, Report& report);

}  // namespace muster
