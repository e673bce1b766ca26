// The state of characters, parties, places and game sessions.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "proto/people.pb.h"
#include "rules/types.h"

namespace muster {

// A person at the table. They are no subject: they have no clock, no rewind touches them, and a
// character may have the same name. Whatever holds any name of theirs, old or new, points at them.
struct Player {
  uint64_t id = 0;
  std::string name;
  bool renamed = false;
};

struct Character {
  static constexpr const char* kNoun = "a character";

  std::string class_name;  // Empty if the referee gave none; no rule then bars the character.
  int level = 1;
  int charisma = 10;
  std::string player;
  pb::CharacterChange::Standing standing = pb::CharacterChange::ACTIVE;
  Id army = kWorld;
  int levels_gained = 0;  // Since they took that army.
  Id party = kWorld;
  Id session = kWorld;  // The open one that they are in.
  int ap = 1;
  bool gave_ap = false;  // Since the last milestone.

  bool MayBeFighter() const;
  bool dead() const { return standing == pb::CharacterChange::DEAD; }
  void serialize(auto& archive) {
    archive(class_name, level, charisma, player, standing, army, levels_gained, party, session, ap,
            gave_ap);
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

}  // namespace muster
