#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "proto/failure.h"

namespace muster {

// Gathers the faults of a file, so that all are named at once.
class Faults {
 public:
  // Past a hundred faults it refuses at once, since the rest would tell nobody more.
  void Try(size_t line, std::string_view column, const auto& attempt) {
    try {
      attempt();
    } catch (const Failure& failure) {
      if (failure.kind() == Failure::Kind::kDamage || full()) throw;
      Add(line, column, failure);
    }
  }
  void RefuseIfAny() const;

 private:
  static constexpr size_t kMostNamed = 100;

  bool full() const { return by_line_.size() >= kMostNamed; }
  void Add(size_t line, std::string_view column, const Failure& failure);

  std::multimap<size_t, std::string> by_line_;
  std::set<std::string> advised_;  // Each next step is given once.
};

}  // namespace muster
