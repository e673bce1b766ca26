#pragma once

#include <filesystem>
#include <functional>

#include "projections/report/report.h"

namespace muster {

// `muster serve`. It reports the referee's link, calls `ready`, and serves until it is stopped.
void Serve(const std::filesystem::path& ledger, const pb::Request& request, Sink& sink,
           const std::function<void()>& ready);

}  // namespace muster
