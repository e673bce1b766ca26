#include "campaign/call.h"
#include "campaign/commands/awards.h"
#include "campaign/commands/topics.h"
#include "proto/entry.pb.h"
#include "rules/books/bookkeeping.h"
#include "rules/text.h"

namespace muster {
namespace {

struct AwardTallies : Params {
  SubjectParam<> holders{this, "NAME...", "Each gets the whole amount"};
  AmountParam xp{this, "[--xp N]", "XP"};
  AmountParam money{this, "[--money AMOUNT]", "Money"};
  AssignmentParam tallies{this, "[--tally NAME=N]...", "Rations, fame or anything else"};

  void Run(Call& call) const {
    call.NeedAny({xp, money, tallies});
    const Balances amounts = AwardedAmounts(call, money, xp, tallies);
    const std::vector<Id> named = call.AllNamed(holders);
    pb::Command command;
    for (const Id id : named) {
      for (const auto& [tally, amount] : amounts) {
        if (amount == Amount{}) continue;
        *command.mutable_award()->add_transfers() = MakeTransfer(tally, kWorld, id, amount);
      }
    }
    if (!command.has_award()) Refuse("An award of 0 changes nothing.", "Give another amount.");
    Draft draft{.command = command,
                .date = DateForProceeds(call, named.front()),
                .may_wait = !call.Has(shared::kOn)};
    if (!amounts.contains(kMoney)) draft.date = call.DateFor(named.front());
    HandToMembers(call.books(), *draft.date, *draft.command.mutable_award());
    SayLevelsDue(call, call.Write(draft));
  }
};

struct PayTally : Params {
  SubjectParam<> from{this, "FROM", "Who pays"};
  SubjectParam<> to{this, "[TO]", "Who is paid; otherwise the world"};
  AmountParam amount{this, "AMOUNT", R"(Such as 1200, 1.5gp or "3 gp 5 sp")"};
  NameParam of{this, "[--tally NAME]", "Something other than money"};

  void Run(Call& call) const {
    const Account payer{call[from], Fold(call.Maybe(of).value_or(kMoney))};
    pb::Command command;
    *command.mutable_pay()->add_transfers() =
        MakeTransfer(payer.tally, payer.holder, call[to], call.AmountOf(amount, payer.tally));
    call.Write(command, payer.holder);
    SayWhatIsLeft(call, payer);
  }
};

constexpr std::string_view kSecretHelp =
    "Seal it: players see only that an entry was made, until `muster reveal`";

struct WriteNote : Params {
  TextParam text{this, "TEXT", "The note"};
  SubjectParam<> about{this, "[--about NAME]", "Whom or what it is about"};
  SwitchParam secret{this, shared::kSecret.synopsis, kSecretHelp};

  void Run(Call& call) const {
    pb::Command command;
    command.mutable_note()->set_text(call[text]);
    command.mutable_note()->set_subject(call[about]);
    call.Write(command, command.note().subject());
  }
};

struct RollDice : Params {
  DiceParam expression{this, "EXPRESSION",
                       "NdS, dS, d%, d66 and dF, with khN, klN, dhN or dlN to keep or drop, + - * "
                       "and brackets. Labels, adv or dis, and a # remark may follow"};
  SubjectParam<> owner{this, "[--for NAME]", "Whose roll it is"};
  SwitchParam secret{this, shared::kSecret.synopsis, kSecretHelp};

  void Run(Call& call) const {
    pb::Command command;
    command.mutable_roll()->set_expression(call[expression]);
    command.mutable_roll()->set_subject(call[owner]);
    const int64_t total =
        call.Write(command, command.roll().subject()).body().events(0).rolled().total();
    if (call.dry_run()) {
      return call.report().Say("{} can be rolled.", call[secret] ? "It" : call[expression]);
    }
    call.report().Field("total", "", total);
  }
};

struct MakeRuling : Params {
  SubjectParam<> subject{this, "NAME", "Whose number it is"};
  AssignmentParam fields{this, "FIELD=VALUE...", "The numbers to set"};
  SoldierParam soldier{this, "[--soldier N]", "A soldier of that army"};
  NameParam group{this, "[--group GROUP]", "A band in that battle"};
  TextParam reason{this, "--reason TEXT", "Why"};

  void Run(Call& call) const {
    pb::Command command;
    pb::Ruling& ruling = *command.mutable_ruling();
    ruling.set_subject(call[subject]);
    ruling.set_reason(call[reason]);
    ruling.set_soldier(call[soldier]);
    if (call.Has(group)) {
      ruling.set_group(call.view().Get(ruling.subject()).As<Battle>().GroupNamed(call[group]));
    }
    for (const auto& [name, value] : call.All(fields)) {
      const std::optional<int> tier = TierNamed(value);
      pb::Ruling::Field& field = *ruling.add_fields();
      field.set_name(name == "charisma" ? "cha" : name);
      field.set_value((tier ? Amount::Whole(*tier) : call.AmountFrom(value, name)).hundredths);
    }
    call.Write(command, ruling.subject());
  }
};

}  // namespace

Topic BooksTopic() {
  return {
      "Books",
      {
          Row<AwardTallies>("award", kRefereePlays, "Give XP, money or any tally",
                            "award Aldric --xp 500 --tally rations=200",
                            "XP for a party or a game session goes to each member, and half of it "
                            "to a retainer. Money for a "
                            "session is shared as its loot, and a party keeps its own purse. A "
                            "negative amount takes away, and --on can back-date it."),
          Row<PayTally>(
              "pay", kOwnerPlays, "Pay someone, or spend", "pay Aldric Mira 1.5gp",
              "It is refused if the payer would go below zero on that date or any later one."),
          Row<WriteNote>("note", kOwnerPlays, "Write a note in the log",
                         R"(note "The ford is guarded" --about Aldric)"),
          Row<RollDice>("roll", kOwnerPlays, "Roll dice that anyone can check",
                        "roll 4d6kh3 --for Aldric"),
          Row<MakeRuling>(
              "ruling", kRefereePlays, "Change any number, with a reason that shows in every audit",
              R"(ruling "Iron Company" morale=6 --reason "double pay")",
              "A character has level, cha and ap; an army morale, morale-bonus, rerolls and size; "
              "a soldier level and kills; a stronghold beds; a battle front and no-room; a band "
              "level and morale; a unit tier, max and ap. Any tally can be set too."),
      }};
}

}  // namespace muster
