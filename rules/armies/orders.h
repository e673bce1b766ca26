// What every order to an army asks first.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "proto/armies.pb.h"
#include "rules/morale.h"
#include "rules/step.h"

namespace muster {

inline std::span<const uint32_t> Numbers(const google::protobuf::RepeatedField<uint32_t>& field) {
  return {field.data(), static_cast<size_t>(field.size())};
}

// Refuses an army that was disbanded.
const Army& ChangeArmy(Step& step, Id id);
Leadership LeadershipOf(const Army& army, const Character& general);
Leadership ReadLeadership(Step& step, const Army& army);

// Refuses a number that no living soldier has.
const Soldier& SoldierOf(const Subject& army, uint32_t number);
const std::string& GroupName(const Subject& army, uint32_t group);
std::optional<uint32_t> FindGroup(const Subject& army, std::string_view name);
// Refuses an unknown name.
uint32_t GroupNamed(const Subject& army, std::string_view name);
std::vector<uint32_t> EveryHead(const Army& army);

// Refuse if any of the soldiers is so engaged. `deed` ends "They cannot ...".
void CheckNotFighting(Step& step, Id army, std::span<const uint32_t> numbers,
                      std::string_view deed);
void CheckNotTraining(Step& step, Id army, std::span<const uint32_t> numbers,
                      std::string_view deed);

// Numbers and names the newcomers where `soldiers` does not, and adds them to the army.
void Enlist(Step& step, Id id, const std::string& army_name, uint32_t last_number,
            pb::Soldiers soldiers, int count);
void EmitLeft(Step& step, Id army, std::span<const uint32_t> numbers, pb::Left::Fate fate);

}  // namespace muster
