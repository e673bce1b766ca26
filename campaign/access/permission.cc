#include "campaign/access/permission.h"

#include <fmt/format.h>

#include "campaign/lines/command_line.h"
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
  if (param.name == shared::kSecret.name || param.name == shared::kTruly.name) {
    return "seal an entry";
  }
  if (param.name == shared::kTrue.name) return "see a true strength or a secret";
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
    if (command.has_note() || command.players().has_propose()) return;
    if (command.has_players()) return CheckArrangement(command.players());
    if (command.has_items()) return CheckItems(command.items());
    if (command.between().has_repay()) {
      return CheckSpends(command.between().repay().debtor(), "name");
    }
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
    const Subject* owned = view_.Find(id);
    if (owned != nullptr && owned->If<Army>() != nullptr) {
      owned = view_.Find(owned->As<Army>().general);
    }
    const auto* character = owned == nullptr ? nullptr : owned->If<Character>();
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
      constexpr std::array kEarned = {kXp, kSessions, kKills, kVictories};
      if (std::ranges::count(kEarned, transfer.tally()) > 0 || IsDebtTally(transfer.tally())) {
        Forbid(fmt::format("Only a referee can move {}.", transfer.tally()), "tally");
      }
    }
  }

  void CheckItems(const pb::ItemsCommand& command) {
    if (command.has_give_item()) return CheckSpends(command.give_item().from(), "from");
    if (command.has_use_item()) return CheckSpends(command.use_item().from(), "holder");
    if (command.has_buy_item()) return CheckSpends(command.buy_item().to(), "holder");
    Forbid("Only a referee can enter that.");
  }

  void CheckArrangement(const pb::PlayersCommand& command) {
    if (command.has_take_seat()) {
      return CheckOwns(command.take_seat().character(), "sign up only", "character");
    }
    if (const pb::Seat& seat = command.give_up_seat(); command.has_give_up_seat()) {
      return IsThem(seat.player()) ? void()
                                   : CheckOwns(seat.character(), "withdraw only", "character");
    }
    const std::optional<Proposal> proposal = view_.books().ProposalIn(command.decline().proposal());
    if (!proposal || !IsThem(proposal->asker)) {
      Forbid("A player can withdraw only their own proposal.", "entry");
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
      if (entry.body().command().players().has_give_up_seat()) {
        Refuse("Someone else may have that seat by now.", {"Sign up again.", Try("session signup")},
               Code::kNotAllowed);
      }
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

// Why not, or nothing.
std::string ObjectionToProposing(const pb::Request& request) {
  const CommandRow& row = CommandNamed(request.command());
  if (!row.access.writes()) {
    return fmt::format("`{}` writes no entry, so there is nothing to approve.", row.words);
  }
  if (row.access.players == Access::kNever || row.words == "propose" || row.words == "decline") {
    return fmt::format("`{}` cannot be proposed.", row.words);
  }
  const Arguments arguments(request);
  for (const Param* param : row.AllParams()) {
    if (param->type == Type::kEntry && (!arguments.Has(*param) || arguments.Says(*param, "last"))) {
      return "A proposal must name its entry by number, since the last one will have changed.";
    }
    if (!arguments.Has(*param)) continue;
    if (const std::string_view deed = RefereesDeed(*param, /*preview=*/true); !deed.empty()) {
      return fmt::format("A proposal cannot {}.", deed);
    }
    if (arguments.Find(*param)->has_number() || param == &shared::kBy ||
        param == &shared::kDryRun || param == &shared::kExpect) {
      return fmt::format("A proposal cannot hold {} in that way.", param->name);
    }
  }
  return "";
}

// What a player may not do, they may be able to ask for.
Failure WithOfferToPropose(const Failure& failure, const pb::Request& request) {
  pb::Request asked = request;
  auto& arguments = *asked.mutable_arguments();
  arguments.erase(std::ranges::remove(arguments, shared::kExpect.name, &Argument::name).begin(),
                  arguments.end());
  const auto is_known = [&](const Argument& one) {
    return CommandNamed(asked.command()).Find(one.name()) != nullptr;
  };
  if (failure.code() != Code::kNotAllowed || failure.remedy().next ||
      !std::ranges::all_of(arguments, is_known) || !ObjectionToProposing(asked).empty()) {
    return failure;
  }
  NextRequest offer = Try("propose");
  for (std::string& word : WordsOf(asked)) offer.values.emplace_back("command", std::move(word));
  return {
      failure.code(), failure.what(), {"Ask your referee to approve it.", offer}, failure.field()};
}

void CheckRights(Query& query, const Draft* draft) {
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

}  // namespace

void Permit(Query& query, const Draft* draft) try {
  CheckRights(query, draft);
} catch (const Failure& failure) {
  throw query.caller().role == Role::kPlayer ? WithOfferToPropose(failure, query.request())
                                             : failure;
}

void CheckMayBeProposed(const pb::Request& request) {
  const std::string objection = ObjectionToProposing(request);
  if (!objection.empty()) Refuse(objection, "Speak to your referee instead.", Code::kNotAllowed);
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
