#include <fmt/core.h>

#include "campaign/call.h"
#include "campaign/commands/topics.h"
#include "rules/text.h"

namespace muster {
namespace {

void WriteCharacter(Call& call, Id id, std::optional<pb::CharacterChange::Standing> standing) {
  pb::Command command;
  pb::SetCharacter& set = *command.mutable_character();
  set.set_character(id);
  if (id == kWorld) set.set_name(call.Text("NAME"));
  pb::CharacterChange& change = *set.mutable_change();
  if (call.Has("--class")) change.set_class_name(call.Text("--class"));
  if (call.Has("--level")) change.set_level(call.Int("--level"));
  if (call.Has("--cha")) change.set_charisma(call.Int("--cha"));
  if (call.Has("--player")) change.set_player(call.Text("--player"));
  if (standing) change.set_standing(*standing);
  if (call.Has("--money")) set.set_money(call.AmountFrom(call.Text("--money"), kMoney).hundredths);
  if (call.Has("--xp")) set.set_xp(call.AmountFrom(call.Text("--xp"), kXp).hundredths);
  call.Write(command, id);
}

void CharacterAdd(Call& call) { WriteCharacter(call, kWorld, std::nullopt); }

void CharacterSet(Call& call) {
  call.NeedAny({"--class", "--level", "--cha", "--money", "--xp", "--player", "--active"});
  const Id id = call.Named<Character>("NAME");
  const Character before = call.view().Get(id).As<Character>();
  WriteCharacter(call, id,
                 call.Has("--active") ? std::optional(pb::CharacterChange::ACTIVE) : std::nullopt);
  const int rerolls = before.army == kWorld ? 0 : call.view().Get(before.army).As<Army>().rerolls;
  if (call.Int("--level", before.level) >= before.level || rerolls == 0) return;
  call.report().Say(
      "Their army keeps {} for replacements. If a slip earned any, set that right with {}.",
      Count(rerolls, "roll"),
      Cell::Command(
          fmt::format("muster ruling {} rerolls=N", Quoted(call.view().NameOf(before.army)))));
}

void CharacterRetire(Call& call) {
  WriteCharacter(call, call.Named<Character>("NAME"), pb::CharacterChange::RETIRED);
}

void CharacterDie(Call& call) {
  const Id id = call.Named<Character>("NAME");
  WriteCharacter(call, id, pb::CharacterChange::DEAD);
  const Id army = call.view().Get(id).As<Character>().army;
  if (army == kWorld) return;
  call.report().Say("{} stays, but cannot recruit. Hand it on with {}, or disband it.",
                    call.view().lexicon().Name(army), Cell::Command("muster army transfer"));
}

void PartyAdd(Call& call) {
  pb::Command command;
  command.mutable_party()->set_name(call.Text("NAME"));
  const std::vector<Id> members = call.AllNamed("--with");
  command.mutable_party()->mutable_joining()->Add(members.begin(), members.end());
  call.Write({.command = command, .date = call.DateForAll(members)});
}

// The party may stand anywhere among the names. Those who leave need not name it.
void ChangeMembers(Call& call, bool joining) {
  std::vector<Id> named = call.AllNamed("NAME");
  std::ranges::copy(call.AllNamed("--with"), std::back_inserter(named));
  pb::Command command;
  pb::PartyChange& change = *command.mutable_party();
  auto& members = joining ? *change.mutable_joining() : *change.mutable_leaving();
  for (const Id id : named) {
    const Subject& subject = call.view().Get(id);
    if (subject.If<Party>() != nullptr && change.party() == kWorld) {
      change.set_party(id);
    } else if (subject.As<Character>(); std::ranges::count(members, id) == 0) {
      members.Add(id);
    }
  }
  if (members.empty() || (joining && change.party() == kWorld)) {
    call.Misuse("Name a party and at least one character.");
  }
  if (change.party() == kWorld) change.set_party(call.view().Get(members[0]).As<Character>().party);
  if (change.party() == kWorld) {
    Refuse(fmt::format("{} is in no party.", call.view().NameOf(members[0])),
           "`muster status` shows who is in which.");
  }
  named.push_back(change.party());
  call.Write({.command = command, .date = call.DateForAll(named)});
}

void PartyJoin(Call& call) { ChangeMembers(call, true); }
void PartyLeave(Call& call) { ChangeMembers(call, false); }

void WritePlace(Call& call, Id id) {
  pb::Command command;
  command.mutable_place()->set_place(id);
  if (id == kWorld) command.mutable_place()->set_name(call.Text("NAME"));
  pb::PlaceChange& change = *command.mutable_place()->mutable_change();
  if (call.Has("--owner")) change.set_owner(call.Named("--owner"));
  if (call.Has("--beds")) {
    change.set_beds(Fold(call.Text("--beds")) == "any"
                        ? -1
                        : InRange(call.Int("--beds"), 0, kMaxFighters, "The number of beds"));
  }
  if (const auto cleared = call.Either("--cleared", "--uncleared")) change.set_cleared(*cleared);
  if (const auto lost = call.Either("--lost", "--held")) change.set_lost(*lost);
  if (const auto cramped = call.Either("--cramped", "--roomy")) change.set_cramped(*cramped);
  call.Write(command, id == kWorld ? change.owner() : id);
}

void PlaceAdd(Call& call) { WritePlace(call, kWorld); }

void PlaceSet(Call& call) {
  call.NeedAny({"--owner", "--beds", "--cleared", "--uncleared", "--lost", "--held", "--cramped",
                "--roomy"});
  WritePlace(call, call.Named<Place>("NAME"));
}

void RenameSubject(Call& call) {
  pb::Command command;
  command.mutable_rename()->set_subject(call.Named("OLD"));
  command.mutable_rename()->set_name(call.Text("NEW"));
  call.Write(command, command.rename().subject());
  if (!call.dry_run()) {
    call.report().Say("The old name still finds it. {} takes this back.",
                      Cell::Command("muster undo"));
  }
}

std::vector<Param> CharacterParams(std::initializer_list<Param> more) {
  std::vector<Param> params = {{"NAME", "The character"},
                               {"[--class CLASS]", "Any but fighter bars them from having an army"},
                               {"[--level N]", "1 if not given"},
                               {"[--cha N]", "Charisma, from 1 to 30; 10 if not given"},
                               {"[--money AMOUNT]", "What their purse holds"},
                               {"[--xp N]", "Their XP in all"},
                               {"[--player NAME]", "Who plays them"}};
  params.insert(params.end(), more);
  return params;
}

}  // namespace

Topic PeopleTopic() {
  return {"People",
          {
              {"character add", kRefereePlays, "Add a character", CharacterParams({}),
               "character add Aldric --class fighter --level 9 --cha 14 --money 70000 --player Sam",
               CharacterAdd},
              {"character set", kRefereePlays, "Change a character",
               CharacterParams({{"[--active]", "Bring back one who retired or died"}}),
               "character set Aldric --level 10", CharacterSet,
               "Each level that a general gains earns their army a roll for replacements."},
              {"character retire",
               kRefereePlays,
               "Retire a character",
               {{"NAME", "The character"}},
               "character retire Aldric",
               CharacterRetire},
              {"character die",
               kRefereePlays,
               "Record a character's death",
               {{"NAME", "The character"}},
               "character die Aldric",
               CharacterDie},
              {"party add",
               kRefereePlays,
               "Form a party, with a purse of its own",
               {{"NAME", "The party"}, {"[--with A,B]...", "Its first members"}},
               "party add Lanterns --with Aldric,Mira",
               PartyAdd},
              {"party join",
               kRefereePlays,
               "Put characters in a party",
               {{"NAME...", "The party and the characters, who leave any other"},
                {"[--with A,B]...", "More characters"}},
               "party join Lanterns Mira",
               PartyJoin},
              {"party leave",
               kRefereePlays,
               "Take characters out of their party",
               {{"NAME...", "The characters, and their party if you wish"},
                {"[--with A,B]...", "More characters"}},
               "party leave Mira",
               PartyLeave},
              {"place add",
               kRefereePlays,
               "Add a place",
               {{"NAME", "The place"}, {"[--cramped]", "No army can enter it"}},
               R"(place add "Barrow Tunnels" --cramped)",
               PlaceAdd},
              {"stronghold add",
               kRefereePlays,
               "Add a stronghold",
               {{"NAME", "The stronghold"},
                {"--owner NAME", "A character or a party"},
                {"[--beds N]", "Recruits past this many are turned away"},
                {"[--cleared]", "It is cleared, so an army can be raised there"}},
               "stronghold add Greywatch --owner Aldric --beds 60 --cleared",
               PlaceAdd},
              {"stronghold set",
               kRefereePlays,
               "Change a stronghold or a place",
               {{"NAME", "The stronghold or place"},
                {"[--owner NAME]", "A character or a party"},
                {"[--beds N]", "A number, or `any`"},
                {"[--cleared]", "It is cleared"},
                {"[--uncleared]", "It is not"},
                {"[--lost]", "It is lost, and its army cannot recruit"},
                {"[--held]", "It is won back"},
                {"[--cramped]", "No army can enter it"},
                {"[--roomy]", "An army can"}},
               "stronghold set Greywatch --beds 80",
               PlaceSet},
              {"rename",
               kRefereePlays,
               "Give anything a new name",
               {{"OLD", "Its name now"}, {"NEW", "Its name from now on"}},
               R"(rename Aldric "Aldric the Grey")",
               RenameSubject},
          }};
}

}  // namespace muster
