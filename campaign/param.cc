#include "campaign/param.h"

#include <fmt/format.h>

#include <algorithm>

#include "proto/failure.h"
#include "rules/text.h"
#include "rules/types.h"

namespace muster {

std::string Param::Key() const { return Fold(name.substr(name.find_first_not_of('-'))); }

std::vector<std::string> Param::Choices() const {
  return list_words != nullptr ? list_words() : Split(words);
}

void Param::Check(std::string_view value) const {
  if (type == Type::kFile) return;
  // A list of soldiers or of faces is kept as numbers, which have limits of their own.
  constexpr int kMaxListLength = 1'000'000;
  CheckLength(value, type == Type::kRange || type == Type::kFaces ? kMaxListLength : kMaxNoteLength,
              fmt::format("text for {}", name));
  if (!IsUtf8(value)) {
    Misused(fmt::format("The text given for {} is not valid UTF-8.", name),
            "Type it again, or set your terminal or editor to UTF-8.");
  }

  if (type == Type::kSwitch && !value.empty() && value != "true") {
    Misused(fmt::format("{} is a switch, and takes no other value.", name),
            "Give it as true or false, or leave it out.");
  }
  if (type != Type::kChoice && type != Type::kNumber) return;
  const std::vector<std::string> choices = Choices();
  if (std::ranges::count(choices, Fold(value)) > 0) return;
  if (type == Type::kChoice) {
    Misused(
        fmt::format("{} takes {}, and not \"{}\".", name, Listed(choices, "or"), Shorten(value)),
        Suggestion(value, choices) + "Give one of those.");
  }
  if (!ParseCount(Trim(value))) {
    Misused(fmt::format("{} must be a whole number, and \"{}\" is not.", name, Shorten(value)),
            fmt::format("Give one from {} to {}.", Grouped(least), Grouped(most)));
  }
}

std::string_view TypeName(Type type) {
  switch (type) {
    case Type::kSwitch: return "switch";
    case Type::kText: return "text";
    case Type::kName: return "name";
    case Type::kSubject: return "subject";
    case Type::kPlayer: return "player";
    case Type::kItem: return "item";
    case Type::kGame: return "game";
    case Type::kRealTime: return "real-time";
    case Type::kCommand: return "command";
    case Type::kDate: return "date";
    case Type::kRealDate: return "real-date";
    case Type::kAmount: return "amount";
    case Type::kNumber: return "number";
    case Type::kChoice: return "choice";
    case Type::kRange: return "range";
    case Type::kEntry: return "entry";
    case Type::kAssignment: return "assignment";
    case Type::kBand: return "band";
    case Type::kForce: return "force";
    case Type::kTactics: return "tactics";
    case Type::kEnemies: return "enemies";
    case Type::kDice: return "dice";
    case Type::kFaces: return "faces";
    case Type::kFile: return "file";
    case Type::kPath: break;
  }
  return "path";
}

}  // namespace muster
