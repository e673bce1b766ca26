// From a failure's next request, which has only keys, to one that can be sent.
#pragma once

#include "campaign/caller.h"
#include "proto/failure.h"
#include "proto/report.pb.h"

namespace muster {

// The failure as it stands for this request and caller: with a whole next request, if it is one
// that they may make, and with no field that the command lacks.
Failure Resolved(const Failure& failure, const pb::Request& request, const Caller& caller);

// With its parameters by their names. None if the failure has none, or only part of one.
std::optional<pb::Request> NextRequestOf(const Failure& failure);

// The request as a command to type, with a placeholder for each value that it still needs.
std::string CommandLineOf(const pb::Request& request);

}  // namespace muster
