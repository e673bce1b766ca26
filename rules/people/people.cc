#include "rules/people/people.h"

#include "rules/kinds.h"
#include "rules/text.h"

namespace muster {

bool Character::MayBeFighter() const { return class_name.empty() || Fold(class_name) == "fighter"; }

namespace {

void ChangeCharacter(Character& character, const pb::CharacterChange& change) {
  if (change.has_class_name()) character.class_name = change.class_name();
  if (change.has_level()) character.level = change.level();
  if (change.has_charisma()) character.charisma = change.charisma();
  if (change.has_player()) character.player = change.player();
  if (change.has_standing()) character.standing = change.standing();
  if (change.has_army()) character.army = change.army();
  if (change.has_army() || change.has_levels_gained()) {
    character.levels_gained = change.levels_gained();
  }
  if (change.has_party()) character.party = change.party();
  if (change.has_session()) character.session = change.session();
  if (change.has_ap()) character.ap = change.ap();
  if (change.has_gave_ap()) character.gave_ap = change.gave_ap();
}

void ChangePlace(Place& place, const pb::PlaceChange& change) {
  if (change.has_owner()) place.owner = change.owner();
  if (change.has_beds()) {
    place.beds = change.beds() < 0 ? std::nullopt : std::optional(change.beds());
  }
  if (change.has_cleared()) place.cleared = change.cleared();
  if (change.has_lost()) place.lost = change.lost();
  if (change.has_cramped()) place.cramped = change.cramped();
}

void ChangeMembers(Party& party, const pb::PartyChange& change) {
  for (const Id id : change.leaving()) std::erase(party.members, id);
  party.members.insert(party.members.end(), change.joining().begin(), change.joining().end());
}

void Open(Session& session, const pb::OpenSession& opened) {
  session.members.assign(opened.members().begin(), opened.members().end());
  session.referee = opened.referee();
  session.place = opened.place();
}

void Close(Session& session, const pb::CloseSession& closed) {
  session.xp = {closed.xp()};
  session.loot = {closed.loot()};
}

void TakeName(Subject& subject, const pb::Rename& renamed, const Stamp& /*stamp*/) {
  subject.former_names.push_back(std::exchange(subject.name, renamed.name()));
}

}  // namespace

constexpr EventKind<pb::CharacterChange> kCharacterEvent{kBy<ChangeCharacter>, kNoDice};
constexpr EventKind<pb::PlaceChange> kPlaceEvent{kBy<ChangePlace>, kNoDice};
constexpr EventKind<pb::PartyChange> kPartyEvent{kBy<ChangeMembers>, kNoDice};
constexpr EventKind<pb::OpenSession> kSessionOpenedEvent{kBy<Open>, kNoDice};
constexpr EventKind<pb::CloseSession> kSessionClosedEvent{kBy<Close>, kNoDice};
constexpr EventKind<pb::Rename> kRenamedEvent{TakeName, kNoDice};

}  // namespace muster
