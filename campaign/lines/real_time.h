#pragma once

#include <cstdint>
#include <string_view>

namespace muster {

// Seconds since 1970, from such as 2027-01-09T19:00+01:00 or "2027-01-09 7pm". One with no offset
// is in this machine's zone.
int64_t ParseRealTime(std::string_view text);

}  // namespace muster
