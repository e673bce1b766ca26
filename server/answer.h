// A whole report, held to be sent.
#pragma once

#include <functional>

#include "projections/report/report.h"
#include "proto/failure.h"

namespace muster {

// Runs `work`, and gathers its report and its failure. Its progress goes to `live`.
pb::Answer Gather(const std::function<void(Sink&)>& work, Sink* live = nullptr);

pb::Answer FailedAnswer(const Failure& failure);
void ThrowIfFailed(const pb::Answer& answer);

// Plays the pieces of an answer into a sink.
class Delivery {
 public:
  explicit Delivery(Sink& sink) : sink_(sink) {}

  void Put(const pb::Answer& piece);
  // Whether the sink has had anything but progress.
  bool begun() const { return begun_; }

 private:
  Sink& sink_;
  int columns_ = 0;
  bool begun_ = false;
};

}  // namespace muster
