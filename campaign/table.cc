#include "campaign/table.h"

#include <fmt/core.h>

#include <algorithm>

#include "campaign/commands/topics.h"
#include "proto/failure.h"
#include "rules/text.h"
#include "rules/types.h"

namespace muster {
namespace {

constexpr int kMaxListLength = 1'000'000;

std::span<const Param> MomentParams() {
  static const std::vector<Param> params = {
      {"[--at DATE]", "As things stood at the end of that in-world date"},
      {"[--as-of ENTRY]", "As the books stood just after that entry"}};
  return params;
}

// Those of any command that writes come first.
std::span<const Param> WritingParams() {
  static const std::vector<Param> params = {
      {"[--by NAME]", "Who is entering it; otherwise MUSTER_AUTHOR, or your login name"},
      {"[--dry-run]", "Show what it would do, cost and risk; write and roll nothing"},
      {"[--on DATE]", "Its in-world date; otherwise today, or its subject's date if that is later"},
      {"[--note TEXT]", "A remark to keep with the entry"},
      {"[--cut TEXT]", "A player's words, mixed into the dice so that nobody can foresee them"},
      {"[--dice FACES]",
       "Real dice, in order, such as 3,4,1; or `ask`, to be asked for each roll"}};
  return params;
}

}  // namespace

Param::Param(std::string_view its_synopsis, std::string_view its_help)
    : synopsis(its_synopsis), help(its_help), name(its_synopsis) {
  repeats = name.ends_with("...");
  if (repeats) name.remove_suffix(3);
  required = !name.starts_with('[');
  if (!required) name = name.substr(1, name.size() - 2);
  const size_t space = name.find(' ');
  if (!is_option()) placeholder = name;
  if (space != std::string_view::npos) placeholder = name.substr(space + 1);
  name = name.substr(0, space);
}

std::span<const Param> CommandRow::SharedParams() const {
  switch (access.needs) {
    case Access::kMoment: return MomentParams();
    case Access::kEntries: return WritingParams().first(2);
    case Access::kPlay: return WritingParams();
    default: return {};
  }
}

std::vector<const Param*> CommandRow::AllParams() const {
  std::vector<const Param*> all;
  all.reserve(params.size());
  for (const Param& param : params) all.push_back(&param);
  for (const Param& param : SharedParams()) {
    if (std::ranges::count(params, param.name, &Param::name) == 0) all.push_back(&param);
  }
  return all;
}

bool CommandRow::TakesContents(const Param& param) const {
  return param.placeholder.ends_with("FILE") && !access.local && param.name != "--output";
}

std::string CommandRow::Synopsis() const {
  std::string text = fmt::format("muster {}", words);
  for (const Param& param : params) text += fmt::format(" {}", param.synopsis);
  return text;
}

void CommandRow::Misuse(const std::string& cause) const {
  Misused(cause, fmt::format("For example: `muster {}`. See `muster help {}`.", example, words));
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
  const std::vector<const Param*> params = row.AllParams();
  for (const pb::Request::Argument& argument : request.arguments()) {
    const auto param = std::ranges::find(params, argument.name(), &Param::name);
    if (param == params.end()) {
      row.Misuse(fmt::format("`{}` takes no {}.", row.words, Shorten(argument.name())));
    }
    if ((*param)->is_switch() && !argument.value().empty() && argument.value() != "true") {
      Misused(fmt::format("{} is a switch, and takes no other value.", argument.name()),
              "Give it as true or false, or leave it out.");
    }
    if (row.TakesContents(**param)) continue;
    // A list of soldiers or of faces is kept as numbers, which have limits of their own.
    const bool is_list = (*param)->placeholder == "NUMBERS" || (*param)->placeholder == "FACES";
    CheckLength(argument.value(), is_list ? kMaxListLength : kMaxNoteLength,
                "text for " + argument.name());
    if (!IsUtf8(argument.value())) {
      Misused(fmt::format("The text given for {} is not valid UTF-8.", argument.name()),
              "Type it again, or set your terminal or editor to UTF-8.");
    }
  }
  for (const Param* param : params) {
    const auto count =
        std::ranges::count(request.arguments(), param->name, &pb::Request::Argument::name);
    if (count == 0 && param->required) {
      row.Misuse(fmt::format("`{}` needs {}.", row.words, param->synopsis));
    }
    if (count > 1 && !param->repeats) {
      row.Misuse(fmt::format("{} is given more than once.", param->name));
    }
  }
  return row;
}

void RefuseAsLocal(const CommandRow& row) {
  Refuse(fmt::format("`{}` can only be typed at the machine that holds the campaign.", row.words),
         "Give it there, as a command of its own.");
}

std::string_view Param::Bare() const {
  std::string_view text = synopsis;
  if (repeats) text.remove_suffix(3);
  return required ? text : text.substr(1, text.size() - 2);
}

}  // namespace muster
