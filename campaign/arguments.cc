#include "campaign/arguments.h"

#include <fmt/core.h>

#include <algorithm>

#include "campaign/table.h"
#include "proto/failure.h"
#include "rules/text.h"

namespace muster {

const std::string* Arguments::Find(std::string_view name) const {
  for (const pb::Request::Argument& argument : request_.arguments()) {
    if (argument.name() == name) return &argument.value();
  }
  return nullptr;
}

std::string Arguments::Text(std::string_view name, std::string_view otherwise) const {
  return std::string(Has(name) ? Trim(Bytes(name)) : otherwise);
}

std::string_view Arguments::Bytes(std::string_view name) const {
  const std::string* value = Find(name);
  return value == nullptr ? std::string_view() : *value;
}

std::vector<std::string> Arguments::All(std::string_view name) const {
  std::vector<std::string> values;
  for (const pb::Request::Argument& argument : request_.arguments()) {
    if (argument.name() == name) values.emplace_back(Trim(argument.value()));
  }
  return values;
}

int Arguments::Int(std::string_view name, int otherwise) const {
  if (!Has(name)) return otherwise;
  const std::optional<int64_t> number = ParseCount(Text(name));
  if (!number) {
    Misuse(fmt::format("{} must be a whole number, and \"{}\" is not.", name, Shorten(Text(name))));
  }
  return static_cast<int>(std::clamp<int64_t>(*number, -INT32_MAX, INT32_MAX));
}

std::optional<bool> Arguments::Either(std::string_view on, std::string_view off) const {
  AtMostOne({on, off});
  return Has(on) || Has(off) ? std::optional(Has(on)) : std::nullopt;
}

void Arguments::NeedAny(std::initializer_list<std::string_view> names) const {
  if (std::ranges::any_of(names, [&](std::string_view name) { return Has(name); })) return;
  Misuse(fmt::format("`{}` needs {}.", request_.command(),
                     Listed(std::vector<std::string>(names.begin(), names.end()), "or")));
}

void Arguments::AtMostOne(std::initializer_list<std::string_view> names) const {
  std::vector<std::string> given;
  for (const std::string_view name : names) {
    if (Has(name)) given.emplace_back(name);
  }
  if (given.size() > 1) Misuse(Listed(given) + " cannot be given together.");
}

void Arguments::Misuse(const std::string& cause) const {
  CommandNamed(request_.command()).Misuse(cause);
}

void AddArgument(pb::Request& request, std::string_view name, std::string value) {
  pb::Request::Argument& argument = *request.add_arguments();
  argument.set_name(std::string(name));
  argument.set_value(std::move(value));
}

void AskForAll(pb::Request& request) {
  const CommandRow* row = FindCommand(request.command());
  // Where a command writes, --all lengthens only what people are told.
  if (row == nullptr || row->access.writes() ||
      std::ranges::count(row->params, "--all", &Param::name) == 0) {
    return;
  }
  if (!Arguments(request).Has("--all")) AddArgument(request, "--all", "");
}

}  // namespace muster
