#include "campaign/access/permission.h"

#include <fmt/format.h>

#include "campaign/query.h"
#include "campaign/writing/writer.h"
#include "proto/entry.pb.h"

namespace muster {
namespace {

[[noreturn]] void Forbid(const std::string& cause, std::string field = "") {
  Refuse(cause, "Ask your referee.", Code::kNotAllowed, std::move(field));
}

// What giving it does, if that is for a referee alone.
std::string_view RefereesDeed(const Param& param, bool preview) {
  if (param.name == shared::kSecret.name) return "seal an entry";
  if (param.name == shared::kTrue.name) return "see a true strength";
  if (param.name == shared::kDice.name) return "enter table dice";
  if (param.name == shared::kOn.name && !preview) return "choose a date";
  return param.type == Type::kFile ? "send a file" : "";
}

void CheckParams(const Query& query, const CommandRow& row, bool preview) {
  for (const Param* param : row.AllParams()) {
    if (!query.Has(*param) || RefereesDeed(*param, preview).empty()) continue;
    Refuse(fmt::format("Only a referee can {}.", RefereesDeed(*param, preview)), "Leave that out.",
           Code::kNotAllowed, param->Key());
  }
}

// What a player may write at once.
class OwnAffairs {
 public:
  explicit OwnAffairs(Query& query)
      : view_(query.view()), player_(query.PlayerNamed(query.Author())) {}

  void Check(const pb::Command& command) {
    const pb::ActionPoints& points = command.action_points();
    if (command.has_note()) return;
    if (command.has_roll()) return CheckOwns(command.roll().subject(), "roll only for", "for");
    if (command.has_undo()) return CheckUndo(command.undo());
    if (command.has_pay()) return CheckPayment(command.pay());
    if (!command.has_action_points() ||
        (points.use() != pb::ActionPoints::GIVE && points.use() != pb::ActionPoints::USE)) {
      Forbid("Only a referee can enter that.");
    }
    for (const Id id : points.characters()) CheckSpends(id, "character");
  }

 private:
  bool IsThem(const std::string& name) const {
    return !name.empty() && view_.books().PlayerNamed(name).id == player_.id;
  }

  // An army is its general's.
  void CheckOwns(Id id, std::string_view deed, std::string field) {
    if (id == kWorld) return;
    const auto* army = view_.Get(id).If<Army>();
    const auto* character = view_.Get(army != nullptr ? army->general : id).If<Character>();
    if (character != nullptr && IsThem(character->player)) return;
    Forbid(fmt::format("Players {} their own characters, and {} is not {}'s.", deed,
                       view_.NameOf(id), player_.name),
           std::move(field));
  }

  void CheckSpends(Id id, std::string field) {
    CheckOwns(id, "spend only for", std::move(field));
    if (view_.rules().players_spend_freely) return;
    Forbid("In this campaign a referee enters all spending, by the house rule player-spending.");
  }

  void CheckPayment(const pb::Transfers& payment) {
    for (const pb::Transfer& transfer : payment.transfers()) {
      CheckSpends(transfer.from(), "from");
      for (const char* earned : {kXp, kSessions, kKills, kVictories}) {
        if (transfer.tally() == earned) {
          Forbid(fmt::format("Only a referee can move {}.", earned), "tally");
        }
      }
    }
  }

  // The rules refuse it if anything is built on the entry.
  void CheckUndo(const pb::Undo& undo) {
    if (undo.cascade()) Forbid("Only a referee can void what was built on an entry.", "cascade");
    for (const EntryNumber number : undo.entries()) {
      const pb::Entry entry = view_.Read(number);
      if (!IsThem(entry.author()) || view_.IsSealed(entry) || entry.body().command().has_undo()) {
        Forbid(fmt::format("A player can undo only their own entries, and entry {} is not {}'s.",
                           number, player_.name),
               "entry");
      }
      if (RollCount(entry.body()) > 0) Forbid("Only a referee can undo a roll.", "entry");
      Check(entry.body().command());
    }
  }

  View& view_;
  Player player_;
};

// The log keeps everything, so no player may fill the referee's disk.
void CheckAllowance(Query& query) {
  constexpr int64_t kBytesEachDay = int64_t{2} << 20U;
  const std::string player = query.Author();
  if (query.view().books().daily_use().BytesBy(player, query.caller().now) < kBytesEachDay) return;
  Refuse(fmt::format("{} has added {} MiB to the log today, which is a player's limit.", player,
                     kBytesEachDay >> 20U),
         "Go on after midnight UTC, or ask your referee to enter it.", Code::kLimit);
}

}  // namespace

void Permit(Query& query, const Draft* draft) {
  const Caller& caller = query.caller();
  if (caller.role == Role::kReferee && caller.local()) return;

  const CommandRow& row = CommandNamed(query.request().command());
  // The rehearsal for --expect is part of a write, and has only the rights of one.
  const bool preview = query.Has(shared::kDryRun) && !query.Has(shared::kExpect);
  if (!MayAskFor(caller, row, preview)) {
    if (caller.role == Role::kReferee) RefuseAsLocal(row);
    Forbid(fmt::format("Only a referee can give `{}`.", row.words));
  }
  if (query.Has(shared::kBy)) {
    Refuse("Through a server, an entry's author is the owner of the token.", "Leave that out.",
           Code::kNotAllowed, "by");
  }
  if (caller.role == Role::kReferee) return;

  if (draft == nullptr) return CheckParams(query, row, preview);
  if (draft->secrecy == Secrecy::kSealed) Forbid("Only a referee can seal an entry.");
  if (preview) return;
  OwnAffairs(query).Check(draft->command);
  CheckAllowance(query);
}

bool MayAskFor(const Caller& caller, const CommandRow& row, bool preview) {
  if (row.access.local && !caller.local()) return false;
  return caller.role == Role::kReferee ||
         row.access.players >= (preview ? Access::kPreview : Access::kTheirOwn);
}

bool MayGive(const Caller& caller, const Param& param, bool preview) {
  if (param.name == shared::kBy.name) return caller.local();
  return caller.role == Role::kReferee || RefereesDeed(param, preview).empty();
}

void RefuseAsLocal(const CommandRow& row) {
  Refuse(fmt::format("`{}` can only be typed at the machine that holds the campaign.", row.words),
         "Give it there, as a command of its own.", Code::kNotAllowed);
}

}  // namespace muster
