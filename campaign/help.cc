#include "campaign/help.h"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <map>
#include <ranges>
#include <set>

#include "campaign/table.h"
#include "proto/failure.h"
#include "rules/text.h"

namespace muster {
namespace {

constexpr const char* kEverywhere =
    "Every command takes -C DIR to name the campaign's folder (otherwise MUSTER_CAMPAIGN, or the "
    "working folder or one above it) or --remote URL to use a server with MUSTER_TOKEN, and "
    "--json, --csv or --markdown.";

std::string_view Bare(const Param& param) {
  std::string_view text = param.synopsis;
  if (param.repeats) text.remove_suffix(3);
  return param.required ? text : text.substr(1, text.size() - 2);
}

void ShowCommand(const CommandRow& row, Report& report) {
  report.Heading("{}", row.Synopsis());
  report.Say("{}.", row.summary);
  if (!row.details.empty()) report.Say("{}", row.details);
  report.Table({"arguments", ""}, {{"name", " "}, {"help", " "}});
  for (const Param* param : row.AllParams()) {
    report.Row({Cell::Command(std::string(Bare(*param))), param->help});
  }
  report.Field("example", "Example:", Cell::Command(fmt::format("muster {}", row.example)));
}

// Lists the commands that start with `prefix`. Returns whether there were any.
bool ListCommands(std::string_view prefix, Report& report) {
  bool any = false;
  report.Table({"commands", ""}, {{"", " "}, {"topic", ""}, {"command", " "}, {"summary", " "}});
  for (const Topic& topic : Topics()) {
    std::string_view title = topic.title;
    for (const CommandRow& row : topic.rows) {
      if (!row.words.starts_with(prefix)) continue;
      report.Row({std::exchange(title, ""), topic.title, Cell::Command(std::string(row.words)),
                  row.summary});
      any = true;
    }
  }
  return any;
}

void AddParamTable(std::span<const Param> params, std::string& text) {
  if (!params.empty()) text += "\n| | |\n|---|---|\n";
  for (const Param& param : params) {
    text += fmt::format("| `{}` | {} |\n",
                        boost::algorithm::replace_all_copy(std::string(Bare(param)), "|", "\\|"),
                        param.help);
  }
}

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

std::string BashCompletion() {
  std::string text =
      "_muster() {\n  local words= said=\"${COMP_WORDS[*]:1:COMP_CWORD-1} \"\n  case $said in\n";
  const auto next = Completions();
  // In reverse, "battle start" comes before "battle", and that before anything.
  for (const auto& [said, words] : next | std::views::reverse) {
    text += fmt::format("    '{}{}'*) words='{}' ;;\n", said, said.empty() ? "" : " ",
                        fmt::join(words, " "));
  }
  return text +
         "  esac\n  COMPREPLY=($(compgen -W \"$words\" -- \"${COMP_WORDS[COMP_CWORD]}\"))\n}\n"
         "complete -o default -F _muster muster\n";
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

void ShowHelp(std::string_view words, Report& report) {
  if (const CommandRow* row = FindCommand(words)) {
    ShowCommand(*row, report);
    ListCommands(fmt::format("{} ", words), report);
    return;
  }
  if (words.empty()) report.Heading("Muster keeps the books of a tabletop campaign.");
  if (!ListCommands(words.empty() ? "" : fmt::format("{} ", words), report)) CommandNamed(words);
  report.Say("{} shows a command's options and an example.", Cell::Command("muster help COMMAND"));
  if (words.empty()) report.Say("{}", kEverywhere);
}

std::string ReferenceManual() {
  std::string text = fmt::format(
      "# Commands\n\nThis page is made from the command table, by `muster help --manual`. "
      "[usage.md](usage.md) explains dates, amounts, names and output.\n\n{}\n\nCommands that show "
      "the "
      "campaign also take:\n",
      kEverywhere);
  AddParamTable(CommandNamed("status").SharedParams(), text);
  text +=
      "\nCommands that write take the first two of these, and those that happen in the world take "
      "all:\n";
  AddParamTable(CommandNamed("roll").SharedParams(), text);
  for (const Topic& topic : Topics()) {
    text += fmt::format("\n## {}\n", topic.title);
    for (const CommandRow& row : topic.rows) {
      text += fmt::format("\n### {}\n\n`{}`\n\n{}.{}{}\n", row.words, row.Synopsis(), row.summary,
                          row.details.empty() ? "" : " ", row.details);
      AddParamTable(row.params, text);
      text += fmt::format("\n    muster {}\n", row.example);
    }
  }
  return text;
}

std::string CompletionScript(std::string_view shell) {
  if (shell == "bash") return BashCompletion();
  if (shell == "zsh") return "autoload -U +X bashcompinit && bashcompinit\n" + BashCompletion();
  if (shell == "fish") return FishCompletion();
  Misused(fmt::format("There is no completion for \"{}\".", Shorten(shell)),
          "Give bash, zsh or fish.");
}

}  // namespace muster
