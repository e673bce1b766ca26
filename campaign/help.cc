#include "campaign/help.h"

#include <fmt/format.h>

#include <utility>

#include "campaign/table.h"

namespace muster {
namespace {

void ShowCommand(const CommandRow& row, Report& report) {
  report.Heading("{}", row.Synopsis());
  report.Say("{}.", row.summary);
  if (!row.details.empty()) report.Say("{}", row.details);
  report.Table({"arguments", ""}, {{"name", " "}, {"help", " "}});
  for (const Param* param : row.AllParams()) {
    report.Row({Cell::Command(std::string(param->Bare())), param->help});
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

}  // namespace muster
