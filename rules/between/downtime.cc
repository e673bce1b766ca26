// Downtime, which is a beginning and an end that then falls due, and reminders.
#include <fmt/format.h>

#include "proto/between.pb.h"
#include "rules/kinds.h"
#include "rules/people/people_edits.h"
#include "rules/text.h"

namespace muster {

pb::Command Character::DueCommand(Id id) {
  pb::Command command;
  command.mutable_between()->mutable_end_downtime()->set_subject(id);
  return command;
}

namespace {

void BeginDowntime(Step& step, const pb::Downtime& command) {
  const Id id = command.character();
  const int days = InRange(command.days(), 1, kMaxYear, "The days of downtime");
  CheckNote(command.text());
  if (const Id session = ChangeActiveCharacter(step, id, "take downtime").session;
      session != kWorld) {
    Refuse(
        fmt::format("{} is still in the game session {}.", step.NameOf(id), step.NameOf(session)),
        {"Downtime can begin once that is closed.",
         Try("session close", {{"session", step.NameOf(session)}})},
        Code::kOccupied, "character");
  }
  if (command.cost() < 0) {
    Refuse("A cost cannot be negative.", "Award what they earn.", Code::kRule, "cost");
  }
  pb::Downtime& began = *step.Emit(id).mutable_between()->mutable_downtime_began() = command;
  began.set_ends(step.reckoning().calendar.AddDays(step.date(), days).number);
  step.Move(kMoney, id, kWorld, {command.cost()});
}

void EndDowntime(Step& step, const pb::SubjectOrder& command) {
  const auto& character = step.Change<Character>(command.subject());
  if (character.FreeFrom() != step.date()) {
    Refuse("No downtime ends on this date.", "Its end is written with its beginning.");
  }
  step.Emit(command.subject())
      .mutable_between()
      ->mutable_downtime_ended()
      ->set_text(character.downtime->text);
}

void Remind(Step& step, const pb::Reminder& command) {
  CheckNote(command.text());
  if (command.about() != kWorld) step.Mention(command.about());
  *step.Emit(kWorld).mutable_between()->mutable_reminded() = command;
}

void Began(Character& character, const pb::Downtime& downtime) {
  character.downtime = {.text = downtime.text(), .ends = {downtime.ends()}};
}

void Ended(Character& character, const pb::Downtime& /*downtime*/) {
  if (character.downtime) character.downtime->is_over = true;
}

}  // namespace

constexpr CommandKind<pb::Downtime> kDowntimeCommand{BeginDowntime, "downtime"};
constexpr CommandKind<pb::SubjectOrder> kEndDowntimeCommand{EndDowntime, "downtime", Timing::kDue};
constexpr CommandKind<pb::Reminder> kRemindCommand{Remind, "remind", Timing::kDated, Sealing::kMay};

constexpr EventKind<pb::Downtime> kDowntimeBeganEvent{kBy<Began>, kNoDice};
constexpr EventKind<pb::Downtime> kDowntimeEndedEvent{kBy<Ended>, kNoDice};
constexpr EventKind<pb::Reminder> kRemindedEvent{kNoChange, kNoDice};

}  // namespace muster
