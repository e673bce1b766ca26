#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "tests/support/game.h"

namespace muster {

// A campaign that the simulator has played.
struct Played {
  // If `kept` is not empty, the campaign is left in that folder, or taken from it.
  Played(int64_t events, uint64_t seed, const std::filesystem::path& kept);

  std::string title;  // "10,000 events".
  std::unique_ptr<Game> game = std::make_unique<Game>();
  Day midway;
  std::string midway_text;           // Quoted.
  std::vector<std::string> battles;  // The latest, up to a hundred.
};

}  // namespace muster
