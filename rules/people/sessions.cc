// Game sessions: who came, the days spent, and what they brought home.
#include <fmt/core.h>

#include <algorithm>

#include "proto/failure.h"
#include "proto/people.pb.h"
#include "rules/armies/experience.h"
#include "rules/kinds.h"
#include "rules/people/people_edits.h"
#include "rules/people/shares.h"
#include "rules/text.h"

namespace muster {
namespace {

// Returns the days that they skip to be there.
int BringIn(Step& step, Id session, Id member) {
  if (const Id other = ChangeActiveCharacter(step, member, "play").session; other != kWorld) {
    Refuse(
        fmt::format("{} is still in the game session {}.", step.NameOf(member), step.NameOf(other)),
        other == session ? Remedy("Leave them out.")
                         : Remedy("Close that one first.",
                                  Try("session close", {{"session", step.NameOf(other)}})),
        Code::kOccupied, "with");
  }
  step.Emit(member).mutable_character()->set_session(session);
  return step.date().number - step.Change(member).clock.number;
}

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
  for (const Id member : command.members()) opened.add_skipped_days(BringIn(step, id, member));
}

void ChangeAttendance(Step& step, const pb::Attendance& command) {
  const Id id = command.session();
  const auto& session = step.ChangeOpen<Session>(id);
  *step.Emit(id).mutable_people()->mutable_attendance() = command;
  for (const Id member : command.joining()) BringIn(step, id, member);
  for (const Id member : command.leaving()) {
    if (step.Change<Character>(member).session != id) {
      Refuse(fmt::format("{} is not in {}.", step.NameOf(member), step.NameOf(id)),
             {"Look at who is.", Try("status", {{"name", step.NameOf(id)}})}, Code::kRule,
             "character");
    }
    step.Emit(member).mutable_character()->set_session(kWorld);
  }
  if (command.leaving_size() == std::ssize(session.members)) {
    Refuse("That would leave nobody in the game session.",
           {"Close it instead.", Try("session close", {{"session", step.NameOf(id)}})});
  }
}

void GiveShares(Step& step, const google::protobuf::RepeatedPtrField<pb::Taker>& shares,
                Sharing& sharing) {
  for (const pb::Taker& given : shares) {
    const auto taker = std::ranges::find(sharing.takers, given.character(), &Taker::id);
    if (taker == sharing.takers.end()) {
      Refuse(fmt::format("{} is not among those who came back, and so has no share.",
                         step.NameOf(given.character())),
             "Name one of the living members.", Code::kRule, "share");
    }
    taker->share = CheckedShare({given.share()});
  }
}

// A report is on the pages of those who went, and of where they went.
void CheckReport(Step& step, const std::string& report, const Session& session) {
  CheckNote(report);
  if (session.place != kWorld) step.Mention(session.place);
  for (const Id member : session.members) step.Mention(member);
}

// The step is dated at the session's end.
void CloseSession(Step& step, const pb::CloseSession& command) {
  const auto& session = step.ChangeOpen<Session>(command.session());
  pb::CloseSession& closed = *step.Emit(command.session()).mutable_session_closed();
  closed.set_xp(command.xp());
  closed.set_loot(command.loot());
  closed.set_days(step.date().number - step.Change(command.session()).born.number);
  step.Emit(command.session()).mutable_ended();

  Sharing sharing = SharingBy(step.rules(), 0);
  sharing.xp = {command.xp()};
  sharing.xp_pool = {command.xp_pool()};
  sharing.loot = {command.loot()};
  std::vector<Id> armies;
  Amount most_played;
  for (const Id member : session.members) {
    const auto& character = step.Change<Character>(member);
    most_played = std::max(most_played, step.OutlookOf({member, kSessions}).balance);
    step.Emit(member).mutable_character()->set_session(kWorld);
    step.Move(kSessions, kWorld, member, Amount::Whole(1));
    if (!character.dead()) sharing.takers.push_back(TakerFor(member, character));
    if (character.army != kWorld) armies.push_back(character.army);
  }

  // The odd coins move on by one with each game.
  if (step.version().has_shares()) sharing.turn = static_cast<uint32_t>(most_played.units());
  GiveShares(step, command.shares(), sharing);
  Divide(sharing);
  if (step.version().has_shares()) *closed.mutable_sharing() = ToMessage(sharing);
  if (!command.report().empty()) CheckReport(step, command.report(), session);
  closed.set_report(command.report());
  for (const Taker& taker : sharing.takers) {
    step.Move(kXp, kWorld, taker.id, taker.xp);
    step.Move(kMoney, kWorld, taker.id, taker.loot);
  }
  PayOwedExperience(step, armies);
}

// Those who were members keep their standing and their shares.
std::vector<Taker> TakersAmong(Step& step, const std::vector<Id>& members, const Session& session,
                               const std::vector<Taker>& before) {
  std::vector<Taker> takers;
  for (const Id id : members) {
    const auto kept = std::ranges::find(before, id, &Taker::id);
    if (kept != before.end()) takers.push_back(*kept);
    if (std::ranges::count(session.members, id) > 0) continue;
    const auto& character = step.Glimpse(id).As<Character>();
    if (!character.dead()) takers.push_back(TakerFor(id, character));
  }
  return takers;
}

// What a close gives to each account.
std::map<Account, Amount> Gains(const std::vector<Id>& members, const Sharing& sharing) {
  std::map<Account, Amount> gains;
  for (const Id member : members) gains[{member, kSessions}] = Amount::Whole(1);
  for (const Taker& taker : sharing.takers) {
    gains[{taker.id, kXp}] = taker.xp;
    gains[{taker.id, kMoney}] = taker.loot;
  }
  return gains;
}

// The step is dated at the session's clock, which is its close unless it has been renamed since.
void Reshare(Step& step, const pb::Reshare& command) {
  const Subject& subject = step.Change(command.session());
  Session session = subject.As<Session>();
  if (!subject.ended || subject.clock != step.date()) {
    Refuse("A close is corrected on its own date.", "Leave the date out.", Code::kRule, "on");
  }
  CheckNote(command.reason());
  const Sharing before = SharingOf(step.world(), subject, step.date());
  std::vector<Id> members(command.members().begin(), command.members().end());
  if (members.empty()) members = session.members;

  Sharing sharing = before;
  if (command.has_xp()) sharing.xp = {command.xp()};
  if (command.has_xp_pool()) sharing.xp_pool = {command.xp_pool()};
  if (command.has_loot()) sharing.loot = {command.loot()};
  sharing.takers = TakersAmong(step, members, session, before.takers);
  GiveShares(step, command.shares(), sharing);
  Divide(sharing);
  if (sharing == before && members == session.members && !command.has_report()) {
    Refuse(fmt::format("That is how {} stands already.", subject.name), "Give other figures.");
  }

  pb::Reshared& reshared = *step.Emit(subject.id).mutable_people()->mutable_reshared();
  reshared.mutable_members()->Add(members.begin(), members.end());
  *reshared.mutable_sharing() = ToMessage(sharing);
  reshared.set_report(command.has_report() ? command.report() : session.report);
  reshared.set_reason(command.reason());

  std::map<Account, Amount> differences = Gains(members, sharing);
  for (const auto& [account, gain] : Gains(session.members, before)) differences[account] += -gain;
  for (const auto& [account, difference] : differences) {
    step.Move(account.tally, kWorld, account.holder, difference);
  }
  session.members = members;
  if (!reshared.report().empty()) CheckReport(step, reshared.report(), session);
}

}  // namespace

constexpr CommandKind<pb::OpenSession> kOpenSessionCommand{OpenSession, "session"};
constexpr CommandKind<pb::Attendance> kAttendCommand{ChangeAttendance, "session"};
constexpr CommandKind<pb::CloseSession> kCloseSessionCommand{CloseSession, "session"};
constexpr CommandKind<pb::Reshare> kReshareCommand{Reshare, "reshare"};

}  // namespace muster
