#include "cli/manuals.h"

#include <fmt/format.h>

#include <array>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>

#include "campaign/help.h"
#include "campaign/table.h"

namespace muster {
namespace {

// What leads up to each set of shared options, and a command that has them.
constexpr std::array kSharedOptions = {
    std::pair{"Commands that show the campaign also take:", "status"},
    std::pair{
        "Commands that write take the first three of these, and those that happen in the world "
        "take all:",
        "roll"}};

constexpr const char* kPageStart = R"(.TH MUSTER 1 "" Muster "User Commands"
.nh
.ad l
.SH NAME
muster \- keep the books of a tabletop campaign
.SH SYNOPSIS
.B muster
.I COMMAND
.RI [ OPTIONS ]
.SH DESCRIPTION
Muster records armies, battles, money, time and every die.
Nothing is overwritten, so you can see any earlier date, rewind to it, and prove a roll.
Begin with
.BR "muster init" .
)";

constexpr const char* kPageEnd = R"(.SH ENVIRONMENT
.TP
.B MUSTER_CAMPAIGN
The campaign's folder.
.TP
.B MUSTER_AUTHOR
Who entries are by; otherwise USER.
.TP
.B MUSTER_TOKEN
The token for a server.
.TP
.B NO_COLOR
Turns colour off.
.SH EXIT STATUS
0 done; 1 refused; 2 bad usage; 3 damage, or a failed verification.
.SH SEE ALSO
The tutorial, the rules and the examples, in the folder
.I share/doc/muster
under the prefix that Muster is installed in, such as
.IR /usr .
)";

// A line of text that roff will not take for a request, with what is `in ticks` in bold.
std::string Roff(std::string_view text) {
  std::string line = "\\&";
  bool bold = false;
  for (const char c : text) {
    switch (c) {
      case '`': line += std::exchange(bold, !bold) ? "\\fR" : "\\fB"; break;
      case '\\': line += "\\e"; break;
      case '-': line += "\\-"; break;
      case '\'': line += "\\(aq"; break;
      default: line += c;
    }
  }
  return line + "\n";
}

void AddParamList(std::span<const Param* const> params, std::string& text) {
  for (const Param* param : params) {
    text += ".TP\n" + Roff(fmt::format("`{}`", param->Bare())) + Roff(param->help);
  }
}

void AddParamTable(std::span<const Param* const> params, std::string& text) {
  if (!params.empty()) text += "\n| | |\n|---|---|\n";
  for (const Param* param : params) {
    text += fmt::format("| `{}` | {} |\n",
                        boost::algorithm::replace_all_copy(std::string(param->Bare()), "|", "\\|"),
                        param->help);
  }
}

}  // namespace

std::string ReferenceManual() {
  std::string text = fmt::format(
      "# Commands\n\nThis page is made from the command table, by `muster help --manual`. "
      "[usage.md](usage.md) explains dates, amounts, names and output.\n\n{}\n",
      kEverywhere);
  for (const auto& [lead, example] : kSharedOptions) {
    text += fmt::format("\n{}\n", lead);
    AddParamTable(CommandNamed(example).SharedParams(), text);
  }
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

std::string ManualPage() {
  std::string text = fmt::format("{}.SH OPTIONS\n{}", kPageStart, Roff(kEverywhere));
  for (const auto& [lead, example] : kSharedOptions) {
    text += ".PP\n" + Roff(lead);
    AddParamList(CommandNamed(example).SharedParams(), text);
  }
  for (const Topic& topic : Topics()) {
    text += fmt::format(".SH {}\n", boost::algorithm::to_upper_copy(std::string(topic.title)));
    for (const CommandRow& row : topic.rows) {
      text += fmt::format(".SS {}\n{}.PP\n{}", row.words, Roff(fmt::format("`{}`", row.Synopsis())),
                          Roff(fmt::format("{}. {}", row.summary, row.details)));
      AddParamList(row.params, text);
      text += ".PP\n" + Roff(fmt::format("Example: `muster {}`", row.example));
    }
  }
  return text + kPageEnd;
}

}  // namespace muster
