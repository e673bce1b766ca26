#pragma once

#include "proto/entry.pb.h"

namespace muster {

// Whether an event's columns agree in length and its faces fit their dice. Protobuf does not check
// an index, and an archive or a receipt can come from anyone, so all readers rely on this.
bool IsWellFormed(const pb::Event& event);

}  // namespace muster
