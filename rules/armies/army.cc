#include "rules/armies/army.h"

#include <fmt/core.h>

#include <algorithm>

#include "rules/subject.h"

namespace muster {
namespace {

Course& CourseOf(Army& army, EntryNumber id) {
  return army.courses.at(std::ranges::find(army.courses, id, &Course::id) - army.courses.begin());
}

void LeaveCourse(Army& army, Soldier& soldier) {
  if (soldier.course == 0) return;
  --CourseOf(army, std::exchange(soldier.course, 0)).trainees;
  std::erase_if(army.courses, [](const Course& course) { return course.trainees == 0; });
}

void LeaveGroup(Army& army, uint32_t number) {
  ArmyGroup& group = army.groups.at(army.soldiers.at(number).group);
  if (group.commander == number) group.commander = 0;
}

void Remember(Army& army, uint32_t number) {
  const Soldier& soldier = army.soldiers.at(number);
  if (soldier.kills == 0) return;
  const auto rank = [](const Hero& hero) { return std::pair(-hero.kills, hero.number); };
  const auto place =
      std::ranges::upper_bound(army.heroes, std::pair(-soldier.kills, number), {}, rank);
  army.heroes.insert(place, {.number = number, .name = soldier.name, .kills = soldier.kills});
  if (army.heroes.size() > kHeroes) army.heroes.pop_back();
}

void Remove(Army& army, uint32_t number, pb::Left::Fate fate) {
  Remember(army, number);
  LeaveCourse(army, army.soldiers.at(number));
  LeaveGroup(army, number);
  army.soldiers.erase(number);
  if (!IsHireling(number)) ++(fate == pb::Left::KILLED ? army.dead : army.departed);
}

void Apply(Army& army, const pb::ArmyChange& change) {
  if (change.has_general()) army.general = change.general();
  if (change.has_stronghold()) army.stronghold = change.stronghold();
  if (change.has_place()) army.place = change.place();
  if (change.has_rerolls()) army.rerolls = change.rerolls();
  if (change.has_morale_modifier()) army.morale_modifier = change.morale_modifier();
}

void Apply(Army& army, const pb::Joined& joined, Day date) {
  const pb::Soldiers& list = joined.soldiers();
  for (int i = 0; i < list.numbers_size(); ++i) {
    Soldier& soldier = army.soldiers[list.numbers(i)];
    soldier.name = list.names(i);
    soldier.level = list.levels().empty() ? 0 : list.levels(i);
    soldier.group = joined.group();
    soldier.joined = date;
    // Levels that came with a roster are taken to have cost what a troop's do.
    for (int level = 1; level <= soldier.level; ++level) soldier.troop_levels.set(level);
    ++(IsHireling(list.numbers(i)) ? army.hired : army.joined);
  }
}

void Apply(Army& army, const pb::CourseBegan& began, const Stamp& stamp) {
  army.courses.push_back({.id = stamp.entry,
                          .target = began.target(),
                          .commander = began.commander(),
                          .began = stamp.date,
                          .due = {began.due()},
                          .ends = {began.ends()},
                          .trainees = began.soldiers_size()});
  for (const uint32_t number : began.soldiers()) army.soldiers.at(number).course = stamp.entry;
}

void Apply(Army& army, const pb::TrainingMonth& month) {
  Course& running = CourseOf(army, month.course());
  running.months_done = month.month();
  running.due = {month.next_due()};
  const Course course = running;  // The last trainee to leave ends it.
  for (const uint32_t number : month.soldiers()) {
    Soldier& soldier = army.soldiers.at(number);
    soldier.troop_levels.set(++soldier.level, !course.commander);
    ++soldier.months_trained;
    if (soldier.level >= course.target) LeaveCourse(army, soldier);
  }
}

void Apply(Army& army, const pb::Experience& experience) {
  for (int i = 0; i < experience.gained_size(); ++i) {
    Soldier& soldier = army.soldiers.at(experience.soldiers().numbers(i));
    soldier.owed_experience = false;
    if (!experience.gained(i)) continue;
    soldier.troop_levels.reset(++soldier.level);
  }
}

void Apply(Army& army, const pb::Grouped& grouped) {
  if (grouped.group() == army.groups.size()) army.groups.push_back({.name = grouped.name()});
  for (const uint32_t number : grouped.soldiers()) {
    LeaveGroup(army, number);
    army.soldiers.at(number).group = grouped.group();
  }
}

void Apply(Army& army, const pb::Appointed& appointed) {
  if (appointed.soldier() != 0) {
    LeaveGroup(army, appointed.soldier());
    Soldier& soldier = army.soldiers.at(appointed.soldier());
    soldier.group = appointed.group();
    for (int level = appointed.paid_above() + 1; level <= soldier.level; ++level) {
      soldier.troop_levels.reset(level);
    }
  }
  army.groups.at(appointed.group()).commander = appointed.soldier();
}

void Apply(Army& army, const pb::SoldierChange& change) {
  Soldier& soldier = army.soldiers.at(change.soldier());
  if (change.has_name()) soldier.name = change.name();
  if (change.has_level()) soldier.level = change.level();
  if (change.has_kills()) soldier.kills = change.kills();
}

void Apply(Army& army, const pb::Deployed& deployed) {
  for (const uint32_t number : deployed.soldiers()) {
    Soldier& soldier = army.soldiers.at(number);
    soldier.battle = deployed.battle();
    soldier.owed_experience |= deployed.owed_experience() && !IsHireling(number);
    if (deployed.battle() != kWorld) ++soldier.battles;
  }
}

}  // namespace

const Course* Army::NextDue() const {
  return courses.empty() ? nullptr : &*std::ranges::min_element(courses, {}, &Course::due);
}

std::vector<uint32_t> Army::Members(uint32_t group) const {
  std::vector<uint32_t> members;
  for (const auto& [number, soldier] : soldiers) {
    if (soldier.group == group) members.push_back(number);
  }
  return members;
}

std::string SoldierLabel(std::string_view name, uint32_t number) {
  return IsHireling(number) ? fmt::format("{} (hired)", name)
                            : fmt::format("{} ({})", name, number);
}

std::vector<uint32_t> Leavers(const pb::Event& event) {
  if (event.has_morale() && !event.morale().held()) return {event.morale().who()};
  const auto& numbers = event.left().soldiers().numbers();
  return {numbers.begin(), numbers.end()};
}

void Apply(Army& army, const pb::Event& event, const Stamp& stamp) {
  switch (event.kind_case()) {
    case pb::Event::kArmy: return Apply(army, event.army());
    case pb::Event::kJoined: return Apply(army, event.joined(), stamp.date);
    case pb::Event::kCourse: return Apply(army, event.course(), stamp);
    case pb::Event::kTrainingMonth: return Apply(army, event.training_month());
    case pb::Event::kExperience: return Apply(army, event.experience());
    case pb::Event::kGrouped: return Apply(army, event.grouped());
    case pb::Event::kAppointed: return Apply(army, event.appointed());
    case pb::Event::kSoldier: return Apply(army, event.soldier());
    case pb::Event::kDeployed: return Apply(army, event.deployed());
    case pb::Event::kMorale:
    case pb::Event::kLeft:
      for (const uint32_t number : Leavers(event)) {
        Remove(army, number, event.has_left() ? event.left().fate() : pb::Left::DESERTED);
      }
      return;
    case pb::Event::kTrainingStopped:
      for (const uint32_t number : event.training_stopped().soldiers()) {
        LeaveCourse(army, army.soldiers.at(number));
      }
      return;
    case pb::Event::kKills:
      for (const uint32_t number : event.kills().soldiers()) ++army.soldiers.at(number).kills;
      return;
    default: return;
  }
}

}  // namespace muster
