#include "tests/support/tour.h"

#include <fmt/core.h>

#include <boost/algorithm/string/replace.hpp>

#include "rules/text.h"

namespace muster {

std::vector<std::string> TourLines() {
  std::vector<std::string> lines = Split(ReadFile(kSourceDir / "tests/data/tour.muster"), "\n");
  std::erase_if(lines, [](const std::string& line) { return line.starts_with('#'); });
  return lines;
}

std::string TourLine(std::string line, Game& game, int round) {
  if (line.starts_with("import")) {
    game.File(fmt::format("characters{}.csv", round), fmt::format("name,level\nEve{},2\n", round));
    game.File(fmt::format("awards{}.csv", round), fmt::format("character,xp\nEve{},10\n", round));
  }
  const uint64_t last = Ledger::SizeOf(game.folder() / kLedgerFolder);
  boost::algorithm::replace_all(line, "<n>", std::to_string(round));
  boost::algorithm::replace_all(line, "<last>", std::to_string(last));
  boost::algorithm::replace_all(line, "<dir>", game.folder().parent_path().string());
  return line;
}

}  // namespace muster
