#include "campaign/call.h"
#include "campaign/commands/awards.h"
#include "campaign/commands/topics.h"
#include "projections/views/forecasts.h"
#include "projections/views/session_report.h"
#include "projections/views/status.h"
#include "proto/entry.pb.h"
#include "rules/armies/experience.h"
#include "rules/text.h"

namespace muster {
namespace {

void SayLevelsDue(Call& call, const std::vector<Id>& ids) {
  View& view = call.view();
  for (const Id id : ids) {
    const auto* character = view.Get(id).If<Character>();
    const std::string due =
        character == nullptr ? "" : LevelDue(*character, view.Balance({id, kXp}), view.rules());
    if (!due.empty()) call.report().Say("For {}, {}.", view.lexicon().Name(id), due);
  }
}

struct SessionOpen : Params {
  NameParam name{this, "NAME", "The session"};
  SubjectParam<Character, Party> with{this, "--with A,B...",
                                      "The characters who came, or a whole party"};
  NameParam referee{this, "[--referee NAME]", "Who runs it; otherwise whoever enters it"};
  SubjectParam<Place> place{this, "[--place PLACE]", "Where they go"};

  void Run(Call& call) const {
    const std::vector<Id> members = call.Characters(with);
    Draft draft{.date = call.DateForAll(members), .may_wait = !call.Has(shared::kOn)};
    pb::OpenSession& session = *draft.command.mutable_open_session();
    session.set_name(call[name]);
    session.mutable_members()->Add(members.begin(), members.end());
    session.set_referee(call.Maybe(referee).value_or(call.Author()));
    session.set_place(call[place]);
    call.Write(draft);
  }
};

struct SessionClose : Params {
  SubjectParam<Session> session{this, "[SESSION]", "Needed only if more than one is open"};
  NumberParam days{
      this, "[--days N]", "The days that it took, from its opening", "The days of a session",
      0,    kMaxYear};
  AmountParam xp{this, "[--xp N]", "For each living member"};
  AmountParam loot{this, "[--loot AMOUNT]", "Shared among them, to the last coin"};

  void Run(Call& call) const {
    View& view = call.view();
    const Subject& open = view.Get(call.NamedOrOpen(session, "session open"));
    const std::vector<Id> members = open.As<Session>().members;
    Draft draft{.date = call.DateFor(open.id), .may_wait = !call.Has(shared::kOn)};
    if (const std::optional<int> length = call.Maybe(days); length && draft.may_wait) {
      draft.date = call.reckoning().calendar.AddDays(open.born, *length);
    }
    pb::CloseSession& close = *draft.command.mutable_close_session();
    close.set_session(open.id);
    close.set_xp(call.AmountOf(xp, kXp).hundredths);
    close.set_loot(call.AmountOf(loot, kMoney).hundredths);

    std::vector<Veterans> armies;
    for (const Id member : members) {
      const Id army = view.Get(member).As<Character>().army;
      if (army != kWorld && !OwedExperience(view.Get(army)).soldiers.empty()) {
        armies.push_back(OwedExperience(view.Get(army)));
      }
    }
    if (call.dry_run() && !armies.empty()) ForecastExperience(view, armies, call.report());
    if (DateOf(call.Write(draft)) > draft.date && call.Has(days)) {
      call.report().Say("So it took longer than the {} that you gave.", Count(call[days], "day"));
    }
    if (view.for_screen()) ListShares(call.view(), view.Get(close.session()), call.report());
    if (close.xp() > 0) SayLevelsDue(call, members);
    for (const Veterans& veterans : armies) {
      const Subject& army = call.view().Get(veterans.army);
      if (OwedExperience(army).soldiers.empty()) continue;
      call.report().Say("{} is in a battle, so it is still owed its experience. Afterwards: {}",
                        view.lexicon().Name(army.id),
                        Cell::Command("muster army experience " + Quoted(army.name)));
    }
    for (const Id battle : call.view().All(pb::Created::BATTLE)) {
      const auto came = [&](Id army) {
        return std::ranges::count(members, view.Get(army).As<Army>().general) > 0;
      };
      if (std::ranges::any_of(view.Get(battle).As<Battle>().Armies(), came)) {
        call.report().Say("The battle {} is still under way.", view.lexicon().Name(battle));
      }
    }
  }
};

struct AwardTallies : Params {
  SubjectParam<> holders{this, "NAME...", "Each gets the whole amount"};
  AmountParam xp{this, "[--xp N]", "XP"};
  AmountParam money{this, "[--money AMOUNT]", "Money"};
  AssignmentParam tallies{this, "[--tally NAME=N]...",
                          "Rations, fame, downtime, an item or anything else"};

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
    HandToMembers(call.books(), call.DateFor(named.front()), *command.mutable_award());
    call.Write(command, named.front());

    std::vector<Id> given_xp;
    for (const pb::Transfer& transfer : command.award().transfers()) {
      if (transfer.tally() == kXp) given_xp.push_back(transfer.to());
    }
    SayLevelsDue(call, given_xp);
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
    const Lexicon& words = call.view().lexicon();
    call.report().Say("That leaves {} with {}.", words.Name(payer.holder),
                      words.Tally(call.view().Balance(payer), payer.tally));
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
          Row<SessionOpen>("session open", kRefereePlays, "Open a game session",
                           R"(session open "Session 12" --with Aldric,Mira)",
                           "It opens today or, if a member is further on, at that member's date."),
          Row<SessionClose>("session close", kRefereePlays, "Close a game session",
                            "session close --days 5 --xp 400 --loot 1200",
                            "Soldiers whom a member led in a significant battle then roll for "
                            "experience. XP never changes a level: `status` says when one is due."),
          Row<AwardTallies>("award", kRefereePlays, "Give XP, money or any tally",
                            "award Aldric --xp 500 --tally rations=200",
                            "XP for a party or a game session goes to each member. Money for a "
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
