#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

namespace muster {

// The one way in which a request fails: a cause, and what to do about it. It is thrown, so that a
// rule reads as the rule and not as the plumbing of its errors. Nothing is durable until a request
// commits, so unwinding is all the clean-up there is.
class Failure : public std::runtime_error {
 public:
  // The values are the program's exit codes.
  enum class Kind : uint8_t { kRefused = 1, kUsage = 2, kDamage = 3 };

  Failure(Kind kind, const std::string& cause, std::string next_step)
      : std::runtime_error(cause), kind_(kind), next_step_(std::move(next_step)) {}

  Kind kind() const { return kind_; }
  const std::string& next_step() const { return next_step_; }

  // The same failure, with `place` (such as "Line 4") in front of its cause.
  Failure At(const std::string& place) const { return {kind_, place + ": " + what(), next_step_}; }

 private:
  Kind kind_;
  std::string next_step_;
};

// The order is understood, but the rules or the books forbid it.
[[noreturn]] inline void Refuse(const std::string& cause, std::string next_step) {
  throw Failure(Failure::Kind::kRefused, cause, std::move(next_step));
}

// The command does not have the shape that its help describes.
[[noreturn]] inline void Misused(const std::string& cause, std::string next_step) {
  throw Failure(Failure::Kind::kUsage, cause, std::move(next_step));
}

// Stored data is unreadable, or is not what it claims to be.
[[noreturn]] inline void Damaged(const std::string& cause, std::string next_step) {
  throw Failure(Failure::Kind::kDamage, cause, std::move(next_step));
}

}  // namespace muster
