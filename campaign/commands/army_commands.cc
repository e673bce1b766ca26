#include "campaign/call.h"
#include "campaign/commands/sheet_params.h"
#include "campaign/commands/topics.h"
#include "projections/views/forecasts.h"
#include "rules/armies/experience.h"
#include "rules/armies/orders.h"
#include "rules/text.h"

namespace muster {
namespace {

// Those named by number, by group or by both. None means that neither was given.
std::vector<uint32_t> ChosenSoldiers(Call& call, Id id, std::vector<uint32_t> numbers,
                                     const std::optional<std::string>& group = std::nullopt) {
  const Subject& army = call.view().Get(id);
  // A range may span the numbers of the fallen.
  const auto& state = army.As<Army>();
  const auto gone = [&](uint32_t number) {
    return number <= state.joined && !state.soldiers.contains(number);
  };
  if (!std::ranges::all_of(numbers, gone)) std::erase_if(numbers, gone);
  if (!group) return numbers;

  std::vector<uint32_t> members = state.Members(GroupNamed(army, *group));
  std::erase_if(members, [&](uint32_t number) {
    return !numbers.empty() && !std::ranges::binary_search(numbers, number);
  });
  if (members.empty()) {
    Refuse("That group has no such soldiers.",
           {"Look at its groups.", Try("status", {{"name", army.name}})}, Code::kUnknown, "group");
  }
  return members;
}

void SetSoldiers(auto& order, Id army, const std::vector<uint32_t>& numbers) {
  order.set_army(army);
  order.mutable_soldiers()->Add(numbers.begin(), numbers.end());
}

void ForecastLevy(Call& call, Id army_id, const pb::Entry& entry) {
  const auto& events = entry.body().events();
  const auto roll = std::ranges::find_if(events, &pb::Event::has_recruitment);
  if (!call.dry_run() || roll == events.end()) return;
  View& view = call.view();
  const auto& army = view.Get(army_id).As<Army>();
  ForecastRecruits(LevyOf(view.On(army.general, DateOf(entry)).As<Character>(),
                          view.On(army.stronghold, DateOf(entry)).As<Place>(),
                          roll->recruitment().size(), view.rules()),
                   call.report());
}

struct ArmyRaise : Params {
  NameParam name{this, "NAME", "The army"};
  SubjectParam<Character> general{this, "--general NAME", "A fighter who has no army"};
  SubjectParam<Place> stronghold{this, "--stronghold NAME",
                                 "One that they or their party own and have cleared"};
  FileParam roster{this, "[--roster FILE]",
                   "Enter an army that exists already, and roll nothing: an .xlsx or CSV file with "
                   "any of the columns name, level and count"};
  NameParam sheet{this, "[--sheet NAME]",
                  "Which sheet of the roster's workbook, if several are filled"};
  AssignmentParam column{this, "[--column FIELD=HEADER]...",
                         "Which of its columns holds the name, level or count"};
  NameParam encoding{this, "[--encoding NAME]", "The roster's, if it is not UTF-8",
                     kUsualEncodings};

  void Run(Call& call) const {
    pb::Command command;
    pb::RaiseArmy& raise = *command.mutable_raise();
    raise.set_name(call[name]);
    raise.set_general(call[general]);
    raise.set_stronghold(call[stronghold]);
    if (call.HasAny({roster, sheet, column})) {
      call.NeedAny({roster});
      *raise.mutable_roster() =
          ReadRoster(SheetFileOf(call, roster, sheet, column, encoding), call.report());
    }
    const pb::Entry& entry = call.Write(command, raise.general());
    ForecastLevy(call, entry.number(), entry);
  }
};

struct OfArmy : Params {
  SubjectParam<Army> army{this, "ARMY", "The army"};
};

struct ArmyTransfer : OfArmy {
  SubjectParam<Character> heir{this, "[GENERAL]", "Its new general"};
  SubjectParam<Character> general{this, "[--general NAME]", "The same"};
  SubjectParam<Place> stronghold{this, "[--stronghold NAME]", "Where it recruits from now on"};

  void Run(Call& call) const {
    call.NeedAny({heir, general, stronghold});
    call.AtMostOne({heir, general});
    pb::Command command;
    pb::TransferArmy& transfer = *command.mutable_transfer_army();
    transfer.set_army(call[army]);
    transfer.set_general(call.Maybe(call.Has(heir) ? heir : general)
                             .value_or(call.view().Get(transfer.army()).As<Army>().general));
    transfer.set_stronghold(call[stronghold]);
    call.Write(command, transfer.army());
  }
};

struct ArmyDisband : OfArmy {
  void Run(Call& call) const {
    pb::Command command;
    command.mutable_disband()->set_army(call[army]);
    call.Write(command, call[army]);
  }
};

struct ArmyExperience : OfArmy {
  void Run(Call& call) const {
    const Id id = call[army];
    const std::vector<Veterans> owed = {OwedExperience(call.view().Get(id))};
    if (call.dry_run()) ForecastExperience(call.view(), owed, call.report());
    pb::Command command;
    command.mutable_armies()->mutable_roll_experience()->set_army(id);
    call.Write(command, id);
  }
};

struct RecruitArmy : OfArmy {
  void Run(Call& call) const {
    const Id id = call[army];
    pb::Command command;
    command.mutable_recruit()->set_army(id);
    ForecastLevy(call, id, call.Write(command, id));
  }
};

struct TrainArmy : OfArmy {
  NumberParam target{
      this, "[--to LEVEL]", "Otherwise each gains one level", "The level to train to",
      1,    kMaxLevel};
  RangeParam soldiers{this, "[--soldiers NUMBERS]", "Such as 1-10,12; otherwise all who are free"};
  NameParam group{this, "[--group GROUP]", "Only that group"};
  SwitchParam commander{this, "[--commander]", "Pay a commander's price, which is double"};
  SwitchParam cancel{this, "[--cancel]", "Stop training, with no level and no refund"};

  void Run(Call& call) const {
    call.AtMostOne({cancel, target});
    call.AtMostOne({cancel, commander});
    const Id id = call[army];
    const int level = call[target];
    // Who is still there to be chosen depends on the months that are due.
    call.WriteDue(call.DateFor(id), id);
    const std::vector<uint32_t> chosen =
        ChosenSoldiers(call, id, call[soldiers], call.Maybe(group));

    pb::Command command;
    if (call[cancel]) {
      SetSoldiers(*command.mutable_cancel_training(), id, chosen);
      call.Write(command, id);
    } else {
      SetSoldiers(*command.mutable_train(), id, chosen);
      command.mutable_train()->set_target(level);
      command.mutable_train()->set_commander(call[commander]);
      const pb::CourseBegan course = call.Write(command, id).body().events(0).course();
      ForecastCourse(call.view(), id, course, call.dry_run(), call.report());
    }
    if (!call.dry_run()) call.WriteDue(call.today());
  }
};

struct GroupForm : OfArmy {
  NameParam name{this, "NAME", "The group. The army's own name takes them back"};
  RangeParam soldiers{this, "--soldiers NUMBERS", "Such as 1-10,12"};

  void Run(Call& call) const {
    const Id id = call[army];
    pb::Command command;
    SetSoldiers(*command.mutable_form_group(), id, ChosenSoldiers(call, id, call[soldiers]));
    command.mutable_form_group()->set_name(call[name]);
    call.Write(command, id);
  }
};

struct GroupCommand : OfArmy {
  NameParam group{this, "GROUP", "The group"};
  SoldierParam soldier{
      this, "[--soldier N]",
      "A soldier who outranks them all. Levels bought at a troop's price cost their other half"};
  NameParam hireling{this, "[--hireling NAME]", "Or a hired fighter"};
  NumberParam level{this, "[--level N]", "The hireling's level", "A level", 1, kMaxLevel};
  SwitchParam nobody{this, "[--nobody]", "Leave the post empty"};

  void Run(Call& call) const {
    call.NeedOne({soldier, hireling, nobody});
    if (call.Has(hireling) != call.Has(level)) call.Misuse("--hireling and --level go together.");
    if (call.Has(hireling)) CheckName(call[hireling]);

    pb::Command command;
    pb::Appoint& appoint = *command.mutable_appoint();
    appoint.set_army(call[army]);
    appoint.set_group(GroupNamed(call.view().Get(appoint.army()), call[group]));
    appoint.set_soldier(call[soldier]);
    appoint.set_hireling(call[hireling]);
    appoint.set_level(call[level]);
    call.Write(command, appoint.army());
  }
};

struct SoldierRename : OfArmy {
  SoldierParam number{this, "NUMBER", "The soldier's number"};
  NameParam name{this, "NAME", "Their new name"};

  void Run(Call& call) const {
    pb::Command command;
    SetSoldiers(*command.mutable_name_soldier(), call[army], {static_cast<uint32_t>(call[number])});
    command.mutable_name_soldier()->set_name(call[name]);
    call.Write(command, call[army]);
  }
};

struct SoldierDismiss : OfArmy {
  RangeParam numbers{this, "[NUMBERS]", "Such as 7 or 1-3,9"};
  RangeParam soldiers{this, "[--soldiers NUMBERS]", "The same"};

  void Run(Call& call) const {
    call.NeedOne({numbers, soldiers});
    const Id id = call[army];
    pb::Command command;
    SetSoldiers(*command.mutable_dismiss(), id,
                ChosenSoldiers(call, id, call[call.Has(numbers) ? numbers : soldiers]));
    call.Write(command, id);
  }
};

struct MarchArmy : OfArmy {
  NumberParam days{this, "--days N", "How long it takes", "The days of a march", 1, kMaxYear};
  SubjectParam<Place> to{this, "[--to PLACE]", "Where it ends"};

  void Run(Call& call) const {
    Draft draft{.may_wait = !call.Has(shared::kOn)};
    pb::March& march = *draft.command.mutable_march();
    march.set_army(call[army]);
    march.set_days(call[days]);
    march.set_place(call[to]);
    draft.date = call.reckoning().calendar.AddDays(call.DateFor(march.army()),
                                                   draft.may_wait ? 0 : -march.days());
    const Day arrival{call.Write(draft).body().events(0).armies().departed().arrives()};
    call.WriteDue(arrival, march.army());
  }
};

}  // namespace

Topic ArmiesTopic() {
  return {
      "Armies",
      {
          Row<ArmyRaise>("army raise", kRefereePlays, "Raise a fighter's army",
                         R"(army raise "Iron Company" --general Aldric --stronghold Greywatch)",
                         "It rolls a d4 for each of the general's levels, and adds the Charisma "
                         "modifier to each."),
          Row<ArmyTransfer>("army transfer", kRefereePlays,
                            "Hand an army to another fighter, or move its home",
                            R"(army transfer "Iron Company" --general Brenna)"),
          Row<ArmyDisband>("army disband", kRefereePlays, "Send an army home",
                           R"(army disband "Iron Company")"),
          Row<ArmyExperience>("army experience", kRefereePlays,
                              "Roll now for the experience that soldiers are owed",
                              R"(army experience "Iron Company")",
                              "They are owed it when their general led them in a significant "
                              "battle during a game session, and usually roll when that closes."),
          Row<RecruitArmy>("recruit", kRefereePlays, "Roll for replacements",
                           R"(recruit "Iron Company" --dry-run)",
                           "Each level that the general gains, and each notable victory, earns one "
                           "roll. If it beats the army's size, the difference joins."),
          Row<TrainArmy>(
              "train", kRefereePlays, "Train soldiers, a month for each level",
              R"(train "Iron Company" --to 2)",
              "The general pays at each month's start, and the months are written as time passes."),
          Row<GroupForm>("group form", kRefereePlays, "Put soldiers in a group, new or old",
                         R"(group form "Iron Company" Vanguard --soldiers 1-10)"),
          Row<GroupCommand>("group command", kRefereePlays,
                            "Give a group of up to 10 a commander, for +1 morale",
                            R"(group command "Iron Company" Vanguard --hireling Hrolf --level 3)"),
          Row<SoldierRename>("soldier name", kRefereePlays, "Rename a soldier",
                             R"(soldier name "Iron Company" 7 "Old Tam")"),
          Row<SoldierDismiss>("soldier dismiss", kRefereePlays, "Send soldiers away",
                              R"(soldier dismiss "Iron Company" 7)"),
          Row<MarchArmy>("march", kRefereePlays, "March an army",
                         R"(march "Iron Company" --days 3 --to Greywatch)",
                         "Each head eats one of the general's rations a day (`muster award NAME "
                         "--tally rations=N`), paid as it sets out. It writes the departure and "
                         "the arrival, and --on names the arrival."),
      }};
}

}  // namespace muster
