#pragma once

#include <filesystem>

#include "tests/support/game.h"

namespace muster {

// Puts a copy of another campaign's folder in place of the game's own.
inline void Replace(Game& game, const std::filesystem::path& folder) {
  game.Close();
  std::filesystem::remove_all(game.folder());
  std::filesystem::copy(folder, game.folder(), std::filesystem::copy_options::recursive);
}

// A game's folder as it is now, to go back to.
class Saved {
 public:
  explicit Saved(Game& game) : game_(game) {
    game.Close();
    std::filesystem::copy(game.folder(), copy_.path(), std::filesystem::copy_options::recursive);
  }

  const std::filesystem::path& folder() const { return copy_.path(); }
  void PutBack() { Replace(game_, folder()); }

 private:
  Game& game_;
  DraftFolder copy_{std::filesystem::temp_directory_path()};
};

}  // namespace muster
