#include <fmt/format.h>

#include "campaign/call.h"
#include "campaign/commands/estates.h"
#include "campaign/commands/topics.h"
#include "proto/people.pb.h"
#include "rules/people/shares.h"
#include "rules/text.h"

namespace muster {
namespace {

using Standing = pb::CharacterChange::Standing;

pb::Command ChangeOf(Id character, std::optional<Standing> standing) {
  pb::Command command;
  command.mutable_character()->set_character(character);
  pb::CharacterChange& change = *command.mutable_character()->mutable_change();
  if (standing) change.set_standing(*standing);
  return command;
}

struct Traits {
  Params* command;
  NameParam class_name{command, "[--class CLASS]",
                       "It decides their XP table, and whether they may have an army", "fighter"};
  NumberParam level{command, "[--level N]", "1 if not given", "A level", 0, kMaxLevel};
  NumberParam charisma{command,    "[--cha N]",  "Charisma, from 1 to 30; 10 if not given",
                       "Charisma", kMinCharisma, kMaxCharisma};
  AmountParam money{command, "[--money AMOUNT]", "What their purse holds"};
  AmountParam xp{command, "[--xp N]", "Their XP in all"};
  PlayerParam player{command, "[--player NAME]", "Who plays them"};
  SubjectParam<Character> master{command, "[--retainer-of CHARACTER]",
                                 "A retainer takes half the XP and half a share"};
  AmountParam share{command, "[--share N]",
                    "Their share of loot, or `usual` for 1, and a retainer's 0.5", "usual"};

  void Fill(Call& call, pb::SetCharacter& set) const {
    pb::CharacterChange& change = *set.mutable_change();
    if (call.Has(class_name)) change.set_class_name(call[class_name]);
    if (call.Has(level)) change.set_level(call[level]);
    if (call.Has(charisma)) change.set_charisma(call[charisma]);
    if (call.Has(player)) change.set_player(call[player].name);
    if (call.Has(master)) change.set_retainer_of(call[master]);
    if (call.Has(share)) {
      change.set_share(
          (call.Says(share, "usual") ? kUsualShare : ParseShare(call.Typed(share))).hundredths);
    }
    if (call.Has(money)) set.set_money(call.AmountOf(money, kMoney).hundredths);
    if (call.Has(xp)) set.set_xp(call.AmountOf(xp, kXp).hundredths);
  }
};

struct CharacterAdd : Params {
  NameParam name{this, "NAME", "The character"};
  Traits traits{this};

  void Run(Call& call) const {
    pb::Command command;
    command.mutable_character()->set_name(call[name]);
    traits.Fill(call, *command.mutable_character());
    call.Write(command);
  }
};

struct OfCharacter : Params {
  SubjectParam<Character> character{this, "NAME", "The character"};
};

struct CharacterSet : OfCharacter {
  Traits traits{this};
  SwitchParam active{this, "[--active]", "Bring back one who retired or died"};
  SwitchParam independent{this, "[--independent]", "They are a retainer no more"};

  void Run(Call& call) const {
    call.NeedAny({traits.class_name, traits.level, traits.charisma, traits.money, traits.xp,
                  traits.player, traits.master, traits.share, active, independent});
    call.AtMostOne({traits.master, independent});
    const Id id = call[character];
    const Character before = call.view().Get(id).As<Character>();
    pb::Command command =
        ChangeOf(id, call[active] ? std::optional(pb::CharacterChange::ACTIVE) : std::nullopt);
    traits.Fill(call, *command.mutable_character());
    if (call[independent]) command.mutable_character()->mutable_change()->set_retainer_of(kWorld);
    call.Write(command, id);

    const int rerolls = before.army == kWorld ? 0 : call.view().Get(before.army).As<Army>().rerolls;
    if (call.Maybe(traits.level).value_or(before.level) >= before.level || rerolls == 0) return;
    call.report().Say(
        "Their army keeps {} for replacements. If a slip earned any, set that right with {}.",
        Count(rerolls, "roll"),
        Cell::Command(
            fmt::format("muster ruling {} rerolls=N", Quoted(call.view().NameOf(before.army)))));
  }
};

struct CharacterRetire : OfCharacter {
  void Run(Call& call) const {
    call.Write(ChangeOf(call[character], pb::CharacterChange::RETIRED), call[character]);
  }
};

struct CharacterDie : OfCharacter {
  SubjectParam<Character> heir{this, "[--heir CHARACTER]",
                               "Who inherits. They can also be named after the death"};
  AmountParam tax{this, "[--tax PERCENT]", "The part of the money that the heir does not get"};

  void Run(Call& call) const {
    if (call.Has(tax)) call.NeedAny({heir});
    const Id id = call[character];
    if (!call.Has(heir) || !call.view().Get(id).As<Character>().dead()) {
      call.Write(ChangeOf(id, pb::CharacterChange::DEAD), id);
    }
    if (call.Has(heir)) {
      const std::string rate = call.Typed(tax, "0");
      HandOnEstate(
          call, id, call[heir],
          ParseAmount(rate.ends_with('%') ? Trim(std::string_view(rate).substr(0, rate.size() - 1))
                                          : rate));
    }
    const Id army = call.view().Get(id).As<Character>().army;
    if (army == kWorld) return;
    call.report().Say("{} stays, but cannot recruit. Hand it on with {}, or disband it.",
                      call.view().lexicon().Name(army), Cell::Command("muster army transfer"));
  }
};

struct PartyAdd : Params {
  NameParam name{this, "NAME", "The party"};
  SubjectParam<Character> with{this, "[--with A,B]...", "Its first members"};

  void Run(Call& call) const {
    pb::Command command;
    command.mutable_party()->set_name(call[name]);
    const std::vector<Id> members = call.AllNamed(with);
    command.mutable_party()->mutable_joining()->Add(members.begin(), members.end());
    call.Write(command);
  }
};

// The party may stand anywhere among the names. Those who leave need not name it.
template <bool Joining>
struct PartyMembers : Params {
  SubjectParam<Character, Party> names{this, "NAME...",
                                       Joining ? "The party and the characters, who leave any other"
                                               : "The characters, and their party if you wish"};
  SubjectParam<Character, Party> with{this, "[--with A,B]...", "More characters"};

  void Run(Call& call) const {
    std::vector<Id> named = call.AllNamed(names);
    std::ranges::copy(call.AllNamed(with), std::back_inserter(named));

    pb::Command command;
    pb::PartyChange& change = *command.mutable_party();
    auto& members = Joining ? *change.mutable_joining() : *change.mutable_leaving();
    for (const Id id : named) {
      const Subject& subject = call.view().Get(id);
      if (subject.If<Party>() != nullptr && change.party() == kWorld) {
        change.set_party(id);
      } else if (subject.As<Character>(); std::ranges::count(members, id) == 0) {
        members.Add(id);
      }
    }
    if (members.empty() || (Joining && change.party() == kWorld)) {
      call.Misuse("Name a party and at least one character.");
    }

    if (change.party() == kWorld) {
      change.set_party(call.view().Get(members[0]).As<Character>().party);
    }
    if (change.party() == kWorld) {
      Refuse(fmt::format("{} is in no party.", call.view().NameOf(members[0])),
             {"Look at who is in which.", Try("status")});
    }
    call.Write(command, change.party());
  }
};

using OwnerParam = SubjectParam<Character, Party>;

struct Description {
  Params* command;
  TextParam text{command, "[--text TEXT]", "What is known of it"};
  TextParam url{command, "[--url URL]", "A web page about it"};

  void Fill(Call& call, pb::PlaceChange& change) const {
    if (call.Has(text)) change.set_text(call[text]);
    if (call.Has(url)) change.set_url(call[url]);
  }
};

struct PlaceAdd : Params {
  NameParam name{this, "NAME", "The place"};
  SwitchParam cramped{this, "[--cramped]", "No army can enter it"};
  Description description{this};

  void Run(Call& call) const {
    pb::Command command;
    command.mutable_place()->set_name(call[name]);
    pb::PlaceChange& change = *command.mutable_place()->mutable_change();
    if (call[cramped]) change.set_cramped(true);
    description.Fill(call, change);
    call.Write(command);
  }
};

struct BedsParam : NumberParam {
  BedsParam(Params* command, std::string_view its_synopsis, std::string_view its_help)
      : NumberParam(command, its_synopsis, its_help, "The number of beds", 0, kMaxFighters, "any") {
  }
  int Read(Query& query, const Argument& argument) const {
    return query.Says(*this, words) ? -1 : NumberParam::Read(query, argument);
  }
};

struct StrongholdAdd : Params {
  NameParam name{this, "NAME", "The stronghold"};
  OwnerParam owner{this, "--owner NAME", "A character or a party"};
  BedsParam beds{this, "[--beds N]", "Recruits past this many are turned away"};
  SwitchParam cleared{this, "[--cleared]", "It is cleared, so an army can be raised there"};
  Description description{this};

  void Run(Call& call) const {
    pb::Command command;
    command.mutable_place()->set_name(call[name]);
    pb::PlaceChange& change = *command.mutable_place()->mutable_change();
    change.set_owner(call[owner]);
    if (call.Has(beds)) change.set_beds(call[beds]);
    if (call[cleared]) change.set_cleared(true);
    description.Fill(call, change);
    call.Write(command, change.owner());
  }
};

struct PlaceSet : Params {
  SubjectParam<Place> place{this, "NAME", "The stronghold or place"};
  OwnerParam owner{this, "[--owner NAME]", "A character or a party"};
  BedsParam beds{this, "[--beds N]", "A number, or `any`"};
  SwitchParam cleared{this, "[--cleared]", "It is cleared"};
  SwitchParam uncleared{this, "[--uncleared]", "It is not"};
  SwitchParam lost{this, "[--lost]", "It is lost, and its army cannot recruit"};
  SwitchParam held{this, "[--held]", "It is won back"};
  SwitchParam cramped{this, "[--cramped]", "No army can enter it"};
  SwitchParam roomy{this, "[--roomy]", "An army can"};
  Description description{this};

  void Run(Call& call) const {
    call.NeedAny({owner, beds, cleared, uncleared, lost, held, cramped, roomy, description.text,
                  description.url});
    pb::Command command;
    command.mutable_place()->set_place(call[place]);
    pb::PlaceChange& change = *command.mutable_place()->mutable_change();
    if (call.Has(owner)) change.set_owner(call[owner]);
    if (call.Has(beds)) change.set_beds(call[beds]);
    if (const auto is = call.Either(cleared, uncleared)) change.set_cleared(*is);
    if (const auto is = call.Either(lost, held)) change.set_lost(*is);
    if (const auto is = call.Either(cramped, roomy)) change.set_cramped(*is);
    description.Fill(call, change);
    call.Write(command, call[place]);
  }
};

struct RenameSubject : Params {
  SubjectParam<> subject{this, "OLD", "Its name now"};
  NameParam name{this, "NEW", "Its name from now on"};

  void Run(Call& call) const {
    pb::Command command;
    command.mutable_rename()->set_subject(call[subject]);
    command.mutable_rename()->set_name(call[name]);
    call.Write(command, command.rename().subject());
    if (call.dry_run()) return;
    call.report().Say("The old name still finds it. {} takes this back.",
                      Cell::Command("muster undo"));
  }
};

}  // namespace

Topic PeopleTopic() {
  return {
      "People",
      {
          Row<CharacterAdd>(
              "character add", kRefereePlays, "Add a character",
              "character add Aldric --class fighter --level 9 --cha 14 --money 70000 --player Sam"),
          Row<CharacterSet>(
              "character set", kRefereePlays, "Change a character",
              "character set Aldric --level 10",
              "Each level that a general gains earns their army a roll for replacements."),
          Row<CharacterRetire>("character retire", kRefereePlays, "Retire a character",
                               "character retire Aldric"),
          Row<CharacterDie>("character die", kRefereePlays, "Record a character's death",
                            "character die Aldric --heir Bryn --tax 10",
                            "An heir gets the money less the tax, and the items. The strongholds "
                            "and the army follow, if the heir can hold them."),
          Row<PartyAdd>("party add", kRefereePlays, "Form a party, with a purse of its own",
                        "party add Lanterns --with Aldric,Mira"),
          Row<PartyMembers<true>>("party join", kRefereePlays, "Put characters in a party",
                                  "party join Lanterns Mira"),
          Row<PartyMembers<false>>("party leave", kRefereePlays,
                                   "Take characters out of their party", "party leave Mira"),
          Row<PlaceAdd>("place add", kRefereePlays, "Add a place",
                        R"(place add "Barrow Tunnels" --cramped)"),
          Row<PlaceSet>("place set", kRefereePlays, "Change a place",
                        R"(place set "Barrow Tunnels" --text "Flooded in spring")"),
          Row<StrongholdAdd>("stronghold add", kRefereePlays, "Add a stronghold",
                             "stronghold add Greywatch --owner Aldric --beds 60 --cleared"),
          Row<PlaceSet>("stronghold set", kRefereePlays, "Change a stronghold",
                        "stronghold set Greywatch --beds 80"),
          Row<RenameSubject>("rename", kRefereePlays, "Give anything a new name",
                             R"(rename Aldric "Aldric the Grey")"),
      }};
}

}  // namespace muster
