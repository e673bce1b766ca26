#include <fmt/format.h>

#include "proto/people.pb.h"
#include "rules/kinds.h"
#include "rules/step.h"
#include "rules/text.h"

namespace muster {
namespace {

void RenamePlayer(Step& step, const pb::RenamePlayer& command) {
  CheckName(command.name());
  const Player player = step.PlayerNamed(command.was());
  const Player holder = step.PlayerNamed(command.name());
  if (holder.id != player.id && holder.renamed) {
    Refuse(
        fmt::format("The name {} is taken: it finds the player {}.", command.name(), holder.name),
        "Choose another.", Code::kNameTaken, "new");
  }
  pb::RenamePlayer& renamed = *step.Emit(kWorld).mutable_people()->mutable_player_renamed();
  renamed.set_was(player.name);
  renamed.set_name(command.name());
}

}  // namespace

constexpr CommandKind<pb::RenamePlayer> kRenamePlayerCommand{RenamePlayer, "rename",
                                                             Timing::kUndated};
constexpr EventKind<pb::RenamePlayer> kPlayerRenamedEvent{kNoChange, kNoDice};

}  // namespace muster
