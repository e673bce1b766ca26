#include "rules/people/sessions.h"

#include <fmt/core.h>

#include <algorithm>

#include "proto/failure.h"
#include "rules/armies/orders.h"
#include "rules/people/people_edits.h"
#include "rules/text.h"

namespace muster {

std::vector<Amount> ShareOut(Amount loot, int shares, std::span<const Coin> coins) {
  const int64_t coin = std::ranges::min(coins, {}, &Coin::worth).worth.hundredths;
  const Amount each{loot.hundredths / coin / shares * coin};
  std::vector<Amount> parts(shares, each);
  Amount left = loot - each * shares;
  for (Amount& part : parts) {
    const Amount extra = std::min(left, Amount{coin});
    part += extra;
    left += -extra;
  }
  return parts;
}

Veterans OwedExperience(const Subject& army) {
  Veterans veterans{.army = army.id};
  for (const auto& [number, soldier] : army.As<Army>().soldiers) {
    if (soldier.owed_experience) veterans.soldiers.push_back(number);
  }
  return veterans;
}

void OpenSession(Step& step, const pb::OpenSession& command) {
  const Id id = step.Create(pb::Created::SESSION, command.name());
  CheckName(command.referee());
  if (command.members().empty()) {
    Refuse("A game session needs someone to play.", "Name a character with --with.");
  }
  if (command.place() != kWorld) step.Mention(command.place()).As<Place>();
  pb::OpenSession& opened = *step.Emit(id).mutable_session_opened();
  opened = command;
  opened.clear_name();
  for (const Id member : command.members()) {
    if (const Id other = UseActiveCharacter(step, member, "play").session; other != kWorld) {
      Refuse(fmt::format("{} is still in the game session {}.", step.NameOf(member),
                         step.NameOf(other)),
             fmt::format("Close it first: `muster session close {}`.", Quoted(step.NameOf(other))));
    }
    opened.add_skipped_days(step.date().number - step.Use(member).clock.number);
    step.Emit(member).mutable_character()->set_session(id);
  }
}

void CloseSession(Step& step, const pb::CloseSession& command) {
  const auto& session = step.UseOpen<Session>(command.session());
  if (command.xp() < 0 || command.loot() < 0) {
    Refuse("A session's XP and loot cannot be negative.",
           "Take away with `muster award` or `muster pay`.");
  }
  pb::CloseSession& closed = *step.Emit(command.session()).mutable_session_closed();
  closed.set_xp(command.xp());
  closed.set_loot(command.loot());
  closed.set_days(step.date().number - step.Use(command.session()).born.number);
  step.Emit(command.session()).mutable_ended();

  std::vector<Id> living;
  std::vector<Veterans> armies;
  for (const Id member : session.members) {
    const auto& character = step.Use<Character>(member);
    step.Emit(member).mutable_character()->set_session(kWorld);
    step.Move(kSessions, kWorld, member, Amount::Whole(1));
    if (!character.dead()) living.push_back(member);
    if (character.army == kWorld) continue;
    armies.push_back(OwedExperience(step.Use(character.army)));
    CheckNotFighting(step, character.army, armies.back().soldiers, "roll for experience");
  }
  if (living.empty() && (command.xp() > 0 || command.loot() > 0)) {
    Refuse("Nobody came back alive to take the XP or the loot.", "Close the session without them.");
  }
  const std::vector<Amount> shares =
      ShareOut({command.loot()}, std::max(1, static_cast<int>(living.size())), step.rules().coins);
  for (size_t i = 0; i < living.size(); ++i) {
    step.Move(kXp, kWorld, living[i], {command.xp()});
    step.Move(kMoney, kWorld, living[i], shares[i]);
  }
  RollExperience(step, armies);
}

}  // namespace muster
