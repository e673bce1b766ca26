#include "cli/completion.h"

#include <fmt/format.h>

#include <map>
#include <ranges>
#include <set>

#include "campaign/table.h"
#include "rules/text.h"

namespace muster {
namespace {

// What may follow each run of words: further words, or the options of the command that they make.
std::map<std::string, std::set<std::string>> Completions() {
  std::map<std::string, std::set<std::string>> next;
  for (const Topic& topic : Topics()) {
    for (const CommandRow& row : topic.rows) {
      const std::vector<std::string> words = Split(row.words);
      next[""].insert(words[0]);
      next["help"].insert(words[0]);
      if (words.size() > 1) next[words[0]].insert(words[1]);
      std::set<std::string>& options = next[std::string(row.words)];
      options.insert({"--json", "--csv", "--markdown", "--help"});
      for (const Param* param : row.AllParams()) {
        if (param->is_option()) options.emplace(param->name);
        if (param->is_option()) continue;
        for (std::string& choice : param->Choices()) options.insert(std::move(choice));
      }
    }
  }
  return next;
}

// Calls `visit` with the words of each command, and each of its options that has choices.
void ForEachChoice(const std::function<void(std::string_view, const Param&)>& visit) {
  for (const Topic& topic : Topics()) {
    for (const CommandRow& row : topic.rows) {
      for (const Param* param : row.AllParams()) {
        if (param->is_option() && !param->Choices().empty()) visit(row.words, *param);
      }
    }
  }
}

// A statement, for bash or zsh, that sets $next by what has been $said.
std::string ShellCases() {
  std::string text = "  case $said in\n";
  ForEachChoice([&](std::string_view words, const Param& param) {
    text += fmt::format("    '{} '*'{} ') next='{}' ;;\n", words, param.name,
                        fmt::join(param.Choices(), " "));
  });
  const auto next = Completions();
  // In reverse, "battle start" comes before "battle", and that before anything.
  for (const auto& [said, words] : next | std::views::reverse) {
    text += fmt::format("    '{}{}'*) next='{}' ;;\n", said, said.empty() ? "" : " ",
                        fmt::join(words, " "));
  }
  return text + "  esac\n";
}

std::string BashCompletion() {
  return R"(_muster() {
  local next= said="${COMP_WORDS[*]:1:COMP_CWORD-1} "
)" + ShellCases() +
         R"(  COMPREPLY=($(compgen -W "$next" -- "${COMP_WORDS[COMP_CWORD]}"))
}
complete -o default -F _muster muster
)";
}

// It works both when it is sourced and when zsh loads it from a file called _muster.
std::string ZshCompletion() {
  return R"(#compdef muster
_muster() {
  local next= said="${words[2,CURRENT-1]} "
)" + ShellCases() +
         R"(  compadd -- ${=next} || _files
}
if [[ $funcstack[1] == _muster ]]; then _muster "$@"; else compdef _muster muster; fi
)";
}

std::string FishCondition(std::string_view said) {
  std::string condition = said.empty() ? "__fish_use_subcommand" : "true";
  for (const std::string& word : Split(said)) {
    condition += "; and __fish_seen_subcommand_from " + word;
  }
  return condition;
}

std::string FishCompletion() {
  std::string text;
  for (const auto& [said, words] : Completions()) {
    text += fmt::format("complete -c muster -n '{}' -a '{}'\n", FishCondition(said),
                        fmt::join(words, " "));
  }
  ForEachChoice([&](std::string_view words, const Param& param) {
    text += fmt::format("complete -c muster -n '{}' -l {} -x -a '{}'\n", FishCondition(words),
                        param.Key(), fmt::join(param.Choices(), " "));
  });
  return text;
}

}  // namespace

std::string CompletionScript(ShellKind shell) {
  switch (shell) {
    case ShellKind::kBash: return BashCompletion();
    case ShellKind::kZsh: return ZshCompletion();
    case ShellKind::kFish: break;
  }
  return FishCompletion();
}

}  // namespace muster
