// The command table. A row drives parsing, help, completion, the reference and the API.
#pragma once

#include <span>
#include <variant>

#include "campaign/param.h"
#include "proto/report.pb.h"

namespace muster {

class Call;
class Query;
class Maintenance;

// What a command needs, and who may give it.
struct Access {
  enum Needs : uint8_t {
    kNothing,
    kMoment,       // Reads, and takes --at and --as-of.
    kLog,          // Reads the log as it is.
    kGuests,       // Changes who may use the server.
    kEntries,      // Writes entries, and takes --by, --dry-run and --expect.
    kPlay,         // Writes entries in the world, and also takes --on, --note, --cut and --dice.
    kMaintenance,  // Changes the campaign's files.
  };
  // Each includes those before it.
  enum Players : uint8_t { kNever, kPreview, kTheirOwn, kAlways };

  Needs needs;
  Players players;
  bool local = false;      // It names files, so only the machine's own user may give it.
  bool unchecked = false;  // It opens a campaign that fails the usual checks, to find or mend that.

  bool writes() const { return needs == kEntries || needs == kPlay; }
};

inline constexpr Access kAnyoneViews{.needs = Access::kMoment, .players = Access::kAlways};
inline constexpr Access kAnyoneReads{.needs = Access::kLog, .players = Access::kAlways};
inline constexpr Access kOwnerPlays{.needs = Access::kPlay, .players = Access::kTheirOwn};
inline constexpr Access kRefereePlays{.needs = Access::kPlay, .players = Access::kPreview};
inline constexpr Access kRefereeWrites{.needs = Access::kEntries, .players = Access::kPreview};
inline constexpr Access kLocalMaintenance{
    .needs = Access::kMaintenance, .players = Access::kNever, .local = true};
inline constexpr Access kLocalCopy{.needs = Access::kLog, .players = Access::kNever, .local = true};
inline constexpr Access kStandsAlone{
    .needs = Access::kNothing, .players = Access::kNever, .local = true};

struct CommandRow {
  // None for a command that an interface carries out itself.
  using Handler =
      std::variant<std::monostate, void (*)(Query&), void (*)(Call&), void (*)(Maintenance&)>;

  std::string_view words;
  Access access;
  std::string_view summary;
  std::string_view example;  // Without "muster".
  std::string_view details;
  std::span<const Param* const> params;
  Handler handler;

  // Its own, and then those that it shares with its kind.
  std::vector<const Param*> AllParams() const;
  std::span<const Param* const> SharedParams() const;
  // By its name or its key.
  const Param* Find(std::string_view name) const;
  std::string Synopsis() const;
  // Fails as bad usage, with an example.
  [[noreturn]] void Misuse(const std::string& cause, std::string field = "") const;
};

// A command is a struct of Params with a member Run, whose argument says what it may do.
template <typename Command>
const Command& ParamsOf() {
  static const Command command;
  return command;
}

template <typename Command, typename Base, typename Context>
CommandRow::Handler HandlerOf(void (Base::* /*run*/)(Context&) const) {
  return +[](Context& context) { ParamsOf<Command>().Run(context); };
}

template <typename Command, typename Context>
CommandRow::Handler HandlerOf(void (*run)(Context&)) {
  return run;
}

template <typename Command>
CommandRow Row(std::string_view words, Access access, std::string_view summary,
               std::string_view example, std::string_view details = "") {
  CommandRow row{words, access, summary, example, details, ParamsOf<Command>().declared};
  if constexpr (requires { &Command::Run; }) row.handler = HandlerOf<Command>(&Command::Run);
  return row;
}

struct Topic {
  std::string_view title;
  std::vector<CommandRow> rows;
};

const std::vector<Topic>& Topics();
const CommandRow* FindCommand(std::string_view words);
// Fails for unknown words, with a suggestion.
const CommandRow& CommandNamed(std::string_view words);

// Fails unless the request has the shape of its row, and each value the form of its type.
const CommandRow& CheckRequest(const pb::Request& request);

}  // namespace muster
