#pragma once

#include <functional>
#include <optional>

#include "campaign/param.h"
#include "proto/report.pb.h"

namespace muster {

// A request's values, as they were given.
class Arguments {
 public:
  using ParamList = std::initializer_list<std::reference_wrapper<const Param>>;

  explicit Arguments(const pb::Request& request) : request_(request) {}

  const pb::Request& request() const { return request_; }

  const pb::Request::Argument* Find(const Param& param) const;
  bool Has(const Param& param) const { return Find(param) != nullptr; }
  bool HasAny(ParamList params) const;
  // Without spaces at its ends.
  std::string Typed(const Param& param, std::string_view otherwise = "") const;
  // Whether it was given as one of the words that it takes besides its type, such as "any".
  bool Says(const Param& param, std::string_view word) const;
  // The state of a pair of opposite switches, if either was given.
  std::optional<bool> Either(const Param& on, const Param& off) const;

  // Each fails as bad usage.
  void NeedAny(ParamList params) const;
  void AtMostOne(ParamList params) const;
  void NeedOne(ParamList params) const;
  [[noreturn]] void Misuse(const std::string& cause) const;

 private:
  const pb::Request& request_;
};

void AddArgument(pb::Request& request, std::string_view name, std::string value);
// In place of any values that it had.
void SetArgument(pb::Request& request, std::string_view name, std::string value);
// Adds --all, if the command takes it: a program cannot read that a list was cut short.
void AskForAll(pb::Request& request);

}  // namespace muster
