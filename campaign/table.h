// The command table. A row drives parsing, help, completion, scripts and the reference manual.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "proto/report.pb.h"

namespace muster {

class Call;

// An argument, described by its synopsis: "ARMY", "[BATTLE]", "NAME...", "--general NAME",
// "[--led]" or "[--foe BAND]...".
struct Param {
  Param(std::string_view its_synopsis, std::string_view its_help);

  // The synopsis, without its brackets and dots.
  std::string_view Bare() const;
  bool is_option() const { return name.starts_with("--"); }
  bool is_switch() const { return is_option() && placeholder.empty(); }

  std::string_view synopsis;
  std::string_view help;
  std::string_view name;         // "ARMY" or "--general", as a Request names it.
  std::string_view placeholder;  // "ARMY" or "NAME".
  bool required = true;
  bool repeats = false;
};

enum class Role : uint8_t { kPlayer, kReferee };
constexpr const char* RoleName(Role role) { return role == Role::kReferee ? "referee" : "player"; }

// What a command needs, and who may give it.
struct Access {
  enum Needs : uint8_t {
    kNothing,
    kMoment,   // Reads, and takes --at and --as-of.
    kLog,      // Reads the log as it is.
    kEntries,  // Writes entries, and takes --by and --dry-run.
    kPlay,     // Writes entries in the world, and also takes --on, --note, --cut and --dice.
    kUpkeep,   // Changes the campaign's files.
  };
  Needs needs;
  Role role;
  bool local = false;      // It names files, so only the machine's own user may give it.
  bool unchecked = false;  // It opens a campaign that fails the usual checks, to find or mend that.

  bool writes() const { return needs == kEntries || needs == kPlay; }
};

inline constexpr Access kAnyoneViews{.needs = Access::kMoment, .role = Role::kPlayer};
inline constexpr Access kAnyoneReads{.needs = Access::kLog, .role = Role::kPlayer};
inline constexpr Access kAnyonePlays{.needs = Access::kPlay, .role = Role::kPlayer};
inline constexpr Access kRefereePlays{.needs = Access::kPlay, .role = Role::kReferee};
inline constexpr Access kRefereeWrites{.needs = Access::kEntries, .role = Role::kReferee};
inline constexpr Access kStandsAlone{
    .needs = Access::kNothing, .role = Role::kReferee, .local = true};

struct CommandRow {
  std::string_view words;
  Access access;
  std::string_view summary;
  std::vector<Param> params;
  std::string_view example;     // Without "muster".
  void (*handler)(Call& call);  // Null for one that an interface carries out itself.
  std::string_view details;

  // Its own, and then those that it shares with its kind.
  std::vector<const Param*> AllParams() const;
  std::span<const Param> SharedParams() const;
  // A Request carries such a file's contents, never its name.
  bool TakesContents(const Param& param) const;
  std::string Synopsis() const;
  // Fails as bad usage, with an example.
  [[noreturn]] void Misuse(const std::string& cause) const;
};

struct Topic {
  std::string_view title;
  std::vector<CommandRow> rows;
};

const std::vector<Topic>& Topics();
const CommandRow* FindCommand(std::string_view words);
// Fails for unknown words, with a suggestion.
const CommandRow& CommandNamed(std::string_view words);

// Fails unless the request has the shape of its row, and its text is UTF-8 and not too long.
const CommandRow& CheckRequest(const pb::Request& request);

[[noreturn]] void RefuseAsLocal(const CommandRow& row);

}  // namespace muster
