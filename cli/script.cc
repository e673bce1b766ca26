#include "cli/script.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "campaign/arguments.h"
#include "campaign/params.h"
#include "cli/dialogue.h"
#include "rules/text.h"

namespace muster {
namespace {

// The most that a script holds back before it syncs and shows it.
constexpr size_t kMostHeldBytes = size_t{1} << 20U;

// A backslash after a space carries a line on to the next, except in a comment.
std::string TakeLine(std::string_view& text, size_t& lines_read) {
  std::string line;
  while (true) {
    const std::string_view piece = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(piece.size() + 1, text.size()));
    ++lines_read;
    line += piece;
    if (!Trim(piece).ends_with(" \\") || Trim(piece).starts_with('#') || text.empty()) return line;
    line.resize(line.rfind('\\'));
  }
}

Failure WithRemark(const Failure& failure, const char* remark) {
  return {failure.code(), fmt::format("{}\n{}", failure.what(), remark), failure.remedy(),
          failure.field()};
}

class Script {
 public:
  Script(Backend& backend, Format format, const Console& console, Spool& spool)
      : backend_(backend), format_(format), console_(console), spool_(spool) {}

  void Run(std::string_view text) {
    for (size_t lines_read = 0; !text.empty();) {
      const size_t number = lines_read + 1;
      const std::string line = TakeLine(text, lines_read);
      try {
        WithSystemErrors([&] { RunLine(Trim(line)); });
      } catch (const Failure& failure) {
        Show();
        throw WithRemark(failure, "The lines before it stand.").At(fmt::format("Line {}", number));
      }
      if (backend_.staged_bytes() + held_.view().size() > kMostHeldBytes) Show();
    }
    Show();
  }

 private:
  void RunLine(std::string_view line) {
    // Lines that were copied from a chat or the manual come with their fence and their prompt.
    if (line.starts_with("```")) return;
    std::vector<std::string> words = SplitWords(line);
    for (const std::string_view start : {"$", "muster"}) {
      if (!words.empty() && Fold(words.front()) == start) words.erase(words.begin());
    }
    if (words.empty()) return;
    Invocation invocation = ParseCommandLine(words);
    if (invocation.row->words == "roll" && line.find("--secret") != std::string_view::npos &&
        !Arguments(invocation.request).Has(shared::kSecret)) {
      Misused("Its --secret is in a comment, so the roll would be public.",
              "Put the dice and their # remark in quotes.");
    }
    if (invocation.campaign || invocation.remote || invocation.row->words == "init") {
      Misused("A script plays in the one campaign that `run` was given.",
              "Make it first with `muster init`, and leave out -C and --remote.");
    }
    const Format format = invocation.format.value_or(format_);
    Complete(invocation, format, console_);
    if (format_ == Format::kText && format == Format::kText) {
      held_ << (std::exchange(first_, false) ? "> " : "\n> ") << Printable(line) << '\n';
    }
    Output output(console_, held_, format, invocation.request);
    try {
      Converse(
          invocation.request, console_,
          [&](const pb::Request& request) { backend_.Stage(request, output); },
          [&] {
            Show();
            backend_.Release();
            spool_.Drain();
          });
    } catch (const Failure&) {
      output.Abandon();
      throw;
    }
    output.End();
  }

  void Show() {
    try {
      backend_.Commit();
    } catch (const Failure& failure) {
      throw WithRemark(
          failure, "That is of the lines whose answers were not shown. Those before them stand.");
    }
    spool_.stream() << held_.view();
    held_.str("");
  }

  Backend& backend_;
  Format format_;
  const Console& console_;
  Spool& spool_;
  std::ostringstream held_;
  bool first_ = true;
};

}  // namespace

void RunScript(std::string_view text, Backend& backend, Format format, const Console& console,
               Spool& spool) {
  InRange(std::ranges::count(text, '\n'), 0, kMaxRows, "The lines in a script");
  Script(backend, format, console, spool).Run(text);
}

void Complete(Invocation& invocation, Format format, const Console& console) {
  invocation.request.set_author(console.author);
  if (format == Format::kJson || format == Format::kCsv) AskForAll(invocation.request);
  // Markdown is for pasting into chat.
  invocation.request.set_players_view(format == Format::kMarkdown);
}

}  // namespace muster
