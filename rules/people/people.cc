#include "rules/people/people.h"

#include "rules/kinds.h"

namespace muster {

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
  if (change.has_retainer_of()) character.retainer_of = change.retainer_of();
  if (change.has_share()) {
    character.share = change.share() < 0 ? std::nullopt : std::optional(Amount{change.share()});
  }
  if (change.has_heir() || change.has_standing()) character.heir = change.heir();
}

void ChangePlace(Place& place, const pb::PlaceChange& change) {
  if (change.has_owner()) place.owner = change.owner();
  if (change.has_beds()) {
    place.beds = change.beds() < 0 ? std::nullopt : std::optional(change.beds());
  }
  if (change.has_cleared()) place.cleared = change.cleared();
  if (change.has_lost()) place.lost = change.lost();
  if (change.has_cramped()) place.cramped = change.cramped();
  if (change.has_text()) place.text = change.text();
  if (change.has_url()) place.url = change.url();
}

template <typename Group, typename Change>
void ChangeMembers(Group& group, const Change& change) {
  for (const Id id : change.leaving()) std::erase(group.members, id);
  group.members.insert(group.members.end(), change.joining().begin(), change.joining().end());
}

void Open(Session& session, const pb::OpenSession& opened) {
  session.members.assign(opened.members().begin(), opened.members().end());
  session.referee = opened.referee();
  session.place = opened.place();
}

Sharing FromMessage(const pb::Sharing& message) {
  Sharing sharing{.xp = {message.xp()},
                  .xp_pool = {message.xp_pool()},
                  .loot = {message.loot()},
                  .coin = {message.coin()},
                  .xp_for_treasure = {message.xp_for_treasure()},
                  .turn = message.turn()};
  for (const pb::Taker& taker : message.takers()) {
    sharing.takers.push_back({.id = taker.character(),
                              .share = {taker.share()},
                              .retainer = taker.retainer(),
                              .xp = {taker.xp()},
                              .loot = {taker.loot()}});
  }
  return sharing;
}

void Close(Session& session, const pb::CloseSession& closed, const Stamp& stamp) {
  session.closed_in = stamp.entry;
  session.sharing = FromMessage(closed.sharing());
  session.sharing.xp = {closed.xp()};
  session.sharing.loot = {closed.loot()};
  session.report = closed.report();
}

void TakeNewShares(Session& session, const pb::Reshared& reshared) {
  session.members.assign(reshared.members().begin(), reshared.members().end());
  session.sharing = FromMessage(reshared.sharing());
  session.report = reshared.report();
}

void TakeName(Subject& subject, const pb::Rename& renamed, const Stamp& /*stamp*/) {
  subject.former_names.push_back(std::exchange(subject.name, renamed.name()));
}

}  // namespace

constexpr EventKind<pb::CharacterChange> kCharacterEvent{kBy<ChangeCharacter>, kNoDice};
constexpr EventKind<pb::PlaceChange> kPlaceEvent{kBy<ChangePlace>, kNoDice};
constexpr EventKind<pb::PartyChange> kPartyEvent{kBy<ChangeMembers<Party, pb::PartyChange>>,
                                                 kNoDice};
constexpr EventKind<pb::OpenSession> kSessionOpenedEvent{kBy<Open>, kNoDice};
constexpr EventKind<pb::CloseSession> kSessionClosedEvent{kBy<Close>, kNoDice};
constexpr EventKind<pb::Attendance> kAttendanceEvent{kBy<ChangeMembers<Session, pb::Attendance>>,
                                                     kNoDice};
constexpr EventKind<pb::Reshared> kResharedEvent{kBy<TakeNewShares>, kNoDice};
constexpr EventKind<pb::Rename> kRenamedEvent{TakeName, kNoDice};

}  // namespace muster
