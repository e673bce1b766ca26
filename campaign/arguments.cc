#include "campaign/arguments.h"

#include <fmt/core.h>

#include <algorithm>

#include "campaign/params.h"
#include "campaign/table.h"
#include "proto/failure.h"
#include "rules/text.h"

namespace muster {

const Argument* Arguments::Find(const Param& param) const {
  const auto found = std::ranges::find(request_.arguments(), param.name, &Argument::name);
  return found == request_.arguments().end() ? nullptr : &*found;
}

bool Arguments::HasAny(ParamList params) const {
  return std::ranges::any_of(params, [&](const Param& param) { return Has(param); });
}

std::string Arguments::Typed(const Param& param, std::string_view otherwise) const {
  return Has(param) ? TextOf(*Find(param)) : std::string(otherwise);
}

bool Arguments::Says(const Param& param, std::string_view word) const {
  return Fold(Typed(param)) == word;
}

std::optional<bool> Arguments::Either(const Param& on, const Param& off) const {
  AtMostOne({on, off});
  return HasAny({on, off}) ? std::optional(Has(on)) : std::nullopt;
}

void Arguments::NeedAny(ParamList params) const {
  if (HasAny(params)) return;
  std::vector<std::string> names;
  for (const Param& param : params) names.emplace_back(param.name);
  Misuse(fmt::format("`{}` needs {}.", request_.command(), Listed(names, "or")));
}

void Arguments::AtMostOne(ParamList params) const {
  std::vector<std::string> given;
  for (const Param& param : params) {
    if (Has(param)) given.emplace_back(param.name);
  }
  if (given.size() > 1) Misuse(Listed(given) + " cannot be given together.");
}

void Arguments::NeedOne(ParamList params) const {
  NeedAny(params);
  AtMostOne(params);
}

void Arguments::Misuse(const std::string& cause) const {
  CommandNamed(request_.command()).Misuse(cause);
}

void AddArgument(pb::Request& request, std::string_view name, std::string value) {
  pb::Request::Argument& argument = *request.add_arguments();
  argument.set_name(std::string(name));
  argument.set_value(std::move(value));
}

void SetArgument(pb::Request& request, std::string_view name, std::string value) {
  auto& all = *request.mutable_arguments();
  all.erase(std::ranges::remove(all, name, &Argument::name).begin(), all.end());
  AddArgument(request, name, std::move(value));
}

void AskForAll(pb::Request& request) {
  const CommandRow* row = FindCommand(request.command());
  // Where a command writes, --all lengthens only what people are told.
  if (row == nullptr || row->access.writes() || row->Find(shared::kAll.name) == nullptr) return;
  if (!Arguments(request).Has(shared::kAll)) AddArgument(request, shared::kAll.name, "");
}

}  // namespace muster
