// A whole report, held to be sent.
#pragma once

#include <chrono>
#include <functional>
#include <optional>

#include "projections/report/report.h"
#include "proto/failure.h"

namespace muster {

// Runs `work`, and gathers its report and its failure. Work that reads can be given a `budget`:
// past that time, or past the limit on an answer's size, it is stopped with a refusal.
pb::Answer Gather(const std::function<void(Sink&)>& work,
                  std::optional<std::chrono::seconds> budget = std::nullopt);
pb::Answer FailedAnswer(const Failure& failure);
// A refusal concerns one request, but damage must stop the work around it too.
void ThrowIfDamaged(const pb::Answer& answer);

// Plays an answer into a sink, and throws its failure.
void Deliver(const pb::Answer& answer, Sink& sink);

}  // namespace muster
