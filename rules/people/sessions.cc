#include "rules/people/sessions.h"

#include <fmt/core.h>

#include <algorithm>

#include "proto/failure.h"
#include "proto/people.pb.h"
#include "rules/armies/experience.h"
#include "rules/kinds.h"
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

namespace {

void OpenSession(Step& step, const pb::OpenSession& command) {
  const Id id = step.Create(pb::Created::SESSION, command.name());
  CheckName(command.referee());
  if (command.members().empty()) {
    Refuse("A game session needs someone to play.", "Name a character.", Code::kRule, "with");
  }
  if (command.place() != kWorld) step.Mention(command.place()).As<Place>();
  pb::OpenSession& opened = *step.Emit(id).mutable_session_opened();
  opened = command;
  opened.clear_name();
  for (const Id member : command.members()) {
    if (const Id other = ChangeActiveCharacter(step, member, "play").session; other != kWorld) {
      Refuse(fmt::format("{} is still in the game session {}.", step.NameOf(member),
                         step.NameOf(other)),
             {"Close that one first.", Try("session close", {{"session", step.NameOf(other)}})},
             Code::kOccupied, "with");
    }
    opened.add_skipped_days(step.date().number - step.Change(member).clock.number);
    step.Emit(member).mutable_character()->set_session(id);
  }
}

// The step is dated at the session's end.
void CloseSession(Step& step, const pb::CloseSession& command) {
  const auto& session = step.ChangeOpen<Session>(command.session());
  if (command.xp() < 0 || command.loot() < 0) {
    Refuse("A session's XP and loot cannot be negative.",
           "To take something away, make a payment or a negative award.");
  }
  pb::CloseSession& closed = *step.Emit(command.session()).mutable_session_closed();
  closed.set_xp(command.xp());
  closed.set_loot(command.loot());
  closed.set_days(step.date().number - step.Change(command.session()).born.number);
  step.Emit(command.session()).mutable_ended();

  std::vector<Id> living;
  std::vector<Id> armies;
  for (const Id member : session.members) {
    const auto& character = step.Change<Character>(member);
    step.Emit(member).mutable_character()->set_session(kWorld);
    step.Move(kSessions, kWorld, member, Amount::Whole(1));
    if (!character.dead()) living.push_back(member);
    if (character.army != kWorld) armies.push_back(character.army);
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
  PayOwedExperience(step, armies);
}

}  // namespace

constexpr CommandKind<pb::OpenSession> kOpenSessionCommand{OpenSession, "session"};
constexpr CommandKind<pb::CloseSession> kCloseSessionCommand{CloseSession, "session"};

}  // namespace muster
