#include <fmt/core.h>

#include "campaign/call.h"
#include "campaign/commands/topics.h"
#include "campaign/imports/imports.h"
#include "projections/views/forecasts.h"
#include "rules/armies/orders.h"
#include "rules/text.h"

namespace muster {
namespace {

// Those named by --soldiers, --group or both. None means that neither was given.
std::vector<uint32_t> ChosenSoldiers(Call& call, Id id, std::string_view option = "--soldiers") {
  const Subject& army = call.view().Get(id);
  std::vector<uint32_t> numbers =
      call.Has(option) ? ParseRanges(call.Text(option)) : std::vector<uint32_t>();
  // A range may span the numbers of the fallen.
  const auto& state = army.As<Army>();
  const auto gone = [&](uint32_t number) {
    return number <= state.joined && !state.soldiers.contains(number);
  };
  if (!std::ranges::all_of(numbers, gone)) std::erase_if(numbers, gone);
  if (!call.Has("--group")) return numbers;
  std::vector<uint32_t> members = state.Members(GroupNamed(army, call.Text("--group")));
  if (call.Has(option)) {
    std::erase_if(members,
                  [&](uint32_t number) { return !std::ranges::binary_search(numbers, number); });
  }
  if (members.empty()) {
    Refuse("That group has no such soldiers.",
           fmt::format("See `muster status {}`.", Quoted(army.name)));
  }
  return members;
}

void FillOrder(Call& call, pb::SoldierOrder& order, std::string_view option) {
  order.set_army(call.Named<Army>("ARMY"));
  const std::vector<uint32_t> numbers = ChosenSoldiers(call, order.army(), option);
  order.mutable_soldiers()->Add(numbers.begin(), numbers.end());
}

void ForecastLevy(Call& call, Id army_id, const pb::Entry& entry) {
  const auto& events = entry.body().events();
  const auto roll = std::ranges::find_if(events, &pb::Event::has_recruitment);
  if (!call.dry_run() || roll == events.end()) return;
  View& view = call.view();
  const auto& army = view.Get(army_id).As<Army>();
  ForecastRecruits(
      LevyOf(view.Get(army.general).As<Character>(), view.Get(army.stronghold).As<Place>(),
             roll->recruitment().size(), view.rules()),
      call.report());
}

void ArmyRaise(Call& call) {
  pb::Command command;
  pb::RaiseArmy& raise = *command.mutable_raise();
  raise.set_name(call.Text("NAME"));
  raise.set_general(call.Named<Character>("--general"));
  raise.set_stronghold(call.Named<Place>("--stronghold"));
  for (const char* option : {"--sheet", "--column"}) {
    if (call.Has(option)) call.NeedAny({"--roster"});
  }
  if (call.Has("--roster")) *raise.mutable_roster() = ReadRoster(call, "--roster", call.report());
  const pb::Entry& entry = call.Write(command, raise.general());
  ForecastLevy(call, entry.number(), entry);
}

void ArmyTransfer(Call& call) {
  call.NeedAny({"GENERAL", "--general", "--stronghold"});
  call.AtMostOne({"GENERAL", "--general"});
  pb::Command command;
  pb::TransferArmy& transfer = *command.mutable_transfer_army();
  transfer.set_army(call.Named<Army>("ARMY"));
  const Id heir = call.Named<Character>(call.Has("GENERAL") ? "GENERAL" : "--general");
  transfer.set_general(heir != kWorld ? heir : call.view().Get(transfer.army()).As<Army>().general);
  transfer.set_stronghold(call.Named<Place>("--stronghold"));
  call.Write(command, transfer.army());
}

void ArmyDisband(Call& call) {
  pb::Command command;
  command.mutable_disband()->set_army(call.Named<Army>("ARMY"));
  call.Write(command, command.disband().army());
}

void RecruitArmy(Call& call) {
  pb::Command command;
  const Id army = call.Named<Army>("ARMY");
  command.mutable_recruit()->set_army(army);
  ForecastLevy(call, army, call.Write(command, army));
}

void TrainArmy(Call& call) {
  call.AtMostOne({"--cancel", "--to"});
  call.AtMostOne({"--cancel", "--commander"});
  const Id army = call.Named<Army>("ARMY");
  const int target =
      call.Has("--to") ? InRange(call.Int("--to"), 1, kMaxLevel, "The level to train to") : 0;
  // Who is still there to be chosen depends on the months that are due.
  call.WriteMonths(call.DateFor(army), army);
  pb::Command command;
  if (call.Has("--cancel")) {
    FillOrder(call, *command.mutable_cancel_training(), "--soldiers");
    call.Write(command, army);
  } else {
    const std::vector<uint32_t> soldiers = ChosenSoldiers(call, army);
    pb::Train& train = *command.mutable_train();
    train.set_army(army);
    train.mutable_soldiers()->Add(soldiers.begin(), soldiers.end());
    train.set_target(target);
    train.set_commander(call.Has("--commander"));
    const pb::CourseBegan course = call.Write(command, army).body().events(0).course();
    ForecastCourse(call.view(), army, course, call.dry_run(), call.report());
  }
  if (!call.dry_run()) call.WriteMonths(call.books().today());
}

void GroupForm(Call& call) {
  pb::Command command;
  FillOrder(call, *command.mutable_form_group(), "--soldiers");
  command.mutable_form_group()->set_name(call.Text("NAME"));
  call.Write(command, command.form_group().army());
}

void GroupCommand(Call& call) {
  call.NeedAny({"--soldier", "--hireling", "--nobody"});
  call.AtMostOne({"--soldier", "--hireling", "--nobody"});
  if (call.Has("--hireling") != call.Has("--level")) {
    call.Misuse("--hireling and --level go together.");
  }
  pb::Command command;
  pb::Appoint& appoint = *command.mutable_appoint();
  appoint.set_army(call.Named<Army>("ARMY"));
  appoint.set_group(GroupNamed(call.view().Get(appoint.army()), call.Text("GROUP")));
  if (call.Has("--soldier")) appoint.set_soldier(call.SoldierNumber("--soldier"));
  if (call.Has("--hireling")) CheckName(call.Text("--hireling"));
  appoint.set_hireling(call.Text("--hireling"));
  appoint.set_level(call.Int("--level"));
  call.Write(command, appoint.army());
}

void SoldierRename(Call& call) {
  pb::Command command;
  pb::SoldierOrder& order = *command.mutable_name_soldier();
  order.set_army(call.Named<Army>("ARMY"));
  order.add_soldiers(call.SoldierNumber("NUMBER"));
  order.set_name(call.Text("NAME"));
  call.Write(command, order.army());
}

void SoldierDismiss(Call& call) {
  call.NeedAny({"NUMBERS", "--soldiers"});
  call.AtMostOne({"NUMBERS", "--soldiers"});
  pb::Command command;
  FillOrder(call, *command.mutable_dismiss(), call.Has("NUMBERS") ? "NUMBERS" : "--soldiers");
  call.Write(command, command.dismiss().army());
}

void MarchArmy(Call& call) {
  pb::Command command;
  pb::March& march = *command.mutable_march();
  march.set_army(call.Named<Army>("ARMY"));
  march.set_days(InRange(call.Int("--days"), 1, kMaxYear, "The days of a march"));
  march.set_place(call.Named<Place>("--to"));
  call.Write({.command = command, .date = call.EndFor(call.DateFor(march.army()), march.days())});
}

}  // namespace

Topic ArmiesTopic() {
  const Param army{"ARMY", "The army"};
  return {
      "Armies",
      {
          {"army raise",
           kRefereePlays,
           "Raise a fighter's army",
           {{"NAME", "The army"},
            {"--general NAME", "A fighter who has no army"},
            {"--stronghold NAME", "One that they or their party own and have cleared"},
            {"[--roster FILE]",
             "Enter an army that exists already, and roll nothing: an .xlsx or CSV file with any "
             "of the "
             "columns name, level and count"},
            {"[--sheet NAME]", "Which sheet of the roster's workbook, if several are filled"},
            {"[--column FIELD=HEADER]...", "Which of its columns holds the name, level or count"},
            {"[--encoding NAME]", "The roster's, if it is not UTF-8"}},
           R"(army raise "Iron Company" --general Aldric --stronghold Greywatch)",
           ArmyRaise,
           "It rolls a d4 for each of the general's levels, and adds the Charisma modifier to "
           "each."},
          {"army transfer",
           kRefereePlays,
           "Hand an army to another fighter, or move its home",
           {army,
            {"[GENERAL]", "Its new general"},
            {"[--general NAME]", "The same"},
            {"[--stronghold NAME]", "Where it recruits from now on"}},
           R"(army transfer "Iron Company" --general Brenna)",
           ArmyTransfer},
          {"army disband",
           kRefereePlays,
           "Send an army home",
           {army},
           R"(army disband "Iron Company")",
           ArmyDisband},
          {"recruit",
           kRefereePlays,
           "Roll for replacements",
           {army},
           R"(recruit "Iron Company" --dry-run)",
           RecruitArmy,
           "Each level that the general gains, and each notable victory, earns one roll. If it "
           "beats the army's size, the difference joins."},
          {"train",
           kRefereePlays,
           "Train soldiers, a month for each level",
           {army,
            {"[--to LEVEL]", "Otherwise each gains one level"},
            {"[--soldiers NUMBERS]", "Such as 1-10,12; otherwise all who are free"},
            {"[--group GROUP]", "Only that group"},
            {"[--commander]", "Pay a commander's price, which is double"},
            {"[--cancel]", "Stop training, with no level and no refund"}},
           R"(train "Iron Company" --to 2)",
           TrainArmy,
           "The general pays at each month's start, and the months are written as time passes."},
          {"group form",
           kRefereePlays,
           "Put soldiers in a group, new or old",
           {army,
            {"NAME", "The group. The army's own name takes them back"},
            {"--soldiers NUMBERS", "Such as 1-10,12"}},
           R"(group form "Iron Company" Vanguard --soldiers 1-10)",
           GroupForm},
          {"group command",
           kRefereePlays,
           "Give a group of up to 10 a commander, for +1 morale",
           {army,
            {"GROUP", "The group"},
            {"[--soldier N]",
             "A soldier who outranks them all. Levels bought at a troop's price cost their other "
             "half"},
            {"[--hireling NAME]", "Or a hired fighter"},
            {"[--level N]", "The hireling's level"},
            {"[--nobody]", "Leave the post empty"}},
           R"(group command "Iron Company" Vanguard --hireling Hrolf --level 3)",
           GroupCommand},
          {"soldier name",
           kRefereePlays,
           "Rename a soldier",
           {army, {"NUMBER", "The soldier's number"}, {"NAME", "Their new name"}},
           R"(soldier name "Iron Company" 7 "Old Tam")",
           SoldierRename},
          {"soldier dismiss",
           kRefereePlays,
           "Send soldiers away",
           {army, {"[NUMBERS]", "Such as 7 or 1-3,9"}, {"[--soldiers NUMBERS]", "The same"}},
           R"(soldier dismiss "Iron Company" 7)",
           SoldierDismiss},
          {"march",
           kRefereePlays,
           "March an army",
           {army, {"--days N", "How long it takes"}, {"[--to PLACE]", "Where it ends"}},
           R"(march "Iron Company" --days 3 --to Greywatch)",
           MarchArmy,
           "Each head eats one of the general's rations a day (`muster award NAME --tally "
           "rations=N`). It is dated at its end."},
      }};
}

}  // namespace muster
