#include "campaign/table.h"

#include <fmt/core.h>

#include <algorithm>

#include "campaign/commands/topics.h"
#include "campaign/params.h"
#include "proto/failure.h"
#include "rules/text.h"
#include "rules/types.h"

namespace muster {
namespace {

constexpr std::array<const Param*, 2> kMomentParams = {&shared::kAt, &shared::kAsOf};
// The first three are those of any command that writes.
constexpr std::array<const Param*, 7> kWritingParams = {
    &shared::kBy,   &shared::kDryRun, &shared::kExpect, &shared::kOn,
    &shared::kNote, &shared::kCut,    &shared::kDice};

void CheckArgument(const CommandRow& row, const Argument& argument) {
  const Param* param = row.Find(argument.name());
  if (param == nullptr || param->name != argument.name()) {
    row.Misuse(fmt::format("`{}` takes no argument called \"{}\".{}", row.words,
                           Shorten(argument.name()),
                           param == nullptr ? "" : fmt::format(" Its name is {}.", param->name)));
  }
  if (argument.has_number() && param->type != Type::kSubject && param->type != Type::kDate) {
    row.Misuse(fmt::format("{} takes no id or day.", param->name), param->Key());
  }
  try {
    param->Check(argument.value());
  } catch (const Failure& failure) {
    throw failure.In(param->Key());
  }
}

}  // namespace

std::span<const Param* const> CommandRow::SharedParams() const {
  if (access.needs == Access::kMoment) return kMomentParams;
  if (access.needs == Access::kPlay) return kWritingParams;
  return std::span(kWritingParams).first(access.needs == Access::kEntries ? 3 : 0);
}

std::vector<const Param*> CommandRow::AllParams() const {
  std::vector<const Param*> all(params.begin(), params.end());
  all.insert(all.end(), SharedParams().begin(), SharedParams().end());
  return all;
}

const Param* CommandRow::Find(std::string_view name) const {
  const std::vector<const Param*> all = AllParams();
  auto found = std::ranges::find(all, name, &Param::name);
  if (found == all.end()) found = std::ranges::find(all, name, &Param::Key);
  return found == all.end() ? nullptr : *found;
}

std::string CommandRow::Synopsis() const {
  std::string text = fmt::format("muster {}", words);
  for (const Param* param : params) text += fmt::format(" {}", param->synopsis);
  return text;
}

void CommandRow::Misuse(const std::string& cause, std::string field) const {
  Misused(cause, fmt::format("For example: `muster {}`. See `muster help {}`.", example, words),
          std::move(field));
}

const std::vector<Topic>& Topics() {
  static const std::vector<Topic> topics = [] {
    std::vector<Topic> all;
    all.reserve(kTopics.size());
    for (const auto topic : kTopics) all.push_back(topic());
    return all;
  }();
  return topics;
}

const CommandRow* FindCommand(std::string_view words) {
  for (const Topic& topic : Topics()) {
    const auto row = std::ranges::find(topic.rows, words, &CommandRow::words);
    if (row != topic.rows.end()) return &*row;
  }
  return nullptr;
}

const CommandRow& CommandNamed(std::string_view words) {
  if (const CommandRow* row = FindCommand(words)) return *row;
  const std::string first(words.substr(0, words.find(' ')));
  std::vector<std::string> all;
  std::vector<std::string> family;
  for (const Topic& topic : Topics()) {
    for (const CommandRow& row : topic.rows) {
      all.emplace_back(row.words);
      if (row.words.starts_with(first + " ")) {
        family.emplace_back(row.words.substr(first.size() + 1));
      }
    }
  }
  if (first != words && family.empty() && FindCommand(first) != nullptr) {
    FindCommand(first)->Misuse(
        fmt::format("The command is `{}` alone, and the rest belongs among its arguments.", first));
  }
  if (!family.empty()) {
    Misused(fmt::format("`{}` must be followed by {}.", first, Listed(family, "or")),
            fmt::format("{}See `muster help {}`.", first == words ? "" : Suggestion(words, all),
                        first));
  }
  Misused(fmt::format("There is no command \"{}\".", Shorten(first)),
          Suggestion(first, all) + "`muster help` lists them.");
}

const CommandRow& CheckRequest(const pb::Request& request) {
  const CommandRow& row = CommandNamed(request.command());
  for (const Argument& argument : request.arguments()) CheckArgument(row, argument);
  for (const Param* param : row.AllParams()) {
    const auto count =
        std::ranges::count(request.arguments(), param->name, &pb::Request::Argument::name);
    if (count == 0 && param->required) {
      row.Misuse(fmt::format("`{}` needs {}.", row.words, param->synopsis), param->Key());
    }
    if (count > 1 && !param->repeats) {
      row.Misuse(fmt::format("{} is given more than once.", param->name), param->Key());
    }
  }
  return row;
}

}  // namespace muster
