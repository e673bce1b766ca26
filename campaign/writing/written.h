#pragma once

#include "projections/report/report.h"
#include "projections/view.h"

namespace muster {

// The answer to a request that wrote from `first` to the view's last: its entries in words unless
// `hushed`, then the handler's `own` report, then the entries' numbers. A dry run tells nothing
// that came of its stand-in dice.
void TellWritten(View& view, EntryNumber first, bool dry_run, bool hushed, HeldReport& own,
                 Sink& sink);

}  // namespace muster
