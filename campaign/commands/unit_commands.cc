#include <fmt/core.h>

#include "campaign/call.h"
#include "campaign/commands/topics.h"
#include "rules/text.h"

namespace muster {
namespace {

int TierFrom(Call& call, std::string_view option, int otherwise) {
  if (!call.Has(option)) return otherwise;
  const std::optional<int> tier = TierNamed(call.Text(option));
  if (!tier || *tier == kDestroyed) {
    Refuse(fmt::format("\"{}\" is not a tier.", Shorten(call.Text(option))),
           "Give green, seasoned or veteran.");
  }
  return *tier;
}

void AddMembers(pb::UnitChange& change, const std::vector<std::string>& names, bool dead) {
  for (const std::string& name : names) {
    pb::UnitChange::Member& member = *change.add_members();
    member.set_name(name);
    member.set_dead(dead);
  }
}

void UnitAdd(Call& call) {
  pb::Command command;
  command.mutable_unit()->set_name(call.Text("NAME"));
  pb::UnitChange& change = *command.mutable_unit()->mutable_change();
  change.set_tier(TierFrom(call, "--tier", kGreen));
  change.set_max(TierFrom(call, "--max", change.tier()));
  change.set_party(call.Named<Party>("--party"));
  if (call.Has("--won")) change.set_won(call.Text("--won"));
  AddMembers(change, call.All("--member"), /*dead=*/false);
  call.Write(command, change.party());
}

void UnitMember(Call& call) {
  pb::Command command;
  command.mutable_unit()->set_unit(call.Named<Unit>("UNIT"));
  AddMembers(*command.mutable_unit()->mutable_change(), call.All("NAME"), call.Has("--dead"));
  call.Write(command, command.unit().unit());
}

void UnitTransfer(Call& call) {
  call.NeedAny({"PARTY", "--party"});
  call.AtMostOne({"PARTY", "--party"});
  pb::Command command;
  command.mutable_unit()->set_unit(call.Named<Unit>("UNIT"));
  command.mutable_unit()->mutable_change()->set_party(
      call.Named<Party>(call.Has("PARTY") ? "PARTY" : "--party"));
  call.Write({.command = command,
              .date = call.DateForAll({command.unit().unit(), command.unit().change().party()})});
}

void ApGive(Call& call) {
  pb::Command command;
  pb::ActionPoints& gift = *command.mutable_action_points();
  gift.set_use(pb::ActionPoints::GIVE);
  gift.add_characters(call.Named<Character>("CHARACTER"));
  gift.set_unit(call.Named<Unit>("UNIT"));
  gift.set_points(call.Int("N", 1));
  call.Write(command, gift.characters(0));
}

void ApSpend(Call& call) {
  const std::string use = Fold(call.Text("USE"));
  if (use != "raise" && use != "heal") {
    call.Misuse(
        "A unit spends a point to raise or to heal. To prevent a drop, see `assault engage "
        "--prevent`.");
  }
  pb::Command command;
  command.mutable_action_points()->set_use(use == "raise" ? pb::ActionPoints::RAISE
                                                          : pb::ActionPoints::HEAL);
  command.mutable_action_points()->set_unit(call.Named<Unit>("UNIT"));
  call.Write(command, command.action_points().unit());
}

template <pb::ActionPoints::Use kUse>
void ApOwn(Call& call) {
  const std::vector<Id> characters = call.Characters("CHARACTER");
  pb::Command command;
  command.mutable_action_points()->set_use(kUse);
  command.mutable_action_points()->mutable_characters()->Add(characters.begin(), characters.end());
  call.Write(command, characters.empty() ? kWorld : characters.front());
}

}  // namespace

Topic UnitsTopic() {
  const Param unit{"UNIT", "The unit"};
  const Param characters{"CHARACTER...", "Characters, or a whole party"};
  return {
      "Troop units",
      {
          {"unit add",
           kRefereePlays,
           "Add a troop unit",
           {{"NAME", "The unit"},
            {"[--tier TIER]", "green (the default), seasoned or veteran"},
            {"[--max TIER]", "Otherwise its tier"},
            {"[--party PARTY]", "Whose it is"},
            {"[--member NAME]...", "A named member"},
            {"[--won TEXT]", "How it was won or hired"}},
           R"(unit add "Reed Archers" --tier seasoned --party Lanterns --won "freed from the mill")",
           UnitAdd},
          {"unit member",
           kRefereePlays,
           "Name members of a unit, or record their deaths",
           {unit,
            {"NAME...", "The members"},
            {"[--dead]", "They die. The unit's tier does not change"}},
           R"(unit member "Reed Archers" Sefa)",
           UnitMember},
          {"unit transfer",
           kRefereePlays,
           "Give a unit to another party, with its tiers",
           {unit, {"[PARTY]", "Its new party"}, {"[--party PARTY]", "The same"}},
           R"(unit transfer "Reed Archers" --party Crows)",
           UnitTransfer},
          {"ap give",
           kRefereePlays,
           "Give a character's action points to a unit",
           {{"CHARACTER", "The giver"}, unit, {"[N]", "1 if not given"}},
           R"(ap give Aldric "Reed Archers")",
           ApGive},
          {"ap spend",
           kRefereePlays,
           "Spend one of a unit's action points",
           {unit,
            {"USE", "raise (its maximum, once it has fought) or heal (a tier, during an assault)"}},
           R"(ap spend "Reed Archers" raise)",
           ApSpend},
          {"ap use",
           kRefereePlays,
           "Spend a character's own action point",
           {characters},
           "ap use Aldric",
           ApOwn<pb::ActionPoints::USE>},
          {"ap rest",
           kRefereePlays,
           "Take an extended rest",
           {characters},
           "ap rest Lanterns",
           ApOwn<pb::ActionPoints::REST>,
           "It sets each to 1 point, but raises nobody who has given one away since their last "
           "milestone."},
          {"ap milestone",
           kRefereePlays,
           "Reach a milestone, for 1 action point each",
           {characters},
           "ap milestone Lanterns",
           ApOwn<pb::ActionPoints::MILESTONE>},
      }};
}

}  // namespace muster
