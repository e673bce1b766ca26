#include "rules/people/people_edits.h"

#include <fmt/core.h>

#include "proto/failure.h"
#include "rules/armies/raising.h"
#include "rules/books/bookkeeping.h"
#include "rules/kinds.h"
#include "rules/people/shares.h"
#include "rules/text.h"

namespace muster {

const Character& ChangeActiveCharacter(Step& step, Id id, std::string_view deed) {
  const auto& character = step.Change<Character>(id);
  if (character.standing != pb::CharacterChange::ACTIVE) {
    Refuse(fmt::format("{} is {}, and cannot {}.", step.NameOf(id),
                       character.dead() ? "dead" : "retired", deed),
           {"Bring them back into play first.",
            Try("character set", {{"name", step.NameOf(id)}, {"active", ""}})});
  }
  return character;
}

namespace {

void CheckTraits(Step& step, Id id, const pb::CharacterChange& change) {
  if (change.has_class_name()) CheckName(change.class_name());
  if (change.has_player()) CheckName(change.player());
  if (change.has_level()) InRange(change.level(), 0, kMaxLevel, "A level");
  if (change.has_charisma()) {
    InRange(change.charisma(), step.version().least_charisma(), step.version().most_charisma(),
            "Charisma");
  }
  if (Amount{change.share()} != kUsualShare) CheckedShare({change.share()});
  if (change.retainer_of() == id) {
    Refuse("Nobody can be their own retainer.", "Name whom they serve.", Code::kRule,
           "retainer-of");
  }
  if (change.retainer_of() != kWorld) step.Mention(change.retainer_of()).As<Character>();
}

// It becomes a link, so it must lead to a page and nowhere else.
void CheckWebAddress(const std::string& url) {
  CheckLength(url, 2'000, "address");
  const std::string folded = Fold(url);
  if (url.empty() || ((folded.starts_with("https://") || folded.starts_with("http://")) &&
                      url == Printable(url) && url.find(' ') == std::string::npos)) {
    return;
  }
  Refuse(fmt::format("\"{}\" is not a web address.", Shorten(url)),
         "Give one that starts with https:// and has no spaces.", Code::kRule, "url");
}

void SetCharacter(Step& step, const pb::SetCharacter& command) {
  const pb::CharacterChange& change = command.change();
  const bool is_new = command.character() == kWorld;
  const Character before = is_new ? Character{} : step.Change<Character>(command.character());
  const Id id = is_new ? step.Create(pb::Created::CHARACTER, command.name()) : command.character();
  CheckTraits(step, id, change);
  if (change.has_army() || change.has_party() || change.has_session() || change.has_ap() ||
      change.has_gave_ap() || change.has_levels_gained() || change.has_heir()) {
    Refuse("Armies, parties, sessions, heirs and action points have commands of their own.",
           "Use those, or a ruling.");
  }
  if (!is_new && change.has_standing() && change.standing() == before.standing) {
    Refuse(fmt::format("{} is that already.", step.NameOf(id)),
           {"Look at how they stand.", Try("status", {{"name", step.NameOf(id)}})});
  }

  pb::CharacterChange& event = *step.Emit(id).mutable_character() = change;
  if (before.army != kWorld && change.level() > before.level) GrantRerolls(step, before, event);
  if (command.has_money()) SetBalance(step, {id, kMoney}, {command.money()});
  if (command.has_xp()) SetBalance(step, {id, kXp}, {command.xp()});
}

void SetPlace(Step& step, const pb::SetPlace& command) {
  const pb::PlaceChange& change = command.change();
  const bool is_new = command.place() == kWorld;
  if (!is_new) step.Change<Place>(command.place());
  const Id id = is_new ? step.Create(pb::Created::PLACE, command.name()) : command.place();
  if (change.has_owner() && step.Mention(change.owner()).If<Party>() == nullptr) {
    step.Mention(change.owner()).As<Character>();
  }
  if (change.has_beds()) InRange(change.beds(), -1, kMaxFighters, "The number of beds");
  CheckLength(change.text(), kMaxNoteLength, "text");
  CheckWebAddress(change.url());
  *step.Emit(id).mutable_place() = change;
}

void ChangeParty(Step& step, const pb::PartyChange& command) {
  const bool is_new = command.party() == kWorld;
  if (!is_new) step.Change<Party>(command.party());
  const Id id = is_new ? step.Create(pb::Created::PARTY, command.name()) : command.party();
  for (const Id member : command.joining()) {
    const Id former = ChangeActiveCharacter(step, member, "join a party").party;
    if (former == id) {
      Refuse(fmt::format("{} is in {} already.", step.NameOf(member), step.NameOf(id)),
             "Leave them out.");
    }
    if (former != kWorld) step.Emit(former).mutable_party()->add_leaving(member);
    step.Emit(member).mutable_character()->set_party(id);
  }
  for (const Id member : command.leaving()) {
    if (step.Change<Character>(member).party != id) {
      Refuse(fmt::format("{} is not in that party.", step.NameOf(member)),
             {"Look at who is in which.", Try("status")});
    }
    step.Emit(member).mutable_character()->set_party(kWorld);
  }
  pb::PartyChange& change = *step.Emit(id).mutable_party();
  *change.mutable_joining() = command.joining();
  *change.mutable_leaving() = command.leaving();
}

void Rename(Step& step, const pb::Rename& command) {
  const Subject& subject = step.Change(command.subject());
  step.CheckNameIsFree(command.name(), subject.id);
  if (command.name() == subject.name) {
    Refuse("That is its name already.", "Give the new name second.");
  }
  pb::Rename& renamed = *step.Emit(subject.id).mutable_renamed();
  renamed.set_name(command.name());
  renamed.set_was(subject.name);
}

}  // namespace

constexpr CommandKind<pb::SetCharacter> kCharacterCommand{SetCharacter, "character"};
constexpr CommandKind<pb::SetPlace> kPlaceCommand{SetPlace, "place"};
constexpr CommandKind<pb::PartyChange> kPartyCommand{ChangeParty, "party"};
constexpr CommandKind<pb::Rename> kRenameCommand{Rename, "rename"};

}  // namespace muster
