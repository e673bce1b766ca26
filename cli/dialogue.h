#pragma once

#include <functional>

#include "cli/console.h"

namespace muster {

// Sends a request and, for as long as it is refused with a question that was asked for (by `--dice
// ask` or `--prevent ask`), puts that to the person and sends it again with their answer.
// `step_back` comes before each question: it must let go of the campaign, and show all that came
// before.
void Converse(pb::Request request, const Console& console,
              const std::function<void(const pb::Request&)>& send,
              const std::function<void()>& step_back);

}  // namespace muster
