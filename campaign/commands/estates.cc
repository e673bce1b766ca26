#include "campaign/commands/estates.h"

#include "proto/entry.pb.h"

namespace muster {
namespace {

// The last date on which any money or item of theirs moved, if they have any left.
std::optional<Day> LeftoversBy(Books& books, Id dead) {
  std::optional<Day> last;
  for (const std::string& tally : books.tallies().TalliesOf(dead)) {
    if (tally != kMoney && !IsItemTally(tally)) continue;
    books.tallies().Scan({dead, tally}, kLastDay, [&](Day date, Amount balance) {
      if (balance > Amount{}) last = std::max(last, std::optional(date));
      return false;
    });
  }
  return last;
}

void FollowIfAllowed(Call& call, Id what, const pb::Command& command, Day date) {
  try {
    call.Write({.command = command, .date = date, .may_wait = true});
  } catch (const Failure& failure) {
    if (failure.kind() != Failure::Kind::kRefused || failure.remedy().question ||
        failure.code() == Code::kWrongDice) {
      throw;
    }
    call.report().Say("{} does not pass to the heir. {}", call.view().lexicon().Name(what),
                      failure.what());
  }
}

// A retainer who inherits from their master steps into their place.
void Succeed(Call& call, Id dead, Id heir, Day date) {
  const auto& successor = call.view().Get(heir).As<Character>();
  if (successor.retainer_of != dead) return;
  pb::Command command;
  command.mutable_character()->set_character(heir);
  pb::CharacterChange& change = *command.mutable_character()->mutable_change();
  change.set_retainer_of(kWorld);
  const bool has_player = !successor.player.empty();
  if (const std::string player = call.view().Get(dead).As<Character>().player;
      !has_player && !player.empty()) {
    change.set_player(player);
  }
  call.Write({.command = command, .date = date, .may_wait = true});
}

}  // namespace

void HandOnEstate(Call& call, Id dead, Id heir, Amount tax) {
  pb::Command inherit;
  inherit.mutable_people()->mutable_inherit()->set_character(dead);
  inherit.mutable_people()->mutable_inherit()->set_heir(heir);
  inherit.mutable_people()->mutable_inherit()->set_tax(tax.hundredths);
  const Day date = DateOf(call.Write(inherit, dead));
  // A party that is further on may have paid them, or given them something.
  if (const std::optional<Day> later = LeftoversBy(call.books(), dead); later > date) {
    call.Write({.command = inherit, .date = later});
  }

  Succeed(call, dead, heir, date);
  for (const Id place : call.view().All(pb::Created::PLACE)) {
    if (call.view().Get(place).As<Place>().owner != dead) continue;
    pb::Command command;
    command.mutable_place()->set_place(place);
    command.mutable_place()->mutable_change()->set_owner(heir);
    FollowIfAllowed(call, place, command, date);
  }
  if (const Id army = call.view().Get(dead).As<Character>().army; army != kWorld) {
    pb::Command command;
    command.mutable_transfer_army()->set_army(army);
    command.mutable_transfer_army()->set_general(heir);
    FollowIfAllowed(call, army, command, date);
  }
}

void SayWhatTheDeadAreLeft(Call& call, const pb::Entry& entry) {
  View& view = call.view();
  for (const Id id : entry.body().mentions()) {
    const auto* character = view.Get(id).If<Character>();
    if (character == nullptr || character->heir == kWorld || !LeftoversBy(call.books(), id)) {
      continue;
    }
    call.report().Say("{} has died since. To pass this on to {}, name that heir again.",
                      view.lexicon().Name(id), view.lexicon().Name(character->heir));
  }
}

}  // namespace muster
