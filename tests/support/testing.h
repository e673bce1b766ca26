// What every test file uses.
#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "rules/text.h"
#include "tests/support/game.h"

#define SKIP_WITHOUT_SHARED_DATA() \
  if (!std::filesystem::exists(kSharedData)) GTEST_SKIP() << "../shared/data is not here"

namespace muster {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

inline Json List(std::initializer_list<Json> values) { return std::vector(values); }

// How many random cases a test tries. MUSTER_SEEDS=N makes it N times as many.
inline int Seeds(int usual) {
  const char* times = std::getenv("MUSTER_SEEDS");
  return usual * (times == nullptr ? 1 : std::stoi(times));
}

}  // namespace muster
