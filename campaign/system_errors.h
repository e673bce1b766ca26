#pragma once

#include <functional>

namespace muster {

// Runs `work`, and turns what the system throws into a Failure.
void WithSystemErrors(const std::function<void()>& work);

}  // namespace muster
