#pragma once

#include <functional>
#include <string_view>

#include "ledger/log.h"
#include "projections/entries.h"

namespace muster {

// Visits every entry of a log in order, while other threads fetch and parse those that come next.
// The entries must all be committed. A fault in one is thrown only when its turn comes.
void ReadAhead(const Log& log,
               const std::function<void(const pb::Entry&, std::string_view bytes)>& visit);

}  // namespace muster
