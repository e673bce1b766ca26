#pragma once

#include "campaign/writer.h"
#include "projections/report/report.h"
#include "projections/view.h"

namespace muster {

// The answer to a request that wrote: its entries in words unless `hushed`, then the handler's
// `own` report, then the entries' numbers. A dry run tells nothing that came of its stand-in dice.
void TellWritten(View& view, const Writer& writer, bool hushed, HeldReport& own, Sink& sink);

}  // namespace muster
