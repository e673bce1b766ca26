#include <fmt/core.h>

#include "campaign/commands/forces.h"
#include "campaign/commands/topics.h"
#include "projections/views/forecasts.h"
#include "rules/skirmish/ending.h"
#include "rules/skirmish/fighting.h"
#include "rules/text.h"

namespace muster {
namespace {

constexpr int kUsualTrials = 10'000;

Id ChosenBattle(Call& call) {
  return call.NamedOrOpen<Battle>("BATTLE", pb::Created::BATTLE, "battle start");
}
const Battle& BattleState(Call& call, Id id) { return call.view().Get(id).As<Battle>(); }

void FillGroupOrder(Call& call, pb::GroupOrder& order) {
  order.set_battle(ChosenBattle(call));
  for (const GroupIndex index : ChosenGroups(call, BattleState(call, order.battle()))) {
    order.add_groups(index);
  }
  order.set_reason(call.Text("--reason"));
  if (call.Has("--reason")) CheckNote(order.reason());
}

void ReportOdds(Call& call, const Battle& battle) {
  if (const std::optional<StandOff> cause = FindStandOff(battle, /*volley_only=*/false)) {
    RefuseStandOff(*cause);
  }
  View& view = call.view();
  const int trials =
      InRange(call.Int("--trials", kUsualTrials), 1, kMaxTrials, "The number of trials");
  const Field field = FieldOf(battle, [&](Id id) -> auto& { return view.Get(id); });
  const Odds odds = Simulate(field, view.rules(), trials,
                             [&](int done) { call.report().Progress("Fighting", done, trials); });
  ShowOdds(battle, odds, call.report());
}

void SayWhatIsNext(Call& call, Id id) {
  const Battle& battle = BattleState(call, id);
  if (call.dry_run() || !battle.Decided()) return;
  const std::optional<uint32_t> winner = battle.LastStanding();
  const char* holder = winner == 0U ? "Our side" : "The foe";
  call.report().Gap();
  call.report().Say("{} holds the field. End the battle with {}.", winner ? holder : "Nobody",
                    Cell::Command("muster battle end"));
}

void BattleStart(Call& call) {
  pb::Command command;
  *command.mutable_deploy() = Deployment(call);
  command.mutable_deploy()->set_name(call.Text("NAME"));
  const auto& forces = command.deploy().forces();
  call.Write(command, forces.empty() ? kWorld : forces[0].army());
}

void BattleJoin(Call& call) {
  call.NeedAny({"--army", "--ally", "--foe-army", "--foe"});
  pb::Command command;
  *command.mutable_deploy() = Deployment(call);
  command.mutable_deploy()->set_battle(ChosenBattle(call));
  call.Write(command, command.deploy().battle());
}

void BattleOrder(Call& call) {
  call.NeedAny({"--set", "--unset"});
  pb::Command command;
  const Id id = ChosenBattle(call);
  command.mutable_order()->set_battle(id);
  const Battle& battle = BattleState(call, id);
  for (const GroupIndex index : ChosenGroups(call, battle)) {
    Tactics tactics = battle.groups[index].tactics;
    for (const std::string& text : call.All("--unset")) tactics.Unset(text);
    for (const std::string& text : call.All("--set")) tactics.Set(text);
    pb::GroupChange& change = *command.mutable_order()->add_changes();
    change.set_group(index);
    *change.mutable_tactics() = tactics.Stored();
  }
  call.Write(command, id);
}

enum class Rounds : uint8_t { kOne, kVolley, kAll };

void Fight(Call& call, Rounds rounds) {
  const Id id = ChosenBattle(call);
  Draft draft{.date = call.DateFor(id)};
  draft.command.mutable_round()->set_battle(id);
  draft.command.mutable_round()->set_volley(rounds == Rounds::kVolley);
  const auto round = [&]() -> const Battle& {
    call.Write(draft);
    return call.books().Get(id).As<Battle>();
  };
  const Battle before = BattleState(call, id);
  if (call.dry_run()) {
    if (!FindStandOff(before, /*volley_only=*/false)) ReportOdds(call, before);
    round();
    return;
  }
  if (rounds == Rounds::kAll) {
    FightOut(before, round);
  } else {
    round();
  }
  const Battle& after = BattleState(call, id);
  if (rounds == Rounds::kAll && !after.Decided()) {
    call.report().Gap();
    call.report().Say("The fight stops {}. Change tactics with {}, or end it.",
                      FindStandOff(after, false)
                          ? "in a stand-off, since foes without poles will not close"
                          : fmt::format("after {} rounds without a death", kBloodlessRounds),
                      Cell::Command("muster battle order"));
  }
  SayWhatIsNext(call, id);
}

void BattleRound(Call& call) { Fight(call, Rounds::kOne); }
void BattleVolley(Call& call) { Fight(call, Rounds::kVolley); }
void BattleFight(Call& call) { Fight(call, Rounds::kAll); }

void BattleScare(Call& call) {
  pb::Command command;
  FillGroupOrder(call, *command.mutable_scare());
  const Id id = command.scare().battle();
  const Field field =
      FieldOf(BattleState(call, id), [&](Id other) -> auto& { return call.view().Get(other); });
  call.Write(command, id);
  for (const GroupIndex index : command.scare().groups()) {
    const std::optional<Score> morale = MoraleOf(field, index, call.view().rules());
    if (call.dry_run() && morale) {
      call.report().Say("Morale of {} is {}.", field.battle.groups[index].name,
                        MoraleCell(*morale, true));
    }
  }
  SayWhatIsNext(call, id);
}

void BattleKill(Call& call) {
  call.AtMostOne({"--count", "--soldiers"});
  pb::Command command;
  pb::GroupOrder& order = *command.mutable_kill();
  FillGroupOrder(call, order);
  order.set_count(call.Int("--count", 1));
  if (call.Has("--soldiers")) {
    const Group& group = BattleState(call, order.battle()).groups[order.groups(0)];
    const bool commander = Fold(call.Text("--soldiers")) == "commander";
    for (const uint32_t number :
         commander ? std::vector{group.commander} : ParseRanges(call.Text("--soldiers"))) {
      order.add_fighters(number);
    }
  }
  call.Write(command, order.battle());
  SayWhatIsNext(call, order.battle());
}

void BattleWithdraw(Call& call) {
  pb::Command command;
  FillGroupOrder(call, *command.mutable_withdraw());
  call.Write(command, command.withdraw().battle());
  SayWhatIsNext(call, command.withdraw().battle());
}

void BattleEnd(Call& call) {
  pb::Command command;
  pb::EndBattle& end = *command.mutable_end_battle();
  end.set_battle(ChosenBattle(call));
  end.set_significant(call.Has("--significant"));
  end.set_notable(call.Has("--notable"));
  const Battle& battle = BattleState(call, end.battle());
  for (const GroupIndex index : ChosenGroups(call, battle, "--winner")) {
    end.set_winner(battle.groups[index].side);
  }
  if (call.dry_run() && end.significant()) {
    ForecastExperience(call.view(), VeteransOf(battle), call.report());
  }
  call.Write(command, end.battle());
}

void BattleOdds(Call& call) {
  const pb::Deploy deploy = Deployment(call);
  if (deploy.forces().empty() || call.Has("BATTLE")) {
    const Id id = ChosenBattle(call);
    if (call.view().Get(id).ended) {
      Refuse("That battle is over.",
             "To see its odds at the time, add --as-of with an entry from before its end.");
    }
    return ReportOdds(call, Imagine(call.view(), BattleState(call, id), deploy));
  }
  ReportOdds(call, Imagine(call.view(), {}, deploy));
}

std::vector<Param> ForceParams(const Param& first, std::initializer_list<Param> more) {
  std::vector<Param> params = {
      first,
      {"[--army ARMY]...",
       "On our side: an army, or ARMY/GROUP. Tactics may follow a colon: \"Iron Company/Bows: "
       "ranged reserve\""},
      {"[--led]", "Those armies' generals lead in person, for +3 morale"},
      {"[--ally BAND]...",
       "On our side: \"COUNT NAME level L morale M TACTIC...\", or fearless for morale M"},
      {"[--foe-army ARMY]...", "An army or a group on the other side"},
      {"[--foe BAND]...", "A band on the other side"},
      {"[--front N]", "The most clashes that there is room for"},
      {"[--no-room]", "Mounts add nothing to a total"}};
  params.insert(params.end(), more);
  return params;
}

}  // namespace

Topic SkirmishesTopic() {
  const Param battle{"[BATTLE]", "Needed only if more than one is under way"};
  const Param groups{"--group GROUP...", "A group in the battle"};
  return {
      "Skirmishes",
      {
          {"battle start", kRefereePlays, "Start a battle", ForceParams({"NAME", "The battle"}, {}),
           R"(battle start "Ash Ford" --army "Iron Company" --led --foe "24 Orcs level 1 morale 8")",
           BattleStart},
          {"battle order",
           kRefereePlays,
           "Change a group's tactics",
           {battle,
            groups,
            {"[--set TACTICS]...", "Tactics to take up"},
            {"[--unset TACTICS]...", "Tactics to drop"}},
           R"(battle order --group Orcs --set "swarm flanked")",
           BattleOrder,
           "The tactics are led, spears, swarm, flanked, poles, defended, mounted HD, merciful, "
           "ranged, reserve, target GROUP, out-of-sight, uncatchable, bonus N and morale-bonus N."},
          {"battle round", kRefereePlays, "Fight one round", {battle}, "battle round", BattleRound},
          {"battle volley",
           kRefereePlays,
           "Let every ranged group shoot, with no melee",
           {battle},
           "battle volley",
           BattleVolley},
          {"battle fight",
           kRefereePlays,
           "Fight rounds until it is decided",
           {battle},
           "battle fight",
           BattleFight,
           "It also stops at a stand-off, or after 20 rounds in a row without a death."},
          {"battle scare",
           kRefereePlays,
           "Have groups check morale at something uncanny",
           {battle, groups, {"--reason TEXT", "What they saw"}},
           R"(battle scare --group Orcs --reason "a wall of fire")",
           BattleScare},
          {"battle kill",
           kRefereePlays,
           "Record deaths from any other cause",
           {battle,
            {"--group GROUP", "Whose they are"},
            {"[--count N]", "That many, last in line first; 1 if not given"},
            {"[--soldiers NUMBERS]", "Or these, by number, or the word commander"},
            {"[--reason TEXT]", "What killed them"}},
           R"(battle kill --group Orcs --count 6 --reason fireball)",
           BattleKill},
          {"battle join", kRefereePlays, "Bring reinforcements", ForceParams(battle, {}),
           R"(battle join --foe "8 Wolf Riders level 2 morale 9 mounted 3")", BattleJoin},
          {"battle withdraw",
           kRefereePlays,
           "Take groups off the field in good order",
           {battle, groups},
           "battle withdraw --group Orcs",
           BattleWithdraw},
          {"battle end",
           kRefereePlays,
           "End a battle",
           {battle,
            {"[--significant]",
             "The survivors roll for experience: now, or when their general's game session closes"},
            {"[--notable]", "The winning armies each earn a roll for replacements"},
            {"[--winner GROUP]",
             "If both sides still stand, a group of the one that has won; with --notable, ours if "
             "not given"}},
           "battle end --significant",
           BattleEnd},
          {"odds", kAnyoneViews, "Show the chances of a battle, real or imagined",
           ForceParams(
               {"[BATTLE]", "From its present state, with any forces given as reinforcements"},
               {{"[--trials N]", "10,000 if not given"}}),
           R"(odds --army "Iron Company" --led --foe "24 Orcs level 1 morale 8")", BattleOdds,
           "It fights the battle out many times by the same rules, with dice that are not the "
           "campaign's."},
      }};
}

}  // namespace muster
