#include <fmt/format.h>

#include "campaign/call.h"
#include "campaign/commands/awards.h"
#include "campaign/commands/topics.h"
#include "projections/views/forecasts.h"
#include "projections/views/games.h"
#include "projections/views/session_report.h"
#include "proto/entry.pb.h"
#include "rules/armies/experience.h"
#include "rules/people/plans.h"
#include "rules/text.h"

namespace muster {
namespace {

constexpr Access kRefereePlans = kRefereeWrites;
constexpr Access kOwnerSignsUp{.needs = Access::kEntries, .players = Access::kTheirOwn};

struct SessionOpen : Params {
  GameParam name{this, "NAME", "The session"};
  SubjectParam<Character, Party> with{
      this, "[--with A,B]...",
      "The characters who came, or a whole party; otherwise those who have seats in its plan"};
  NameParam referee{this, "[--referee NAME]", "Who runs it; otherwise whoever enters it"};
  SubjectParam<Place> place{this, "[--place PLACE]", "Where they go"};

  static std::vector<Id> Seated(Call& call, const Plan& plan) {
    std::vector<Id> members;
    for (const pb::Seat& seat : plan.seated()) {
      if (call.view().Find(seat.character()) != nullptr) {
        members.push_back(seat.character());
      } else {
        call.report().Say("{} had a seat, but is no longer in the campaign.", seat.name());
      }
    }
    return members;
  }

  void Run(Call& call) const {
    const std::optional<Plan> plan = PendingPlan(call.books(), call[name]);
    if (!plan) call.NeedAny({with});
    const std::vector<Id> members = call.Has(with) ? call.Characters(with) : Seated(call, *plan);
    Draft draft{.date = call.DateForAll(members), .may_wait = !call.Has(shared::kOn)};
    pb::OpenSession& session = *draft.command.mutable_open_session();
    session.set_name(plan ? plan->terms.game() : call[name]);
    session.mutable_members()->Add(members.begin(), members.end());
    session.set_referee(call.Maybe(referee).value_or(call.Author()));
    session.set_place(call[place]);
    const auto clock = [&](Id id) { return call.view().Get(id).clock; };
    const auto furthest = std::ranges::max_element(members, {}, clock);
    const bool waits = furthest != members.end() && !call.Has(shared::kOn) &&
                       clock(*furthest) > call.view().today();
    const Day date = DateOf(call.Write(draft));
    if (!waits) return;
    call.report().Say("That is {} after today, because {} is not free until then.",
                      Count(date.number - call.view().today().number, "day"),
                      call.view().lexicon().Name(*furthest));
  }
};

template <bool Joining>
struct SessionMembers : Params {
  SubjectParam<Session> session{this, "SESSION", "The game session"};
  SubjectParam<Character, Party> characters{this, "CHARACTER...",
                                            "The characters, or a whole party"};

  void Run(Call& call) const {
    const std::vector<Id> members = call.Characters(characters);
    pb::Command command;
    pb::Attendance& change = *command.mutable_people()->mutable_attend();
    change.set_session(call[session]);
    (Joining ? change.mutable_joining() : change.mutable_leaving())
        ->Add(members.begin(), members.end());
    if (members.empty()) Refuse("That party has nobody in play.", "Name the characters.");
    call.Write(command, change.session());
  }
};

struct SessionClose : Params {
  SubjectParam<Session> session{this, "[SESSION]", "Needed only if more than one is open"};
  NumberParam days{
      this, "[--days N]", "The days that it took, from its opening", "The days of a session",
      0,    kMaxYear};
  AmountParam xp{this, "[--xp N]", "For each living member, and half of it for a retainer"};
  AmountParam xp_pool{this, "[--xp-pool N]", "XP to divide among them, in the same proportions"};
  AmountParam loot{this, "[--loot AMOUNT]", "Divided by their shares, to the last coin"};
  AssignmentParam shares{this, "[--share NAME=N]...", "Someone's share, for this game alone"};
  TextParam report{this, "[--report TEXT]", "What happened"};

  static void SayWhatIsUnfinished(Call& call, const std::vector<Id>& members,
                                  const std::vector<Veterans>& armies) {
    View& view = call.view();
    for (const Veterans& veterans : armies) {
      const Subject& army = view.Get(veterans.army);
      if (OwedExperience(army).soldiers.empty()) continue;
      call.report().Say("{} is in a battle, so it is still owed its experience. Afterwards: {}",
                        view.lexicon().Name(army.id),
                        Cell::Command("muster army experience " + Quoted(army.name)));
    }
    for (const Id battle : view.All(pb::Created::BATTLE)) {
      const auto came = [&](Id army) {
        return std::ranges::count(members, view.Get(army).As<Army>().general) > 0;
      };
      if (std::ranges::any_of(view.Get(battle).As<Battle>().Armies(), came)) {
        call.report().Say("The battle {} is still under way.", view.lexicon().Name(battle));
      }
    }
  }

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
    close.set_xp_pool(call.AmountOf(xp_pool, kXp).hundredths);
    close.set_loot(call.AmountOf(loot, kMoney).hundredths);
    *close.mutable_shares() = SharesGiven(call, shares);
    close.set_report(call[report]);

    std::vector<Veterans> armies;
    for (const Id member : members) {
      const Id army = view.Get(member).As<Character>().army;
      if (army != kWorld && !OwedExperience(view.Get(army)).soldiers.empty()) {
        armies.push_back(OwedExperience(view.Get(army)));
      }
    }
    if (call.dry_run() && !armies.empty()) ForecastExperience(view, armies, call.report());
    const pb::Entry entry = call.Write(draft);
    if (DateOf(entry) > draft.date && call.Has(days)) {
      call.report().Say("So it took longer than the {} that you gave.", Count(call[days], "day"));
    }
    if (view.for_screen()) ListShares(call.view(), view.Get(close.session()), call.report());
    SayLevelsDue(call, entry);
    SayWhatIsUnfinished(call, members, armies);
  }
};

// "3-5" as the lowest and the highest level.
std::pair<int, int> LevelsIn(const std::string& text) {
  const std::string folded = Fold(text);
  std::vector<std::string> ends = Split(folded, "-+");
  if (folded.ends_with('+')) ends.push_back(std::to_string(kMaxLevel));
  const int64_t lowest = ends.empty() ? -1 : ParseInteger(ends.front()).value_or(-1);
  const int64_t highest = ends.empty() ? -1 : ParseInteger(ends.back()).value_or(-1);
  if (ends.size() > 2 || lowest < 0 || highest < lowest || highest > kMaxLevel) {
    Misused(fmt::format("\"{}\" is not a range of levels.", Shorten(text)),
            "Write it like 3-5, 4 or 9+.", "levels");
  }
  return {lowest, highest};
}

struct SessionPlan : Params {
  GameParam name{this, "NAME",
                 "The game. One that is planned already is changed, and keeps its sign-ups"};
  RealTimeParam when{
      this, "--when TIME",
      "Such as 2027-01-09T19:00+01:00. With no offset, it is in this computer's zone"};
  NumberParam seats{
      this,      "[--seats N]", "Those past the last seat wait", "The number of seats", 1,
      kMaxSeats, "any"};
  NameParam levels{this, "[--levels 3-5]", "Whom it suits"};
  TextParam text{this, "[--text TEXT]", "What it is about"};

  void Run(Call& call) const {
    const std::optional<Plan> before = PendingPlan(call.books(), call[name]);
    const pb::PlanGame was = before ? before->terms : pb::PlanGame();
    pb::Command command;
    pb::PlanGame& plan = *command.mutable_players()->mutable_plan_game();
    plan.set_game(call[name]);
    plan.set_when(call[when]);
    plan.set_seats(call.Says(seats, "any") ? 0 : call.Maybe(seats).value_or(was.seats()));
    plan.set_levels(call.Typed(levels, was.levels()));
    plan.set_text(call.Typed(text, was.text()));
    plan.set_referee(before ? was.referee() : call.Author());
    if (!plan.levels().empty()) LevelsIn(plan.levels());
    call.Write(command);
    if (plan.when() < call.caller().now) call.report().Say("That time has passed already.");
  }
};

struct OfPlan : Params {
  GameParam game{this, "SESSION", "The planned game"};
};

struct SessionSignup : OfPlan {
  SubjectParam<Character> character{this, "CHARACTER", "Who will play"};
  SwitchParam no_wait{this, "[--no-wait]",
                      "If every seat is taken, refuse, and do not wait for one"};

  void Run(Call& call) const {
    pb::Command command;
    pb::Seat& seat = *command.mutable_players()->mutable_take_seat();
    seat.set_game(call[game]);
    seat.set_character(call[character]);
    seat.set_will_not_wait(call[no_wait]);
    const bool waits = call.Write(command).body().events(0).players().seat_taken().waits_at() > 0;
    call.report().Field("waiting", "", Cell::Truth(waits));

    const std::string levels = KnownPlan(call.books(), seat.game()).terms.levels();
    const int level = call.view().Get(seat.character()).As<Character>().level;
    if (levels.empty() || (LevelsIn(levels).first <= level && level <= LevelsIn(levels).second)) {
      return;
    }
    call.report().Say("It is meant for levels {}, and {} is level {}.", levels,
                      call.view().lexicon().Name(seat.character()), level);
  }
};

struct SessionWithdraw : OfPlan {
  SubjectParam<Character> character{this, "CHARACTER", "Who will not play after all"};

  void Run(Call& call) const {
    // A rewind may have taken the character away, and left the seat.
    const Plan plan = KnownPlan(call.books(), call[game]);
    const auto held = std::ranges::find(plan.queue, Fold(call.Typed(character)),
                                        [](const pb::Seat& seat) { return Fold(seat.name()); });
    pb::Command command;
    pb::Seat& seat = *command.mutable_players()->mutable_give_up_seat();
    seat.set_game(call[game]);
    seat.set_character(held == plan.queue.end() ? call[character] : held->character());
    if (held != plan.queue.end()) seat.set_player(held->player());
    call.Write(command);
  }
};

struct SessionCancel : OfPlan {
  void Run(Call& call) const {
    pb::Command command;
    command.mutable_players()->mutable_cancel_game()->set_game(call[game]);
    call.Write(command);
  }
};

struct ShowGames : Params {
  static void Run(Query& query) {
    ListGames(query.view(), GamesToCome(query.view(), query.caller().now), query.report());
  }
};

struct ExportCalendar : Params {
  GameParam game{this, "[SESSION]", "Only this game; otherwise all that are planned"};
  PathParam output{this, "[--output FILE]", "Or -o. Otherwise it is printed"};

  void Run(Query& query) const {
    View& view = query.view();
    const int64_t now = query.caller().now;
    const std::vector<Plan> plans = query.Has(game)
                                        ? std::vector{KnownPlan(view.books(), query[game])}
                                        : GamesToCome(view, now);
    if (plans.empty()) Refuse("No game is planned.", {"Plan one first.", Try("session plan")});
    WriteCalendarFile(view, plans, now, query.report());
  }
};

}  // namespace

Topic SessionsTopic() {
  return {
      "Game sessions",
      {
          Row<SessionOpen>("session open", kRefereePlays, "Open a game session",
                           R"(session open "Session 12" --with Aldric,Mira)",
                           "It opens today or, if a member is further on, at that member's date."),
          Row<SessionMembers<true>>("session join", kRefereePlays,
                                    "Bring latecomers into a game session",
                                    R"(session join "Session 12" Tor)"),
          Row<SessionMembers<false>>(
              "session leave", kRefereePlays, "Take characters out of a game session",
              R"(session leave "Session 12" Tor)",
              "They take no part of its XP or loot, and it is not counted among their games."),
          Row<SessionClose>("session close", kRefereePlays, "Close a game session",
                            "session close --days 5 --xp 400 --loot 1200",
                            "Soldiers whom a member led in a significant battle then roll for "
                            "experience. XP never changes a level: `status` says when one is due."),
          Row<SessionPlan>(
              "session plan", kRefereePlans, "Plan a game, for players to sign up to",
              R"(session plan "Session 13" --when 2027-01-09T19:00+01:00 --seats 5 --levels 3-5)",
              "Plans and sign-ups have no date in the world, and no rewind touches them."),
          Row<SessionSignup>("session signup", kOwnerSignsUp, "Sign up for a planned game",
                             R"(session signup "Session 13" Mira)",
                             "A player has one seat in a game. Those past the last seat wait in "
                             "order, and move up."),
          Row<SessionWithdraw>("session withdraw", kOwnerSignsUp,
                               "Give up a seat, or stop waiting for one",
                               R"(session withdraw "Session 13" Mira)"),
          Row<SessionCancel>("session cancel", kRefereePlans, "Cancel a planned game",
                             R"(session cancel "Session 13")"),
          Row<ShowGames>(
              "games", kAnyoneReads, "List the games to come, with their seats", "games",
              "A game leaves the list when it is opened or cancelled, or a week after its time."),
          Row<ExportCalendar>("export calendar", kAnyoneReads,
                              "Write the games to come as a file for any calendar",
                              "export calendar -o games.ics", "Each is given four hours."),
      }};
}

}  // namespace muster
