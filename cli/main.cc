#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>

#include "cli/program.h"
#include "ledger/drafts.h"

namespace {

std::string Environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

muster::Terminal TerminalOf(int descriptor) {
  winsize size{};
  if (ioctl(descriptor, TIOCGWINSZ, &size) != 0) return {};
  return {.colour = Environment("NO_COLOR").empty() && Environment("TERM") != "dumb",
          .width = size.ws_col};
}

}  // namespace

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  muster::RemoveDraftsIfInterrupted();
  const std::string author = Environment("MUSTER_AUTHOR");
  return muster::RunProgram({argv + 1, argv + argc},
                            {.in = std::cin,
                             .out = std::cout,
                             .err = std::cerr,
                             .terminal = TerminalOf(STDOUT_FILENO),
                             .shows_progress = isatty(STDERR_FILENO) != 0,
                             .campaign = Environment("MUSTER_CAMPAIGN"),
                             .author = author.empty() ? Environment("USER") : author,
                             .token = Environment("MUSTER_TOKEN")});
}
