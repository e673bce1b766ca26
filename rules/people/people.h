// The state of characters, parties, places and game sessions.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "proto/entry.pb.h"
#include "rules/types.h"

namespace muster {

struct Character {
  static constexpr const char* kNoun = "a character";

  std::string class_name;  // Empty if the referee gave none; no rule then bars the character.
  int level = 1;
  int charisma = 10;
  std::string player;
  pb::CharacterChange::Standing standing = pb::CharacterChange::ACTIVE;
  Id army = kWorld;
  Id party = kWorld;
  Id session = kWorld;  // The open one that they are in.
  int ap = 1;
  bool gave_ap = false;  // Since the last milestone.

  bool MayBeFighter() const;
  bool dead() const { return standing == pb::CharacterChange::DEAD; }
  void serialize(auto& archive) {
    archive(class_name, level, charisma, player, standing, army, party, session, ap, gave_ap);
  }
};

// A place with an owner is a stronghold.
struct Place {
  static constexpr const char* kNoun = "a place or stronghold";

  Id owner = kWorld;
  std::optional<int> beds;
  bool cleared = false;
  bool lost = false;
  bool cramped = false;

  void serialize(auto& archive) { archive(owner, beds, cleared, lost, cramped); }
};

struct Party {
  static constexpr const char* kNoun = "a party";

  std::vector<Id> members;

  void serialize(auto& archive) { archive(members); }
};

struct Session {
  static constexpr const char* kNoun = "a game session";

  std::vector<Id> members;
  std::string referee;
  Id place = kWorld;
  Amount xp;
  Amount loot;

  void serialize(auto& archive) { archive(members, referee, place, xp, loot); }
};

void Apply(Character& character, const pb::CharacterChange& change);
void Apply(Place& place, const pb::PlaceChange& change);
void Apply(Party& party, const pb::PartyChange& change);
void Apply(Session& session, const pb::Event& event);

}  // namespace muster
