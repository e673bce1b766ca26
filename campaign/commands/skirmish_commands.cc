#include <fmt/format.h>

#include "campaign/call.h"
#include "campaign/commands/forces.h"
#include "campaign/commands/topics.h"
#include "projections/views/forecasts.h"
#include "rules/skirmish/ending.h"
#include "rules/skirmish/fighting.h"
#include "rules/text.h"

namespace muster {
namespace {

constexpr int kUsualTrials = 10'000;

const Battle& BattleState(Query& query, Id id) { return query.view().Get(id).As<Battle>(); }

void ReportOdds(Query& query, const Battle& battle, int trials) {
  if (const std::optional<StandOff> cause = FindStandOff(battle, /*volley_only=*/false)) {
    RefuseStandOff(*cause);
  }
  if (!query.caller().wants_odds) return;
  const Field field = FieldIn(query.view(), battle);
  const HouseRules rules = query.view().rules();
  if (query.caller().done_reading) query.caller().done_reading();
  const Odds odds = Simulate(field, rules, trials,
                             [&](int done) { query.report().Progress("Fighting", done, trials); });
  ShowOdds(battle, odds, query.report());
}

void SayWhatIsNext(Call& call, Id id) {
  const Battle& battle = BattleState(call, id);
  if (call.dry_run() || !battle.Decided()) return;
  const std::optional<uint32_t> winner = battle.LastStanding();
  const char* holder = winner == 0U ? "Our side" : "The foe";
  call.report().Gap();
  call.report().Say("{} holds the field. Next: {}", winner ? holder : "Nobody",
                    Cell::Command("muster battle end"));
}

struct BattleStart : Params {
  NameParam name{this, "NAME", "The battle"};
  Forces forces{this};

  void Run(Call& call) const {
    pb::Command command;
    pb::Deploy& deploy = *command.mutable_deploy() = forces.Deployment(call);
    deploy.set_name(call[name]);
    call.Write(command, deploy.forces().empty() ? kWorld : deploy.forces(0).army());
  }
};

struct InBattle : Params {
  SubjectParam<Battle> battle{this, "[BATTLE]", "Needed only if more than one is under way"};

  Id Chosen(Query& query) const { return query.NamedOrOpen(battle, "battle start"); }
};

struct BattleJoin : InBattle {
  Forces forces{this};

  void Run(Call& call) const {
    call.NeedAny({forces.armies, forces.allies, forces.foe_armies, forces.foes});
    pb::Command command;
    (*command.mutable_deploy() = forces.Deployment(call)).set_battle(Chosen(call));
    call.Write(command, command.deploy().battle());
  }
};

struct OfGroups : InBattle {
  NameParam groups;

  explicit OfGroups(std::string_view synopsis = "--group GROUP...",
                    std::string_view help = "A group in the battle")
      : groups(this, synopsis, help) {}

  pb::GroupOrder Order(Call& call) const {
    pb::GroupOrder order;
    order.set_battle(Chosen(call));
    for (const GroupIndex index : ChosenGroups(call, BattleState(call, order.battle()), groups)) {
      order.add_groups(index);
    }
    return order;
  }
};

struct BattleOrder : OfGroups {
  TacticsParam set{this, "[--set TACTICS]...", "Tactics to take up"};
  TacticsParam unset{this, "[--unset TACTICS]...", "Tactics to drop"};

  void Run(Call& call) const {
    call.NeedAny({set, unset});
    const pb::GroupOrder chosen = Order(call);
    pb::Command command;
    command.mutable_order()->set_battle(chosen.battle());
    for (const GroupIndex index : chosen.groups()) {
      Tactics tactics = BattleState(call, chosen.battle()).groups[index].tactics;
      for (const std::string& text : call.All(unset)) tactics.Unset(text);
      for (const std::string& text : call.All(set)) tactics.Set(text);
      pb::GroupChange& change = *command.mutable_order()->add_changes();
      change.set_group(index);
      *change.mutable_tactics() = tactics.Stored();
    }
    call.Write(command, chosen.battle());
  }
};

enum class Rounds : uint8_t { kOne, kVolley, kAll };

void FightRounds(Call& call, Id id, Rounds rounds) {
  Draft draft{.date = call.DateFor(id), .may_wait = !call.Has(shared::kOn)};
  draft.command.mutable_round()->set_battle(id);
  draft.command.mutable_round()->set_volley(rounds == Rounds::kVolley);
  const auto round = [&]() -> const Battle& {
    draft.date = DateOf(call.Write(draft));
    return call.books().Get(id).As<Battle>();
  };

  const Battle before = BattleState(call, id);
  if (call.dry_run()) {
    if (!FindStandOff(before, /*volley_only=*/false)) ReportOdds(call, before, kUsualTrials);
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

template <Rounds HowMany>
struct BattleFight : InBattle {
  void Run(Call& call) const { FightRounds(call, Chosen(call), HowMany); }
};

struct BattleScare : OfGroups {
  TextParam reason{this, "--reason TEXT", "What they saw"};

  void Run(Call& call) const {
    pb::Command command;
    pb::GroupOrder& order = *command.mutable_scare() = Order(call);
    order.set_reason(call[reason]);
    const Field field = FieldIn(call.view(), BattleState(call, order.battle()));
    call.Write(command, order.battle());
    for (const GroupIndex index : order.groups()) {
      const std::optional<Score> morale = MoraleOf(field, index, call.view().rules());
      if (!call.dry_run() || !morale) continue;
      call.report().Say("Morale of {} is {}.", field.battle.groups[index].name,
                        MoraleCell(*morale, true));
    }
    SayWhatIsNext(call, order.battle());
  }
};

struct BattleKill : OfGroups {
  NumberParam count{
      this, "[--count N]", "That many, last in line first; 1 if not given", "The number to die",
      1,    kMaxFighters};
  RangeParam soldiers{this, "[--soldiers NUMBERS]", "Or these, by number, or the word commander",
                      "commander"};
  TextParam reason{this, "[--reason TEXT]", "What killed them"};

  BattleKill() : OfGroups("--group GROUP", "Whose they are") {}

  void Run(Call& call) const {
    call.AtMostOne({count, soldiers});
    if (call.Has(reason)) CheckNote(call[reason]);
    pb::Command command;
    pb::GroupOrder& order = *command.mutable_kill() = Order(call);
    order.set_reason(call[reason]);
    order.set_count(call.Maybe(count).value_or(1));
    const Group& group = BattleState(call, order.battle()).groups[order.groups(0)];
    for (const uint32_t number :
         call.Says(soldiers, soldiers.words) ? std::vector{group.commander} : call[soldiers]) {
      order.add_fighters(number);
    }
    call.Write(command, order.battle());
    SayWhatIsNext(call, order.battle());
  }
};

struct BattleWithdraw : OfGroups {
  void Run(Call& call) const {
    pb::Command command;
    *command.mutable_withdraw() = Order(call);
    call.Write(command, command.withdraw().battle());
    SayWhatIsNext(call, command.withdraw().battle());
  }
};

struct BattleEnd : InBattle {
  SwitchParam significant{this, "[--significant]",
                          "The survivors roll for experience: now, or at the close of a game "
                          "session in which their general led them"};
  SwitchParam notable{this, "[--notable]", "The winning armies each earn a roll for replacements"};
  NameParam winner{this, "[--winner GROUP]",
                   "If both sides still stand, a group of the one that has won; with --notable, "
                   "ours if not given"};

  void Run(Call& call) const {
    pb::Command command;
    pb::EndBattle& end = *command.mutable_end_battle();
    end.set_battle(Chosen(call));
    end.set_significant(call[significant]);
    end.set_notable(call[notable]);
    const Battle& state = BattleState(call, end.battle());
    for (const GroupIndex index : ChosenGroups(call, state, winner)) {
      end.set_winner(state.groups[index].side);
    }
    if (call.dry_run() && end.significant()) {
      ForecastExperience(call.view(), VeteransOf(state), call.report());
    }
    call.Write(command, end.battle());
  }
};

struct BattleOdds : Params {
  SubjectParam<Battle> battle{this, "[BATTLE]",
                              "From its present state, with any forces given as reinforcements"};
  Forces forces{this};
  NumberParam trials{this, "[--trials N]", "10,000 if not given", "The number of trials",
                     1,    kMaxTrials};

  void Run(Query& query) const {
    const pb::Deploy deploy = forces.Deployment(query);
    Battle start;
    if (deploy.forces().empty() || query.Has(battle)) {
      const Subject& real = query.view().Get(query.NamedOrOpen(battle, "battle start"));
      if (real.ended) {
        Refuse("That battle is over.",
               {"To see its odds at the time, ask as of an entry from before its end.",
                AgainWith("as-of", std::to_string(real.id))});
      }
      start = real.As<Battle>();
    }
    ReportOdds(query, Imagine(query.view(), start, deploy),
               query.Maybe(trials).value_or(kUsualTrials));
  }
};

}  // namespace

Topic SkirmishesTopic() {
  return {
      "Skirmishes",
      {
          Row<BattleStart>(
              "battle start", kRefereePlays, "Start a battle",
              R"(battle start "Ash Ford" --army "Iron Company" --led --foe "24 Orcs level 1 morale 8")"),
          Row<BattleOrder>("battle order", kRefereePlays, "Change a group's tactics",
                           R"(battle order --group Orcs --set "swarm flanked")",
                           "The tactics are led, spears, swarm, flanked, poles, defended, mounted "
                           "HD, merciful, ranged, reserve, target GROUP, out-of-sight, "
                           "uncatchable, bonus N and morale-bonus N."),
          Row<BattleFight<Rounds::kOne>>("battle round", kRefereePlays, "Fight one round",
                                         "battle round"),
          Row<BattleFight<Rounds::kVolley>>("battle volley", kRefereePlays,
                                            "Let every ranged group shoot, with no melee",
                                            "battle volley"),
          Row<BattleFight<Rounds::kAll>>(
              "battle fight", kRefereePlays, "Fight rounds until it is decided", "battle fight",
              "It also stops at a stand-off, or after 20 rounds in a row without a death."),
          Row<BattleScare>("battle scare", kRefereePlays,
                           "Have groups check morale at something uncanny",
                           R"(battle scare --group Orcs --reason "a wall of fire")"),
          Row<BattleKill>("battle kill", kRefereePlays, "Record deaths from any other cause",
                          "battle kill --group Orcs --count 6 --reason fireball"),
          Row<BattleJoin>("battle join", kRefereePlays, "Bring reinforcements",
                          R"(battle join --foe "8 Wolf Riders level 2 morale 9 mounted 3")"),
          Row<BattleWithdraw>("battle withdraw", kRefereePlays,
                              "Take groups off the field in good order",
                              "battle withdraw --group Orcs"),
          Row<BattleEnd>("battle end", kRefereePlays, "End a battle", "battle end --significant"),
          Row<BattleOdds>("odds", kAnyoneViews, "Show the chances of a battle, real or imagined",
                          R"(odds --army "Iron Company" --led --foe "24 Orcs level 1 morale 8")",
                          "It fights the battle out many times by the same rules, with dice that "
                          "are not the campaign's."),
      }};
}

}  // namespace muster
