#include "rules/armies/orders.h"

#include <fmt/core.h>

#include "proto/failure.h"
#include "rules/armies/soldier_names.h"
#include "rules/text.h"

namespace muster {

const Army& ChangeArmy(Step& step, Id id) {
  const Subject& subject = step.Change(id);
  const Army& army = subject.As<Army>();
  if (subject.ended) {
    Refuse(fmt::format("{} was disbanded on {}.", subject.name, step.DateText(*subject.ended)),
           {"Its general can raise another.",
            Try("army raise", {{"general", step.NameOf(army.general)}})});
  }
  return army;
}

Leadership LeadershipOf(const Army& army, const Character& general) {
  return {.general_level = general.level,
          .general_lives = !general.dead(),
          .modifier = army.morale_modifier};
}

Leadership ReadLeadership(Step& step, const Army& army) {
  return LeadershipOf(army, step.Read<Character>(army.general));
}

const Soldier& SoldierOf(const Subject& army, uint32_t number) {
  const auto& soldiers = army.As<Army>().soldiers;
  const auto found = soldiers.find(number);
  if (found == soldiers.end()) {
    Refuse(fmt::format("{} has no living soldier number {}.", army.name, number),
           {"Look at its roster.", Try("status", {{"name", army.name}, {"all", ""}})},
           Code::kUnknown);
  }
  return found->second;
}

const std::string& GroupName(const Subject& army, uint32_t group) {
  return group == 0 ? army.name : army.As<Army>().groups.at(group).name;
}

std::optional<uint32_t> FindGroup(const Subject& army, std::string_view name) {
  const std::string folded = Fold(name);
  for (uint32_t group = 0; group < army.As<Army>().groups.size(); ++group) {
    if (Fold(GroupName(army, group)) == folded) return group;
  }
  return std::nullopt;
}

uint32_t GroupNamed(const Subject& army, std::string_view name) {
  if (const auto group = FindGroup(army, name)) return *group;
  std::vector<std::string> names;
  while (names.size() < army.As<Army>().groups.size()) {
    names.push_back(GroupName(army, names.size()));
  }
  Refuse(fmt::format("{} has no group called \"{}\".", army.name, Shorten(name)),
         {fmt::format("{}It has {}. You can form another.", Suggestion(name, names),
                      Shorten(Listed(names), 300)),
          Try("group form", {{"army", army.name}, {"name", Shorten(name)}})},
         Code::kUnknown, "group");
}

std::vector<uint32_t> EveryHead(const Army& army) {
  std::vector<uint32_t> numbers;
  numbers.reserve(army.soldiers.size());
  for (const auto& [number, soldier] : army.soldiers) numbers.push_back(number);
  return numbers;
}

void CheckNotFighting(Step& step, Id army, std::span<const uint32_t> numbers,
                      std::string_view deed) {
  const Subject& subject = step.Latest(army);
  for (const uint32_t number : numbers) {
    const Soldier& soldier = SoldierOf(subject, number);
    if (soldier.battle == kWorld) continue;
    const std::string& battle = step.NameOf(soldier.battle);
    Refuse(fmt::format("{} of {} is in the battle {}, and cannot {} until it ends.",
                       SoldierLabel(soldier.name, number), subject.name, battle, deed),
           {"End the battle first.", Try("battle end", {{"battle", battle}})}, Code::kOccupied);
  }
}

void CheckNotTraining(Step& step, Id army, std::span<const uint32_t> numbers,
                      std::string_view deed) {
  const Subject& subject = step.Change(army);
  std::vector<uint32_t> trainees;
  for (const uint32_t number : numbers) {
    if (SoldierOf(subject, number).course != 0) trainees.push_back(number);
  }
  if (trainees.empty()) return;
  const Day ends = std::ranges::max(subject.As<Army>().courses, {}, &Course::ends).ends;
  Refuse(fmt::format("Trainees cannot {}, and {} has {} in training ({}).", deed, subject.name,
                     Count(std::ssize(trainees), "soldier"), Shorten(Ranges(trainees))),
         {fmt::format("Wait until {}, or stop the course without a refund.", step.DateText(ends)),
          Try("train", {{"army", subject.name}, {"cancel", ""}})},
         Code::kOccupied);
}

void Enlist(Step& step, Id id, const std::string& army_name, uint32_t last_number,
            pb::Soldiers soldiers, int count) {
  if (count == 0) return;
  while (soldiers.names_size() < count) soldiers.add_names();
  soldiers.clear_numbers();
  for (std::string& name : *soldiers.mutable_names()) {
    soldiers.add_numbers(++last_number);
    if (name.empty()) name = SoldierName(army_name, last_number);
  }
  *step.Emit(id).mutable_joined()->mutable_soldiers() = std::move(soldiers);
}

void EmitLeft(Step& step, Id army, std::span<const uint32_t> numbers, pb::Left::Fate fate) {
  if (numbers.empty()) return;
  const Subject& subject = step.Change(army);
  pb::Left& left = *step.Emit(army).mutable_left();
  left.set_fate(fate);
  for (const uint32_t number : numbers) {
    left.mutable_soldiers()->add_numbers(number);
    left.mutable_soldiers()->add_names(SoldierOf(subject, number).name);
  }
}

}  // namespace muster
