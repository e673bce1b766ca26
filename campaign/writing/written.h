#pragma once

#include "projections/report/report.h"
#include "projections/view.h"

namespace muster {

// The field of a dry run's answer that holds its fingerprint.
inline constexpr std::string_view kPreviewKey = "preview";

// Of what a dry run staged from `first` on. It changes with what the entries do, and not with their
// numbers, so that other people's play spoils a preview only if it matters. It holds nothing
// sealed.
std::string Fingerprint(View& view, EntryNumber first);

// The answer to a request that wrote from `first` to the view's last: its entries in words unless
// `hushed`, then the handler's `own` report, then the entries' numbers. A dry run tells nothing
// that came of its stand-in dice.
void TellWritten(View& view, EntryNumber first, bool dry_run, bool hushed, HeldReport& own,
                 Sink& sink);

}  // namespace muster
