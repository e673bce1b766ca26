// The state of characters, parties, places and game sessions.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "proto/entry.proto.h"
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

struct Downtime {
  std::string text;
  Day ends;
  bool is_over = false;

  void serialize(auto& archive) { archive(text, ends, is_over); }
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
  Id retainer_of = kWorld;
  std::optional<Amount> share;  // Of loot, if it is not the usual one.
  Id heir = kWorld;
  std::optional<Downtime> downtime;  // The latest.

  bool dead() const { return standing == pb::CharacterChange::DEAD; }

  std::optional<Day> FreeFrom() const {
    return downtime && !downtime->is_over ? std::optional(downtime->ends) : std::nullopt;
  }
  std::optional<Due> NextDue() const {
    return FreeFrom() ? std::optional(Due{.date = downtime->ends}) : std::nullopt;
  }
  static pb::Command DueCommand(Id id);

  void serialize(auto& archive) {
    archive(class_name, level, charisma, player, standing, army, levels_gained, party, session, ap,
            gave_ap, retainer_of, share, heir, downtime);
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
  std::string text;
  std::string url;

  void serialize(auto& archive) { archive(owner, beds, cleared, lost, cramped, text, url); }
};

struct Party {
  static constexpr const char* kNoun = "a party";

  std::vector<Id> members;

  void serialize(auto& archive) { archive(members); }
};

// These two are as their messages describe them.
struct Taker {
  Id id = kWorld;
  Amount share;
  bool retainer = false;
  Amount xp;
  Amount loot;

  bool operator==(const Taker&) const = default;
  void serialize(auto& archive) { archive(id, share, retainer, xp, loot); }
};

struct Sharing {
  Amount xp;
  Amount xp_pool;
  Amount loot;
  Amount coin;
  Amount xp_for_treasure;
  uint32_t turn = 0;
  std::vector<Taker> takers;

  bool operator==(const Sharing&) const = default;
  void serialize(auto& archive) { archive(xp, xp_pool, loot, coin, xp_for_treasure, turn, takers); }
};

struct Session {
  static constexpr const char* kNoun = "a game session";

  std::vector<Id> members;
  std::string referee;
  Id place = kWorld;
  EntryNumber closed_in = 0;
  Sharing sharing;  // Rules version 1 left only its XP and loot, so read it through SharingOf.
  std::string report;

  void serialize(auto& archive) { archive(members, referee, place, closed_in, sharing, report); }
};

}  // namespace muster
