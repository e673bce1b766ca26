#include "campaign/next_request.h"

#include <fmt/format.h>

#include "campaign/access/permission.h"
#include "campaign/arguments.h"
#include "campaign/params.h"
#include "rules/text.h"

namespace muster {
namespace {

// None if the request has what is not text, such as a file or an id: its sender must change it.
std::optional<NextRequest> Changed(const pb::Request& request, const CommandRow& row,
                                   const NextRequest& change) {
  pb::Request changed = request;
  for (const auto& [key, value] : change.values) {
    if (row.Find(key) == nullptr) return std::nullopt;
    SetArgument(changed, row.Find(key)->name, value);
  }
  NextRequest next = Try(request.command());
  for (const pb::Request::Argument& argument : changed.arguments()) {
    const Param* param = row.Find(argument.name());
    if (param->type == Type::kFile || argument.has_number()) return std::nullopt;
    if (param == &shared::kExpect) continue;
    next.values.emplace_back(argument.name(), argument.value());
  }
  return next;
}

}  // namespace

Failure Resolved(const Failure& failure, const pb::Request& request, const Caller& caller) {
  const CommandRow* row = FindCommand(request.command());
  if (row == nullptr) return failure;
  Remedy remedy = failure.remedy();
  if (remedy.next && remedy.next->command.empty()) {
    remedy.next = Changed(request, *row, *remedy.next);
  } else if (remedy.next && !MayAskFor(caller, CommandNamed(remedy.next->command))) {
    remedy.next.reset();
    if (caller.role == Role::kPlayer) remedy.advice += " Your referee can help with that.";
  }
  const Param* field = row->Find(failure.field());
  return {failure.code(), failure.what(), std::move(remedy),
          field == nullptr ? "" : std::string(field->name)};
}

std::optional<pb::Request> NextRequestOf(const Failure& failure) {
  const std::optional<NextRequest>& next = failure.remedy().next;
  const CommandRow* row = next ? FindCommand(next->command) : nullptr;
  if (row == nullptr) return std::nullopt;
  pb::Request request;
  request.set_command(next->command);
  for (const auto& [key, value] : next->values) {
    const Param* param = row->Find(key);
    if (param == nullptr) return std::nullopt;
    AddArgument(request, param->name, value);
  }
  return request;
}

std::string CommandLineOf(const pb::Request& request) {
  std::string line = "muster " + request.command();
  for (const Param* param : CommandNamed(request.command()).AllParams()) {
    if (param->required && !Arguments(request).Has(*param)) {
      line += fmt::format(" {}", param->Bare());
    }
    for (const pb::Request::Argument& argument : request.arguments()) {
      if (argument.name() != param->name) continue;
      if (param->is_option()) line += " " + argument.name();
      if (param->type != Type::kSwitch) line += " " + Quoted(argument.value());
    }
  }
  return line;
}

}  // namespace muster
