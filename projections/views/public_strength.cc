#include "projections/views/public_strength.h"

#include <algorithm>
#include <map>

#include "rules/text.h"

namespace muster {

KnownStrength PublicStrength(View& view, Id assault, const Position& position) {
  // By entry, the changes that the players have seen since the position was hidden.
  std::map<EntryNumber, pb::Command> changes;
  for (const StrengthChange& secret :
       View(view.books(), view.moment(), /*sees_sealed=*/false).StrengthChanges(assault)) {
    if (secret.change.position() != position.id ||
        std::ranges::count(position.uncovered, secret.stamp.entry) > 0) {
      continue;
    }
    *changes[secret.stamp.entry].mutable_secret_enemies() = secret.change;
  }
  if (changes.empty()) {
    return {.enemies = position.apparent(), .believed = position.believed.has_value()};
  }

  const bool truth_is_out = changes.contains(position.sealed_in);
  const EntryNumber out_since =
      truth_is_out ? view.history().RevealOf(position.sealed_in).value() : 0;
  for (const EntryNumber number : view.history().Live(UsesOf(assault), view.moment())) {
    const pb::Command command = view.history().Read(number).body().command();
    const pb::PostEnemies& post = command.post();
    if (!position.believed || number + 1 < position.sealed_in || !post.believed() ||
        Fold(post.position()) != Fold(position.name)) {
      continue;
    }
    // A belief about a change is written just before the truth of it.
    const bool overtaken =
        post.change() == pb::PostEnemies::SCOUT ? number < out_since : changes.contains(number + 1);
    if (!overtaken) changes[number] = command;
  }

  KnownStrength known{.enemies = position.known};
  for (const auto& [number, command] : changes) {
    const pb::PostEnemies& post = command.post();
    const pb::SecretEnemies& secret = command.secret_enemies();
    const Enemies enemies = Enemies::From(command.has_post() ? post.enemies() : secret.enemies());
    if (post.change() == pb::PostEnemies::SCOUT) known.enemies = {};
    const bool thins = post.change() == pb::PostEnemies::THIN || secret.thins();
    known.enemies = thins ? known.enemies - enemies : known.enemies + enemies;
    known.believed |= command.has_post();
  }
  return known;
}

}  // namespace muster
