#include <fmt/format.h>

#include "campaign/call.h"
#include "campaign/commands/awards.h"
#include "campaign/commands/estates.h"
#include "campaign/commands/taking_back.h"
#include "campaign/takeback/takeback.h"
#include "projections/views/session_report.h"
#include "proto/entry.pb.h"
#include "rules/books/bookkeeping.h"
#include "rules/books/items.h"
#include "rules/people/shares.h"
#include "rules/text.h"

namespace muster {
namespace {

struct AmendEntry : Params {
  EntryParam entry{this, "ENTRY", "The entry", "last"};
  AmountParam money{this, "[--money AMOUNT]", "The right money"};
  AmountParam xp{this, "[--xp N]", "The right XP"};
  AssignmentParam tallies{this, "[--tally NAME=N]...", "The right amount of a tally"};
  SubjectParam<> only{this, "[--for NAME]", "Correct only this one's part of an award"};
  AmountParam paid{this, "[--amount AMOUNT]", "The right amount of a payment or a sale"};
  SubjectParam<> payee{this, "[--to NAME]", "Who should have had it"};
  TextParam text{this, "[--text TEXT]", "The right words of a note"};
  AmountParam xp_pool{this, "[--xp-pool N]", "The right XP to divide, at a game session's close"};
  AmountParam loot{this, "[--loot AMOUNT]", "Its right loot"};
  SubjectParam<Character, Party> with{this, "[--with A,B]...", "All who were really there"};
  AssignmentParam shares{this, "[--share NAME=N]...", "Someone's right share"};
  TextParam report{this, "[--report TEXT]", "Its right report"};
  TextParam reason{this, "--reason TEXT", "Why. It stays in the log"};

  static void RefuseIfGiven(Call& call, const pb::Entry& wrong, Query::ParamList others) {
    for (const Param& param : others) {
      if (!call.Has(param)) continue;
      Refuse(fmt::format("Entry {} has nothing of that kind to correct.", wrong.number()),
             "A note has --text, an award --money, --xp and --tally, and a payment or a sale "
             "--amount. A game "
             "session's close has --xp, --xp-pool, --loot, --with, --share and --report.",
             Code::kRule, param.Key());
    }
  }

  void RefuseIfEmpty(Call& call, const pb::Transfers& corrected) const {
    if (!corrected.transfers().empty()) return;
    Refuse("That would leave nothing of the entry.",
           {"Undo it instead.", Try("undo", {{"entry", call.Typed(entry)}})});
  }

  // Everyone in the entry gets the amounts that are given, and keeps the rest.
  pb::Transfers Corrected(Call& call, const pb::Command& command) const {
    const auto& original = TransfersGiven(command);
    const std::optional<Id> new_payee = call.Maybe(payee);
    Balances amounts = AwardedAmounts(call, money, xp, tallies);

    pb::Transfers corrected;
    *corrected.mutable_named() = command.award().named();
    std::vector<std::pair<Id, Id>> parties;
    for (const pb::Transfer& transfer : original) {
      if (call.Has(paid)) amounts[transfer.tally()] = call.AmountOf(paid, transfer.tally());
      const std::pair who(transfer.from(), new_payee.value_or(transfer.to()));
      if (!amounts.contains(transfer.tally())) {
        (*corrected.add_transfers() = transfer).set_to(who.second);
      }
      if (std::ranges::count(parties, who) == 0) parties.push_back(who);
    }
    if (new_payee &&
        std::ranges::count(original, original[0].to(), &pb::Transfer::to) != original.size()) {
      Refuse("That award went to several, so it is not clear whose to move.",
             "Say whose part it is.", Code::kRule, only.Key());
    }
    for (const auto& [from, to] : parties) {
      for (const auto& [tally, amount] : amounts) {
        if (amount != Amount{}) *corrected.add_transfers() = MakeTransfer(tally, from, to, amount);
      }
    }
    return corrected;
  }

  // The others keep just what they got, even if that was a part of what their party was given.
  void CorrectOnePart(Call& call, pb::Transfers& award) const {
    const Id whose = call[only];
    pb::Command own;
    google::protobuf::RepeatedPtrField<pb::Transfer> others;
    for (const pb::Transfer& transfer : award.transfers()) {
      *(transfer.to() == whose ? own.mutable_award()->add_transfers() : others.Add()) = transfer;
    }
    if (!own.has_award()) {
      Refuse(fmt::format("{} had no part in that award.", call.view().NameOf(whose)),
             {"Give them one of their own.", Try("award", {{"name", call.view().NameOf(whose)}})},
             Code::kRule, only.Key());
    }
    others.MergeFrom(Corrected(call, own).transfers());
    *award.mutable_transfers() = std::move(others);
    for (const pb::Transfer& given : award.given()) award.add_named(given.to());
    award.clear_given();
  }

  static void SaySalesStand(Call& call, Id session) {
    std::vector<Cell> sales;
    for (const EntryNumber number : call.view().history().Live(MentionsOf(session), {})) {
      if (call.view().Read(number).body().command().items().has_sell_item()) {
        sales.push_back(Cell::Link(number));
      }
    }
    if (sales.empty()) return;
    call.report().Say(
        "What was sold from the haul stays as it was shared, in {} {}. Correct a sale to share it "
        "afresh.",
        sales.size() == 1 ? "entry" : "entries", Cell::List(sales));
  }

  void CorrectClose(Call& call, const pb::Entry& wrong, Id session) const {
    RefuseIfGiven(call, wrong, {tallies, only, paid, payee, text, shared::kOn});
    call.AtMostOne({money, loot});
    Draft draft{.date = call.view().Get(session).clock};
    pb::Reshare& reshare = *draft.command.mutable_people()->mutable_reshare();
    reshare.set_session(session);
    if (call.Has(xp)) reshare.set_xp(call.AmountOf(xp, kXp).hundredths);
    if (call.Has(xp_pool)) reshare.set_xp_pool(call.AmountOf(xp_pool, kXp).hundredths);
    if (call.HasAny({money, loot})) {
      reshare.set_loot(call.AmountOf(call.Has(loot) ? loot : money, kMoney).hundredths);
    }
    const std::vector<Id> members = call.Characters(with);
    reshare.mutable_members()->Add(members.begin(), members.end());
    *reshare.mutable_shares() = SharesGiven(call, shares);
    if (call.Has(report)) reshare.set_report(call[report]);
    reshare.set_reason(call[reason]);
    try {
      const pb::Entry& written = call.Write(draft);
      SayLevelsDue(call, written);
      SayWhatTheDeadAreLeft(call, written);
    } catch (const Failure& failure) {
      if (failure.code() != Code::kShort) throw;
      Refuse(failure.what(),
             "That has been spent already. Amend or undo a later payment first, or give other "
             "figures.",
             Code::kShort);
    }
    if (draft.date != call.view().Get(session).ended) {
      call.report().Say("It has been renamed since it closed, so this is dated then, on {}.",
                        call.view().lexicon().Date(*draft.date));
    }
    if (call.HasAny({with, shares})) SaySalesStand(call, session);
    if (call.view().for_screen()) ListShares(call.view(), call.view().Get(session), call.report());
  }

  void Run(Call& call) const {
    // Elsewhere `last` is the latest roll, which can never be amended.
    const bool last = call.Says(entry, "last");
    const pb::Entry wrong = ReadLive(call.books(), last ? LatestInPlay(call.books()) : call[entry]);
    if (last && wrong.has_date()) CheckIsOwn(call, {wrong.number()});
    const pb::Command& was = wrong.body().command();
    if (!was.items().has_sell_item()) {
      call.NeedAny({money, xp, tallies, paid, payee, text, xp_pool, loot, with, shares, report,
                    shared::kOn, shared::kNote});
    }
    if (const Id session = SessionClosedBy(was); session != kWorld) {
      return CorrectClose(call, wrong, session);
    }

    Draft draft{.command = was,
                .date = call.Maybe(shared::kOn).value_or(DateOf(wrong)),
                .note = call.Maybe(shared::kNote).value_or(wrong.body().note())};
    if (was.has_note()) {
      RefuseIfGiven(call, wrong,
                    {money, xp, tallies, only, paid, payee, xp_pool, loot, with, shares, report});
      if (call.Has(text)) draft.command.mutable_note()->set_text(call[text]);
    } else if (was.has_pay()) {
      RefuseIfGiven(call, wrong, {only, text, xp_pool, loot, with, shares, report});
      RefuseIfEmpty(call, *draft.command.mutable_pay() = Corrected(call, was));
    } else if (was.has_award()) {
      RefuseIfGiven(call, wrong, {paid, text, xp_pool, loot, with, shares, report});
      CorrectAward(call, draft);
    }

    pb::Command command;
    pb::Amend& amend = *command.mutable_amend();
    amend.set_entry(wrong.number());
    amend.set_reason(call[reason]);
    amend.set_date(draft.date->number);
    *amend.mutable_transfers() = TransfersOf(draft.command).transfers();
    if (was.items().has_sell_item()) CorrectSale(call, wrong, draft, amend);
    TakeBack(call, command);
    SayWhatTheDeadAreLeft(call, call.Write(draft));
  }

  // It is shared afresh, by the shares as they now stand.
  void CorrectSale(Call& call, const pb::Entry& wrong, Draft& draft, pb::Amend& amend) const {
    RefuseIfGiven(
        call, wrong,
        {xp, tallies, only, payee, text, xp_pool, loot, with, shares, report, shared::kOn});
    call.AtMostOne({money, paid});
    pb::MoveItem& sale = *draft.command.mutable_items()->mutable_sell_item();
    if (call.HasAny({money, paid})) {
      sale.set_proceeds(call.AmountOf(call.Has(paid) ? paid : money, kMoney).hundredths);
    }
    *amend.add_transfers() = wrong.body().events(0).transfer();
    const EntryNumber correction = call.books().progress().entries + 2;
    for (const pb::Transfer& part : ProceedsOf(call.books(), sale, *draft.date, correction)) {
      *amend.add_transfers() = part;
    }
  }

  void CorrectAward(Call& call, Draft& draft) const {
    pb::Transfers& award = *draft.command.mutable_award();
    if (call.Has(only)) {
      CorrectOnePart(call, award);
    } else if (call.HasAny({money, xp, tallies, payee, shared::kOn})) {
      award = Corrected(call, draft.command);
      HandToMembers(call.books(), *draft.date, award);
    }
    RefuseIfEmpty(call, award);
  }
};

}  // namespace

CommandRow AmendRow() {
  return Row<AmendEntry>(
      "amend", kRefereePlays,
      "Correct a payment, award, sale, note or game's close, and keep all later play",
      R"(amend 42 --money 120 --reason "misread the sheet")",
      "It keeps its date unless --on gives another. For a game session's close, it posts the "
      "differences on that date and voids nothing. A sale from a haul is shared afresh, by the "
      "shares as they now stand.");
}

}  // namespace muster
