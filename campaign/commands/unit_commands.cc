#include "campaign/call.h"
#include "campaign/commands/topics.h"
#include "rules/text.h"

namespace muster {
namespace {

void AddMembers(pb::UnitChange& change, const std::vector<std::string>& names, bool dead) {
  for (const std::string& name : names) {
    pb::UnitChange::Member& member = *change.add_members();
    member.set_name(name);
    member.set_dead(dead);
  }
}

using TierParam = ChoiceParam<int, kGreen>;
constexpr std::string_view kLivingTiers = "green seasoned veteran";

struct UnitAdd : Params {
  NameParam name{this, "NAME", "The unit"};
  TierParam tier{this, "[--tier TIER]", "green (the default), seasoned or veteran", kLivingTiers};
  TierParam max{this, "[--max TIER]", "Otherwise its tier", kLivingTiers};
  SubjectParam<Party> party{this, "[--party PARTY]", "Whose it is"};
  NameParam members{this, "[--member NAME]...", "A named member"};
  TextParam won{this, "[--won TEXT]", "How it was won or hired"};

  void Run(Call& call) const {
    pb::Command command;
    command.mutable_unit()->set_name(call[name]);
    pb::UnitChange& change = *command.mutable_unit()->mutable_change();
    change.set_tier(call.Maybe(tier).value_or(kGreen));
    change.set_max(call.Maybe(max).value_or(change.tier()));
    change.set_party(call[party]);
    if (call.Has(won)) change.set_won(call[won]);
    AddMembers(change, call.All(members), /*dead=*/false);
    call.Write(command, change.party());
  }
};

struct OfUnit : Params {
  SubjectParam<Unit> unit{this, "UNIT", "The unit"};
};

struct UnitMember : OfUnit {
  NameParam members{this, "NAME...", "The members"};
  SwitchParam dead{this, "[--dead]", "They die. The unit's tier does not change"};

  void Run(Call& call) const {
    pb::Command command;
    command.mutable_unit()->set_unit(call[unit]);
    AddMembers(*command.mutable_unit()->mutable_change(), call.All(members), call[dead]);
    call.Write(command, call[unit]);
  }
};

struct UnitTransfer : OfUnit {
  SubjectParam<Party> to{this, "[PARTY]", "Its new party"};
  SubjectParam<Party> party{this, "[--party PARTY]", "The same"};

  void Run(Call& call) const {
    call.NeedOne({to, party});
    Draft draft;
    pb::SetUnit& set = *draft.command.mutable_unit();
    set.set_unit(call[unit]);
    set.mutable_change()->set_party(call[call.Has(to) ? to : party]);
    draft.date = call.DateForAll({set.unit(), set.change().party()});
    call.Write(draft);
  }
};

struct ApGive : Params {
  SubjectParam<Character> giver{this, "CHARACTER", "The giver"};
  SubjectParam<Unit> unit{this, "UNIT", "The unit"};
  NumberParam points{this, "[N]", "1 if not given", "A gift of action points", 1, kMaxActionPoints};

  void Run(Call& call) const {
    pb::Command command;
    pb::ActionPoints& gift = *command.mutable_action_points();
    gift.set_use(pb::ActionPoints::GIVE);
    gift.add_characters(call[giver]);
    gift.set_unit(call[unit]);
    gift.set_points(call.Maybe(points).value_or(1));
    call.Write(command, gift.characters(0));
  }
};

struct ApSpend : OfUnit {
  ChoiceParam<pb::ActionPoints::Use, pb::ActionPoints::RAISE> use{
      this, "USE", "raise (its maximum, once it has fought) or heal (a tier, during an assault)",
      "raise heal"};

  void Run(Call& call) const {
    pb::Command command;
    command.mutable_action_points()->set_use(call[use]);
    command.mutable_action_points()->set_unit(call[unit]);
    call.Write(command, call[unit]);
  }
};

template <pb::ActionPoints::Use ItsUse>
struct ApOwn : Params {
  SubjectParam<Character, Party> names{this, "CHARACTER...", "Characters, or a whole party"};

  void Run(Call& call) const {
    const std::vector<Id> characters = call.Characters(names);
    pb::Command command;
    command.mutable_action_points()->set_use(ItsUse);
    command.mutable_action_points()->mutable_characters()->Add(characters.begin(),
                                                               characters.end());
    call.Write(command, characters.empty() ? kWorld : characters.front());
  }
};

}  // namespace

Topic UnitsTopic() {
  return {
      "Troop units",
      {
          Row<UnitAdd>(
              "unit add", kRefereePlays, "Add a troop unit",
              R"(unit add "Reed Archers" --tier seasoned --party Lanterns --won "freed from the mill")"),
          Row<UnitMember>("unit member", kRefereePlays,
                          "Name members of a unit, or record their deaths",
                          R"(unit member "Reed Archers" Sefa)"),
          Row<UnitTransfer>("unit transfer", kRefereePlays,
                            "Give a unit to another party, with its tiers",
                            R"(unit transfer "Reed Archers" --party Crows)"),
          Row<ApGive>("ap give", kOwnerPlays, "Give a character's action points to a unit",
                      R"(ap give Aldric "Reed Archers")"),
          Row<ApSpend>("ap spend", kRefereePlays, "Spend one of a unit's action points",
                       R"(ap spend "Reed Archers" raise)",
                       "To prevent a drop in tier, see `assault engage --prevent`."),
          Row<ApOwn<pb::ActionPoints::USE>>(
              "ap use", kOwnerPlays, "Spend a character's own action point", "ap use Aldric"),
          Row<ApOwn<pb::ActionPoints::REST>>("ap rest", kRefereePlays, "Take an extended rest",
                                             "ap rest Lanterns",
                                             "It sets each to 1 point, but raises nobody who has "
                                             "given one away since their last milestone."),
          Row<ApOwn<pb::ActionPoints::MILESTONE>>("ap milestone", kRefereePlays,
                                                  "Reach a milestone, for 1 action point each",
                                                  "ap milestone Lanterns"),
      }};
}

}  // namespace muster
