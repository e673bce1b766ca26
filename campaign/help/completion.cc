#include "campaign/help/completion.h"

#include <fmt/format.h>

#include <map>
#include <ranges>
#include <set>

#include "campaign/table.h"
#include "proto/failure.h"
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
      }
    }
  }
  return next;
}

// A statement, for bash or zsh, that sets $next by what has been $said.
std::string ShellCases() {
  std::string text = "  case $said in\n";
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

std::string FishCompletion() {
  std::string text;
  for (const auto& [said, words] : Completions()) {
    std::string condition = said.empty() ? "__fish_use_subcommand" : "true";
    for (const std::string& word : Split(said)) {
      condition += "; and __fish_seen_subcommand_from " + word;
    }
    text += fmt::format("complete -c muster -n '{}' -a '{}'\n", condition, fmt::join(words, " "));
  }
  return text;
}

}  // namespace

std::string CompletionScript(std::string_view shell) {
  if (shell == "bash") return BashCompletion();
  if (shell == "zsh") return ZshCompletion();
  if (shell == "fish") return FishCompletion();
  Misused(fmt::format("There is no completion for \"{}\".", Shorten(shell)),
          "Give bash, zsh or fish.");
}

}  // namespace muster
