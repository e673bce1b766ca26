// The state of a fighter's army.
#pragma once

#include <bitset>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "rules/types.h"

namespace muster {

namespace pb {
class Command;
class Event;
}  // namespace pb

// Hirelings are numbered from here, so that they take no soldier's number and come last in a line.
inline constexpr uint32_t kFirstHireling = 2'000'000'001;
constexpr bool IsHireling(uint32_t number) { return number >= kFirstHireling; }

// The most that one commander can lead.
inline constexpr int kMaxCommanded = 10;

struct Soldier {
  std::string name;
  int level = 0;
  uint32_t group = 0;
  EntryNumber course = 0;
  Id battle = kWorld;
  bool owed_experience = false;
  // The levels bought at a troop's price, which is half a commander's.
  std::bitset<kMaxLevel + 1> troop_levels;

  Day joined;
  int months_trained = 0;
  int battles = 0;
  int kills = 0;

  void serialize(auto& archive) {
    archive(name, level, group, course, battle, owed_experience, troop_levels, joined,
            months_trained, battles, kills);
  }
};

struct ArmyGroup {
  std::string name;  // Empty for the first, which bears the army's.
  uint32_t commander = 0;

  void serialize(auto& archive) { archive(name, commander); }
};

struct Course {
  EntryNumber id = 0;
  int target = 0;
  bool commander = false;
  Day began;
  Day due;
  Day ends;
  int trainees = 0;
  int months_done = 0;

  void serialize(auto& archive) {
    archive(id, target, commander, began, due, ends, trainees, months_done);
  }
};

// One who is gone, but may still have a place on a leaderboard.
struct Hero {
  uint32_t number = 0;
  std::string name;
  int kills = 0;

  void serialize(auto& archive) { archive(number, name, kills); }
};
inline constexpr size_t kHeroes = 20;

// An army's latest march.
struct Road {
  Id to = kWorld;
  Day ends;
  bool under_way = true;

  void serialize(auto& archive) { archive(to, ends, under_way); }
};

// It holds only the living, so that the fallen cost nothing. Their records are in the log.
struct Army {
  static constexpr const char* kNoun = "an army";

  Id general = kWorld;
  Id stronghold = kWorld;
  Id place = kWorld;  // None on the road, or in the field.
  std::optional<Road> road;
  int rerolls = 0;
  int levels_counted = 0;  // Of those that its general has gained.
  int morale_modifier = 0;
  std::map<uint32_t, Soldier> soldiers;  // By number, with the hirelings.
  std::vector<ArmyGroup> groups{1};
  std::vector<Course> courses;  // In the order given.
  uint32_t joined = 0;          // Also the latest number given out.
  uint32_t hired = 0;
  int dead = 0;
  int departed = 0;
  std::vector<Hero> heroes;  // Of those who are gone, the few with most kills.

  // Living soldiers, without hirelings.
  int size() const { return static_cast<int>(joined) - dead - departed; }
  // The course whose month falls due first, if there is any.
  const Course* NextCourse() const;
  bool on_the_road() const { return road && road->under_way; }

  // For the scheduler: its arrival, or a month of training.
  std::optional<Due> NextDue() const;
  pb::Command DueCommand(Id id) const;
  std::optional<Day> FreeFrom() const;
  void Desert(uint32_t number);

  // In rising order, with the commander.
  std::vector<uint32_t> Members(uint32_t group) const;

  void serialize(auto& archive) {
    archive(general, stronghold, place, road, rerolls, levels_counted, morale_modifier, soldiers,
            groups, courses, joined, hired, dead, departed, heroes);
  }
};

// "Bram Holt (7)", or "Bram Holt (hired)".
std::string SoldierLabel(std::string_view name, uint32_t number);

// The soldiers whom one of an army's events takes out of it.
std::vector<uint32_t> Leavers(const pb::Event& event);

}  // namespace muster
