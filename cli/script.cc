#include "cli/script.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "campaign/arguments.h"
#include "campaign/files/sheet.h"
#include "rules/text.h"

namespace muster {
namespace {

// The most that a script holds back before it syncs and shows it.
constexpr size_t kMostHeldBytes = size_t{1} << 20U;

class Script {
 public:
  Script(Desk& desk, Format format, const Console& console)
      : desk_(desk), format_(format), console_(console) {}

  void Run(std::string_view text) {
    for (size_t number = 1; !text.empty(); ++number) {
      const std::string_view line = text.substr(0, text.find('\n'));
      text.remove_prefix(std::min(line.size() + 1, text.size()));
      try {
        WithSystemErrors([&] { RunLine(Trim(line)); });
      } catch (const Failure& failure) {
        Show();
        throw Failure(failure.kind(), failure.what(),
                      failure.next_step() + "\nThe lines before it stand.")
            .At(fmt::format("Line {}", number));
      }
      if (desk_.staged_bytes() + held_.view().size() > kMostHeldBytes) Show();
    }
    Show();
  }

 private:
  void RunLine(std::string_view line) {
    std::vector<std::string> words = SplitWords(line);
    if (!words.empty() && words.front() == "muster") words.erase(words.begin());
    if (words.empty()) return;
    Invocation invocation = ParseCommandLine(words);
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
    // Whoever is asked for an answer should have seen all that came before.
    if (std::ranges::count(words, "ask") > 0) Show();
    try {
      desk_.Stage(invocation.request, output);
    } catch (const Failure&) {
      output.Abandon();
      throw;
    }
    output.End();
  }

  void Show() {
    try {
      desk_.Commit();
    } catch (const Failure& failure) {
      throw Failure(
          failure.kind(), failure.what(),
          failure.next_step() +
              "\nThat is of the lines whose answers were not shown. Those before them stand.");
    }
    console_.out << held_.view() << std::flush;
    held_.str("");
  }

  Desk& desk_;
  Format format_;
  const Console& console_;
  std::ostringstream held_;
  bool first_ = true;
};

}  // namespace

std::vector<std::string> SplitWords(std::string_view line) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (size_t i = 0; i < line.size(); ++i) {
    const char c = line[i];
    if (quote == 0 && (c == ' ' || c == '\t')) {
      in_word = false;
      continue;
    }
    if (!in_word && c == '#') break;
    if (!std::exchange(in_word, true)) words.emplace_back();
    const bool escapes =
        c == '\\' && i + 1 < line.size() &&
        (quote == 0 ||
         (quote == '"' && std::string_view("\"\\$`").find(line[i + 1]) != std::string_view::npos));
    if (escapes) {
      words.back() += line[++i];
    } else if (c == quote || (quote == 0 && (c == '"' || c == '\''))) {
      quote = quote == 0 ? c : '\0';
    } else {
      words.back() += c;
    }
  }
  if (quote != 0) {
    Misused(fmt::format("A {} opens a quotation that never closes.", quote),
            "Close it. A name with an apostrophe goes in double quotes: \"Hob's Band\".");
  }
  return words;
}

void RunScript(std::string_view bytes, Desk& desk, Format format, const Console& console) {
  const std::string text = DecodeText(bytes, "utf-8");
  InRange(std::ranges::count(text, '\n'), 0, kMaxRows, "The lines in a script");
  Script(desk, format, console).Run(text);
}

void Complete(Invocation& invocation, Format format, const Console& console) {
  invocation.request.set_author(console.author);
  if (format == Format::kJson || format == Format::kCsv) AskForAll(invocation.request);
  // Markdown is for pasting into chat, so a view in it is the players' view, and so is a list of
  // what was taken back.
  const Access::Needs needs = invocation.row->access.needs;
  invocation.request.set_players_view(format == Format::kMarkdown &&
                                      (needs == Access::kMoment || needs == Access::kEntries));
}

}  // namespace muster
