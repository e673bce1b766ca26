// A campaign in a folder of its own, played by command lines.
#pragma once

#include <filesystem>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "campaign/campaign.h"
#include "campaign/lines/command_line.h"
#include "ledger/drafts.h"
#include "proto/entry.pb.h"

namespace muster {

using Json = nlohmann::json;

inline const std::filesystem::path kSourceDir = MUSTER_SOURCE_DIR;
// Written by format 1, and never to be written again.
inline const std::filesystem::path kFixtures = kSourceDir / "tests/data/format-1";
inline const std::filesystem::path kSheets = kSourceDir / "tests/data/sheets";
// Other people's test files. A checkout may not have them.
inline const std::filesystem::path kSharedData = kSourceDir / "../shared/data";

struct Result {
  int code = 0;
  std::string out;
  std::string err;
};

// The whole program, in this process.
Result Muster(const std::string& line, const std::string& input = "");
// A shell command in another, with the built program on its PATH.
Result Shell(const std::string& command, const std::filesystem::path& folder);

class Game {
 public:
  static constexpr const char* kHarptos =
      R"(--calendar harptos --date "1 Ches 1492" --seed muster)";

  explicit Game(const std::string& init_options = kHarptos);
  // A clone of an archive.
  static std::unique_ptr<Game> CloneOf(const std::filesystem::path& archive);
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  ~Game() { Close(); }

  // These keep the campaign open, and leave their writes staged until it is closed. A failure is
  // thrown.
  std::string Text(const std::string& line, Format format = Format::kText);
  Json Do(const std::string& line) { return Json::parse(Text(line, Format::kJson)); }
  void Play(std::string_view lines);
  // The cause and the next step of a refusal; "" if there was none. Other failures are thrown.
  std::string Refusal(const std::string& line);

  // The whole program, which opens the campaign for itself.
  Result Run(const std::string& line, const std::string& input = "");
  // The same as a line for a Child, for which it closes the campaign.
  std::string CommandFor(const std::string& line);
  void Close();

  Campaign& campaign();
  EntryNumber size() { return campaign().ledger().log().size(); }
  std::filesystem::path folder() const { return root_.path() / "campaign"; }
  // A path beside the campaign, and a file made there.
  std::string Path(const std::string& name) const { return root_.path() / name; }
  std::string File(const std::string& name, std::string_view contents) const;

  Caller caller;

 private:
  struct Unfounded {};
  explicit Game(Unfounded /*tag*/) {}

  DraftFolder root_{std::filesystem::temp_directory_path()};
  std::unique_ptr<Campaign> campaign_;
};

// One key of each object in a list.
Json Pluck(const Json& rows, const std::string& key);
std::vector<Json> JsonLines(const std::string& text);

// Gives the character Aldric the army Host, with soldiers of these levels.
void RaiseHost(Game& game, int general_level, const std::vector<int>& levels, int money = 0);

}  // namespace muster
