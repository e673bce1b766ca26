#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace muster {

// What a parameter takes. It decides how a value is read and checked, and what can be offered.
enum class Type : uint8_t {
  kSwitch,
  kText,
  kName,  // Of something new, or of something that is no subject, such as a group.
  kSubject,
  kPlayer,
  kItem,
  kGame,  // One that is planned.
  kDate,
  kRealDate,
  kRealTime,
  kAmount,
  kNumber,
  kChoice,
  kRange,
  kEntry,
  kAssignment,
  kBand,
  kForce,
  kTactics,
  kEnemies,
  kDice,
  kFaces,
  kCommand,  // The words of a command line, or the whole line as one.
  kFile,     // A request carries its contents, never its name.
  kPath,
};

struct Param;

// The base of a command's struct, whose members enter themselves here in order.
struct Params {
  Params() = default;
  Params(const Params&) = delete;
  Params& operator=(const Params&) = delete;

  std::vector<const Param*> declared;
};

// What every interface knows of a parameter. Its synopsis is such as "ARMY", "[BATTLE]", "NAME...",
// "--general NAME", "[--led]" or "[--foe BAND]...". campaign/params.h has one for each type.
struct Param {
  // `command` is null for one that many commands share.
  constexpr Param(Params* command, Type its_type, std::string_view its_synopsis,
                  std::string_view its_help)
      : type(its_type),
        synopsis(its_synopsis),
        help(its_help),
        required(!synopsis.starts_with('[')),
        repeats(synopsis.ends_with("...")) {
    if (command != nullptr) command->declared.push_back(this);
    const std::string_view bare = Bare();
    name = bare.substr(0, bare.find(' '));
    if (!is_option()) placeholder = name;
    if (name != bare) placeholder = bare.substr(name.size() + 1);
  }
  Param(const Param&) = delete;
  Param& operator=(const Param&) = delete;

  // The synopsis, without its brackets and dots.
  constexpr std::string_view Bare() const {
    const std::string_view text = synopsis.substr(0, synopsis.size() - (repeats ? 3 : 0));
    return required ? text : text.substr(1, text.size() - 2);
  }
  constexpr bool is_option() const { return name.starts_with("--"); }
  constexpr bool Takes(unsigned kind) const { return kinds == 0 || (kinds & (1U << kind)) != 0; }
  // Its name in lower case and without dashes, as a Failure has it.
  std::string Key() const;
  // All that a choice takes. For another type, words that it takes besides, or is likely to be
  // given.
  std::vector<std::string> Choices() const;
  // Fails unless the value has the form of the type, as far as that needs no campaign.
  void Check(std::string_view value) const;

  Type type;
  std::string_view synopsis;
  std::string_view help;
  bool required;
  bool repeats;
  std::string_view name;         // "ARMY" or "--general", as a Request names it.
  std::string_view placeholder;  // "ARMY" or "NAME".

  uint32_t kinds = 0;  // Of a subject, a bit for each Kind that will do. None means any.
  int least = 0;       // Of a number.
  int most = 0;
  std::string_view words;  // Its Choices, with spaces between, unless a function lists them.
  std::vector<std::string> (*list_words)() = nullptr;
};

// As the API describes them.
std::string_view TypeName(Type type);

}  // namespace muster
