#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "proto/report.pb.h"

namespace muster {

// A request's values, by the names in its row.
class Arguments {
 public:
  explicit Arguments(const pb::Request& request) : request_(request) {}

  const pb::Request& request() const { return request_; }
  bool Has(std::string_view name) const { return Find(name) != nullptr; }
  // Without spaces at its ends.
  std::string Text(std::string_view name, std::string_view otherwise = "") const;
  // A file's contents, untouched.
  std::string_view Bytes(std::string_view name) const;
  std::vector<std::string> All(std::string_view name) const;
  // A whole number. One too large for an int comes back as the largest, and so fails its limit.
  int Int(std::string_view name, int otherwise = 0) const;
  // The state of a pair of opposite switches, if either was given.
  std::optional<bool> Either(std::string_view on, std::string_view off) const;

  // Each fails as bad usage.
  void NeedAny(std::initializer_list<std::string_view> names) const;
  void AtMostOne(std::initializer_list<std::string_view> names) const;
  [[noreturn]] void Misuse(const std::string& cause) const;

 private:
  const std::string* Find(std::string_view name) const;

  const pb::Request& request_;
};

void AddArgument(pb::Request& request, std::string_view name, std::string value);
// Adds --all, if the command takes it: a program cannot read that a list was cut short.
void AskForAll(pb::Request& request);

}  // namespace muster
