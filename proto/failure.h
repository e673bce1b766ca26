// The one way in which a request fails: a cause, and what to do about it. It is thrown, so that a
// rule reads as the rule and not as the plumbing of its errors. Nothing is durable until a request
// commits, so unwinding is all the clean-up there is.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace muster {

// Why a request failed, for a program to act on. docs/server.md explains each.
enum class Code : uint8_t {
  kUsage,
  kDamage,
  kRule,
  kLimit,
  kUnknown,
  kWrongKind,
  kNameTaken,
  kTooEarly,
  kShort,
  kOccupied,
  kBuiltOn,
  kNotAllowed,
  kQuestion,
  kWrongDice,
  kStalePreview,
  kRepeatedId,
  kUnavailable,
};

// In the same order.
inline constexpr std::array<std::string_view, 17> kCodeNames = {
    "usage",      "damage",     "rule",          "limit",       "unknown",    "wrong-kind",
    "name-taken", "too-early",  "short",         "occupied",    "built-on",   "not-allowed",
    "question",   "wrong-dice", "stale-preview", "repeated-id", "unavailable"};

// A request that helps past a failure. It names each parameter by its key, such as "army" or "xp",
// and may leave some out for the person to fill in.
struct NextRequest {
  using Values = std::vector<std::pair<std::string, std::string>>;

  std::string command;  // Empty for the request that failed, with these values in place of its own.
  Values values;
};

inline NextRequest Try(std::string command, NextRequest::Values values = {}) {
  return {.command = std::move(command), .values = std::move(values)};
}

inline NextRequest AgainWith(std::string key, std::string value = "") {
  return {.values = {{std::move(key), std::move(value)}}};
}

// What a person must say before the request can go on. The answer is added to the field at fault.
struct Question {
  std::string prompt;
  int dice = 0;  // With none, the answer is yes or no.
  int sides = 0;
};

// What to do about a failure. The advice must make sense without the request, and in any interface.
struct Remedy {
  // NOLINTBEGIN(google-explicit-constructor)
  Remedy(const char* its_advice) : advice(its_advice) {}
  Remedy(std::string its_advice, std::optional<NextRequest> its_next = std::nullopt)
      : advice(std::move(its_advice)), next(std::move(its_next)) {}
  // NOLINTEND(google-explicit-constructor)

  std::string advice;
  std::optional<NextRequest> next;
  std::optional<Question> question;
  std::vector<std::string> choices;  // For the field at fault, where only the request shows them.
};

class Failure : public std::runtime_error {
 public:
  // The values are the program's exit codes.
  enum class Kind : uint8_t { kRefused = 1, kUsage = 2, kDamage = 3 };

  // `field` is the key of the parameter at fault, if one is.
  Failure(Code code, const std::string& cause, Remedy remedy, std::string field = "")
      : std::runtime_error(cause),
        code_(code),
        remedy_(std::move(remedy)),
        field_(std::move(field)) {}

  Code code() const { return code_; }
  Kind kind() const {
    if (code_ == Code::kUsage) return Kind::kUsage;
    return code_ == Code::kDamage ? Kind::kDamage : Kind::kRefused;
  }
  const Remedy& remedy() const { return remedy_; }
  const std::string& field() const { return field_; }

  // The same failure, with `place` (such as "Line 4") in front of its cause.
  Failure At(const std::string& place) const {
    return {code_, place + ": " + what(), remedy_, field_};
  }
  Failure In(std::string field) const { return {code_, what(), remedy_, std::move(field)}; }

 private:
  Code code_;
  Remedy remedy_;
  std::string field_;
};

// The order is understood, but the rules or the books forbid it.
[[noreturn]] inline void Refuse(const std::string& cause, Remedy remedy, Code code = Code::kRule,
                                std::string field = "") {
  throw Failure(code, cause, std::move(remedy), std::move(field));
}

// The command does not have the shape that its help describes.
[[noreturn]] inline void Misused(const std::string& cause, Remedy remedy, std::string field = "") {
  throw Failure(Code::kUsage, cause, std::move(remedy), std::move(field));
}

// Stored data is unreadable, or is not what it claims to be.
[[noreturn]] inline void Damaged(const std::string& cause, Remedy remedy) {
  throw Failure(Code::kDamage, cause, std::move(remedy));
}

}  // namespace muster
