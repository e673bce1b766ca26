#include <fmt/core.h>

#include "campaign/campaign.h"
#include "campaign/commands/awards.h"
#include "campaign/commands/topics.h"
#include "projections/views/forecasts.h"
#include "projections/views/status.h"
#include "rules/people/sessions.h"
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

void SessionOpen(Call& call) {
  const std::vector<Id> members = call.Characters("--with");
  pb::Command command;
  pb::OpenSession& session = *command.mutable_open_session();
  session.set_name(call.Text("NAME"));
  session.mutable_members()->Add(members.begin(), members.end());
  session.set_referee(call.Text("--referee", AuthorOf(call.request(), call.caller())));
  session.set_place(call.Named<Place>("--place"));
  call.Write({.command = command, .date = call.DateForAll(members)});
}

void SessionClose(Call& call) {
  pb::Command command;
  pb::CloseSession& close = *command.mutable_close_session();
  close.set_session(call.NamedOrOpen<Session>("SESSION", pb::Created::SESSION, "session open"));
  close.set_xp(call.AmountFrom(call.Text("--xp", "0"), kXp).hundredths);
  close.set_loot(call.AmountFrom(call.Text("--loot", "0"), kMoney).hundredths);
  View& view = call.view();
  const Subject& session = view.Get(close.session());
  const std::vector<Id> members = session.As<Session>().members;
  const Day date = call.Has("--days")
                       ? call.EndFor(session.born, InRange(call.Int("--days"), 0, kMaxYear,
                                                           "The days of a session"))
                       : call.DateFor(session.id);
  std::vector<Veterans> armies;
  for (const Id member : members) {
    const Id army = view.Get(member).As<Character>().army;
    if (army != kWorld && !OwedExperience(view.Get(army)).soldiers.empty()) {
      armies.push_back(OwedExperience(view.Get(army)));
    }
  }
  if (call.dry_run() && !armies.empty()) ForecastExperience(view, armies, call.report());
  call.Write({.command = command, .date = date});
  if (close.xp() > 0) SayLevelsDue(call, members);
  for (const Id battle : call.view().All(pb::Created::BATTLE)) {
    const auto came = [&](Id army) {
      return std::ranges::count(members, view.Get(army).As<Army>().general) > 0;
    };
    if (std::ranges::any_of(view.Get(battle).As<Battle>().Armies(), came)) {
      call.report().Say("The battle {} is still under way.", view.lexicon().Name(battle));
    }
  }
}

void AwardTallies(Call& call) {
  call.NeedAny({"--xp", "--money", "--tally"});
  const Balances amounts = AwardedAmounts(call);
  const std::vector<Id> named = call.AllNamed("NAME");
  pb::Command command;
  for (const Id id : named) {
    for (const auto& [tally, amount] : amounts) {
      if (amount != Amount{}) {
        *command.mutable_award()->add_transfers() = MakeTransfer(tally, kWorld, id, amount);
      }
    }
  }
  if (!command.has_award()) Refuse("An award of 0 changes nothing.", "Give another amount.");
  const Day date = call.DateFor(named.front());
  HandToMembers(call.books(), date, *command.mutable_award());
  call.Write({.command = command, .date = date});
  std::vector<Id> given_xp;
  for (const pb::Transfer& transfer : command.award().transfers()) {
    if (transfer.tally() == kXp) given_xp.push_back(transfer.to());
  }
  SayLevelsDue(call, given_xp);
}

void PayTally(Call& call) {
  const std::string tally = Fold(call.Text("--tally", kMoney));
  const Id from = call.Named("FROM");
  pb::Command command;
  *command.mutable_pay()->add_transfers() =
      MakeTransfer(tally, from, call.Named("TO"), call.AmountFrom(call.Text("AMOUNT"), tally));
  call.Write(command, from);
  const Lexicon& words = call.view().lexicon();
  call.report().Say("That leaves {} with {}.", words.Name(from),
                    words.Tally(call.view().Balance({from, tally}), tally));
}

void WriteNote(Call& call) {
  pb::Command command;
  command.mutable_note()->set_text(call.Text("TEXT"));
  command.mutable_note()->set_subject(call.Named("--about"));
  call.Write(command, command.note().subject());
}

void RollDice(Call& call) {
  pb::Command command;
  command.mutable_roll()->set_expression(call.Text("EXPRESSION"));
  command.mutable_roll()->set_subject(call.Named("--for"));
  const int64_t total =
      call.Write(command, command.roll().subject()).body().events(0).rolled().total();
  if (call.dry_run()) {
    return call.report().Say("{} can be rolled.",
                             call.Has("--secret") ? "It" : command.roll().expression());
  }
  call.report().Field("total", "", total);
}

void MakeRuling(Call& call) {
  pb::Command command;
  pb::Ruling& ruling = *command.mutable_ruling();
  ruling.set_subject(call.Named("NAME"));
  ruling.set_reason(call.Text("--reason"));
  if (call.Has("--soldier")) ruling.set_soldier(call.SoldierNumber("--soldier"));
  if (call.Has("--group")) {
    ruling.set_group(
        call.view().Get(ruling.subject()).As<Battle>().GroupNamed(call.Text("--group")));
  }
  for (const std::string& text : call.All("FIELD=VALUE")) {
    const auto [name, value] = Assignment(call, text);
    const std::optional<int> tier = TierNamed(value);
    pb::Ruling::Field& field = *ruling.add_fields();
    field.set_name(name == "charisma" ? "cha" : name);
    field.set_value((tier ? Amount::Whole(*tier) : call.AmountFrom(value, name)).hundredths);
  }
  call.Write(command, ruling.subject());
}

}  // namespace

Topic BooksTopic() {
  const Param secret{"[--secret]",
                     "Seal it: players see only that an entry was made, until `muster reveal`"};
  return {"Books",
          {
              {"session open",
               kRefereePlays,
               "Open a game session",
               {{"NAME", "The session"},
                {"--with A,B...", "The characters who came, or a whole party"},
                {"[--referee NAME]", "Who runs it; otherwise whoever enters it"},
                {"[--place PLACE]", "Where they go"}},
               R"(session open "Session 12" --with Aldric,Mira)",
               SessionOpen,
               "It opens today or, if a member is further on, at that member's date."},
              {"session close",
               kRefereePlays,
               "Close a game session",
               {{"[SESSION]", "Needed only if more than one is open"},
                {"[--days N]", "The days that it took, from its opening"},
                {"[--xp N]", "For each living member"},
                {"[--loot AMOUNT]", "Shared among them, to the last coin"}},
               "session close --days 5 --xp 400 --loot 1200",
               SessionClose,
               "Soldiers who were in a significant battle roll for experience. XP never changes a "
               "level: `status` says when one is due."},
              {"award",
               kRefereePlays,
               "Give XP, money or any tally",
               {{"NAME...", "Each gets the whole amount"},
                {"[--xp N]", "XP"},
                {"[--money AMOUNT]", "Money"},
                {"[--tally NAME=N]...", "Rations, fame, downtime, an item or anything else"}},
               "award Aldric --xp 500 --tally rations=200",
               AwardTallies,
               "XP for a party or a game session goes to each member. Money for a session is "
               "shared as its loot, and a party keeps its own purse. A negative amount takes away, "
               "and --on can back-date it."},
              {"pay",
               kRefereePlays,
               "Pay someone, or spend",
               {{"FROM", "Who pays"},
                {"[TO]", "Who is paid; otherwise the world"},
                {"AMOUNT", "Such as 1200, 1.5gp or \"3 gp 5 sp\""},
                {"[--tally NAME]", "Something other than money"}},
               "pay Aldric Mira 1.5gp",
               PayTally,
               "It is refused if the payer would go below zero on that date or any later one."},
              {"note",
               kAnyonePlays,
               "Write a note in the log",
               {{"TEXT", "The note"}, {"[--about NAME]", "Whom or what it is about"}, secret},
               R"(note "The ford is guarded" --about Aldric)",
               WriteNote},
              {"roll",
               kAnyonePlays,
               "Roll dice that anyone can check",
               {{"EXPRESSION",
                 "NdS, dS, d%, d66 and dF, with khN, klN, dhN or dlN to keep or drop, + - * and "
                 "brackets. Labels, adv or dis, and a # remark may follow"},
                {"[--for NAME]", "Whose roll it is"},
                secret},
               "roll 4d6kh3 --for Aldric",
               RollDice},
              {"ruling",
               kRefereePlays,
               "Change any number, with a reason that shows in every audit",
               {{"NAME", "Whose number it is"},
                {"FIELD=VALUE...", "The numbers to set"},
                {"[--soldier N]", "A soldier of that army"},
                {"[--group GROUP]", "A band in that battle"},
                {"--reason TEXT", "Why"}},
               R"(ruling "Iron Company" morale=6 --reason "double pay")",
               MakeRuling,
               "A character has level, cha and ap; an army morale, morale-bonus, rerolls and size; "
               "a soldier level and kills; a stronghold beds; a battle front and no-room; a band "
               "level and morale; a unit tier, max and ap. Any tally can be set too."},
          }};
}

}  // namespace muster
