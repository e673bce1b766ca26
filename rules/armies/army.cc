#include "rules/armies/army.h"

#include <fmt/core.h>

#include <algorithm>

#include "proto/armies.pb.h"
#include "proto/dice.pb.h"
#include "rules/kinds.h"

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

void SetFields(Army& army, const pb::ArmyChange& change) {
  if (change.has_general()) army.general = change.general();
  if (change.has_general() || change.has_levels_counted()) {
    army.levels_counted = change.levels_counted();
  }
  if (change.has_stronghold()) army.stronghold = change.stronghold();
  if (change.has_place()) army.place = change.place();
  if (change.has_rerolls()) army.rerolls = change.rerolls();
  if (change.has_morale_modifier()) army.morale_modifier = change.morale_modifier();
}

void Join(Army& army, const pb::Joined& joined, const Stamp& stamp) {
  const pb::Soldiers& list = joined.soldiers();
  for (int i = 0; i < list.numbers_size(); ++i) {
    Soldier& soldier = army.soldiers[list.numbers(i)];
    soldier.name = list.names(i);
    soldier.level = list.levels().empty() ? 0 : list.levels(i);
    soldier.group = joined.group();
    soldier.joined = stamp.date;
    // Levels that came with a roster are taken to have cost what a troop's do.
    for (int level = 1; level <= soldier.level; ++level) soldier.troop_levels.set(level);
    ++(IsHireling(list.numbers(i)) ? army.hired : army.joined);
  }
}

void BeginCourse(Army& army, const pb::CourseBegan& began, const Stamp& stamp) {
  army.courses.push_back({.id = stamp.entry,
                          .target = began.target(),
                          .commander = began.commander(),
                          .began = stamp.date,
                          .due = {began.due()},
                          .ends = {began.ends()},
                          .trainees = began.soldiers_size()});
  for (const uint32_t number : began.soldiers()) army.soldiers.at(number).course = stamp.entry;
}

void EndMonth(Army& army, const pb::TrainingMonth& month) {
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

void GainLevels(Army& army, const pb::Experience& experience) {
  for (int i = 0; i < experience.gained_size(); ++i) {
    Soldier& soldier = army.soldiers.at(experience.soldiers().numbers(i));
    soldier.owed_experience &= experience.besides_owed();
    if (!experience.gained(i)) continue;
    soldier.troop_levels.reset(++soldier.level);
  }
}

void Regroup(Army& army, const pb::Grouped& grouped) {
  if (grouped.group() == army.groups.size()) army.groups.push_back({.name = grouped.name()});
  for (const uint32_t number : grouped.soldiers()) {
    LeaveGroup(army, number);
    army.soldiers.at(number).group = grouped.group();
  }
}

void TakeCommand(Army& army, const pb::Appointed& appointed) {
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

void ChangeSoldier(Army& army, const pb::SoldierChange& change) {
  Soldier& soldier = army.soldiers.at(change.soldier());
  if (change.has_name()) soldier.name = change.name();
  if (change.has_level()) soldier.level = change.level();
  if (change.has_kills()) soldier.kills = change.kills();
}

void TakeField(Army& army, const pb::Deployed& deployed) {
  for (const uint32_t number : deployed.soldiers()) {
    Soldier& soldier = army.soldiers.at(number);
    soldier.battle = deployed.battle();
    soldier.owed_experience |= deployed.owed_experience() && !IsHireling(number);
    if (deployed.battle() != kWorld) ++soldier.battles;
  }
}

void Leave(Army& army, const pb::Left& left) {
  for (const uint32_t number : left.soldiers().numbers()) Remove(army, number, left.fate());
}

void StopTraining(Army& army, const pb::TrainingStopped& stopped) {
  for (const uint32_t number : stopped.soldiers()) LeaveCourse(army, army.soldiers.at(number));
}

void CountKills(Army& army, const pb::Kills& kills) {
  for (const uint32_t number : kills.soldiers()) ++army.soldiers.at(number).kills;
}

void Depart(Army& army, const pb::Departed& departed) {
  army.place = kWorld;
  army.road = {.to = departed.place(), .ends = {departed.arrives()}};
}

void Reach(Army& army, const pb::Reached& reached) {
  army.place = reached.place();
  if (army.road) army.road->under_way = false;
}

constexpr auto kListFits = [](const auto& event) {
  const pb::Soldiers& soldiers = event.soldiers();
  const int rows = soldiers.numbers_size();
  return soldiers.names_size() == rows && AllWithin(soldiers.levels(), 0, kMaxLevel) &&
         (soldiers.levels().empty() || soldiers.levels_size() == rows);
};

void ListRecruits(const pb::Recruitment& recruitment, DiceList& dice) {
  for (const int face : recruitment.faces()) dice.Add(4, face);
}

bool RecruitsFit(const pb::Recruitment& recruitment) {
  return AllWithin(recruitment.faces(), 1, 4);
}

int CountExperience(const pb::Experience& experience) { return experience.faces_size(); }

void ListExperience(const pb::Experience& experience, DiceList& dice) {
  for (const int face : experience.faces()) {
    dice.Add(6, face);
    ++dice.roll;
  }
}

bool ExperienceFits(const pb::Experience& experience) {
  const int rows = experience.faces_size();
  return experience.gained_size() == rows && experience.soldiers().numbers_size() == rows &&
         experience.soldiers().levels_size() == rows && AllWithin(experience.faces(), 1, 6);
}

}  // namespace

constexpr EventKind<pb::ArmyChange> kArmyEvent{kBy<SetFields>, kNoDice};
constexpr EventKind<pb::Recruitment> kRecruitmentEvent{
    kNoChange, {kOneRoll, ListRecruits}, RecruitsFit};
constexpr EventKind<pb::Joined> kJoinedEvent{kBy<Join>, kNoDice, kListFits};
constexpr EventKind<pb::Left> kLeftEvent{kBy<Leave>, kNoDice, kListFits};
constexpr EventKind<pb::CourseBegan> kCourseEvent{kBy<BeginCourse>, kNoDice};
constexpr EventKind<pb::TrainingMonth> kTrainingMonthEvent{kBy<EndMonth>, kNoDice};
constexpr EventKind<pb::TrainingStopped> kTrainingStoppedEvent{kBy<StopTraining>, kNoDice};
constexpr EventKind<pb::Experience> kExperienceEvent{
    kBy<GainLevels>, {CountExperience, ListExperience}, ExperienceFits};
constexpr EventKind<pb::Grouped> kGroupedEvent{kBy<Regroup>, kNoDice};
constexpr EventKind<pb::Appointed> kAppointedEvent{kBy<TakeCommand>, kNoDice};
constexpr EventKind<pb::SoldierChange> kSoldierEvent{kBy<ChangeSoldier>, kNoDice};
constexpr EventKind<pb::Deployed> kDeployedEvent{kBy<TakeField>, kNoDice};
constexpr EventKind<pb::Kills> kKillsEvent{kBy<CountKills>, kNoDice};
constexpr EventKind<pb::Departed> kDepartedEvent{kBy<Depart>, kNoDice};
constexpr EventKind<pb::Reached> kReachedEvent{kBy<Reach>, kNoDice};

const Course* Army::NextCourse() const {
  return courses.empty() ? nullptr : &*std::ranges::min_element(courses, {}, &Course::due);
}

// Trainees cannot march, so an army never has both.
std::optional<Due> Army::NextDue() const {
  if (on_the_road()) return Due{.date = road->ends};
  const Course* course = NextCourse();
  if (course == nullptr) return std::nullopt;
  return Due{.date = course->due, .order = course->id};
}

pb::Command Army::DueCommand(Id id) const {
  pb::Command command;
  (on_the_road() ? command.mutable_armies()->mutable_arrive() : command.mutable_training_month())
      ->set_army(id);
  return command;
}

std::optional<Day> Army::FreeFrom() const {
  return on_the_road() ? std::optional(road->ends) : std::nullopt;
}

void Army::Desert(uint32_t number) { Remove(*this, number, pb::Left::DESERTED); }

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

}  // namespace muster
