#include "rules/armies/training.h"

#include <fmt/core.h>

#include <algorithm>

#include "proto/failure.h"
#include "rules/armies/experience.h"
#include "rules/armies/orders.h"
#include "rules/kinds.h"
#include "rules/text.h"

namespace muster {
namespace {

// The target of a course that gives each trainee one month, whatever their level.
constexpr int kOneMonth = 0;

std::vector<uint32_t> ChooseTrainees(Step& step, const pb::Train& command) {
  const Subject& subject = step.Change(command.army());
  const Army& army = ChangeArmy(step, command.army());
  const bool named = !command.soldiers().empty();
  std::vector<uint32_t> trainees =
      named ? std::vector(command.soldiers().begin(), command.soldiers().end()) : EveryHead(army);
  const int ceiling = command.target() == kOneMonth ? kMaxLevel : command.target();
  std::erase_if(trainees, [&](uint32_t number) {
    return IsHireling(number) || SoldierOf(subject, number).level >= ceiling;
  });
  if (trainees.empty()) {
    Refuse(fmt::format("{} has no {}soldier below level {}.", subject.name, named ? "such " : "",
                       ceiling),
           {"Look at their levels.", Try("status", {{"name", subject.name}})});
  }
  const auto is_training = [&](uint32_t number) { return army.soldiers.at(number).course != 0; };
  if (!named && !std::ranges::all_of(trainees, is_training)) std::erase_if(trainees, is_training);
  CheckNotTraining(step, command.army(), trainees, "join a second course");
  CheckNotFighting(step, command.army(), trainees, "train");
  // A level won in the middle of a month would change what that month was paid for.
  if (std::ranges::any_of(
          trainees, [&](uint32_t number) { return army.soldiers.at(number).owed_experience; })) {
    Refuse("Soldiers who are owed a roll for experience cannot train until they have had it.",
           {"They have it when their general next closes a game session, or you can roll it now.",
            Try("army experience", {{"army", subject.name}})},
           Code::kOccupied);
  }
  return trainees;
}

std::vector<uint32_t> TraineesOf(const Army& army, const auto& chosen) {
  std::vector<uint32_t> trainees;
  for (const auto& [number, soldier] : army.soldiers) {
    if (soldier.course != 0 && chosen(number, soldier)) trainees.push_back(number);
  }
  return trainees;
}

void EmitStop(Step& step, Id army, std::span<const uint32_t> trainees, Amount unpaid) {
  pb::TrainingStopped& stopped = *step.Emit(army).mutable_training_stopped();
  stopped.mutable_soldiers()->Add(trainees.begin(), trainees.end());
  stopped.set_unpaid(unpaid.hundredths);
}

}  // namespace

Amount LevelPrice(int level, bool commander, const HouseRules& rules) {
  const Amount troop =
      level == 1 ? rules.first_level_price : Amount{rules.FighterXp(level).hundredths / 2};
  return troop * (commander ? 2 : 1);
}

namespace {

void Train(Step& step, const pb::Train& command) {
  InRange(command.target(), kOneMonth, kMaxLevel, "The level to train to");
  const std::vector<uint32_t> trainees = ChooseTrainees(step, command);
  const Army& army = ChangeArmy(step, command.army());
  const HouseRules& rules = step.rules();
  Amount first_month;
  Amount price;
  int months = 1;
  for (const uint32_t number : trainees) {
    const int level = army.soldiers.at(number).level;
    const int goal = std::max(command.target(), level + 1);
    months = std::max(months, goal - level);
    first_month += LevelPrice(level + 1, command.commander(), rules);
    for (int next = level + 1; next <= goal; ++next) {
      price += LevelPrice(next, command.commander(), rules);
    }
    if (price > kMaxAmount) {
      Refuse(fmt::format("That course costs more than the limit of {}.", rules.Money(kMaxAmount)),
             "Train fewer soldiers, or to a lower level.");
    }
  }
  step.CheckCanPay({army.general, kMoney}, price);

  pb::CourseBegan& course = *step.Emit(command.army()).mutable_course();
  course.mutable_soldiers()->Add(trainees.begin(), trainees.end());
  course.set_target(command.target());
  course.set_commander(command.commander());
  course.set_months(months);
  course.set_price(price.hundredths);
  course.set_due(step.reckoning().AddMonths(step.date(), 1).number);
  course.set_ends(step.reckoning().AddMonths(step.date(), months).number);
  step.Move(kMoney, army.general, kWorld, first_month);
}

// The step is dated on the day that the army's next month falls due.
void FinishMonth(Step& step, const pb::ArmyOrder& command) {
  const Id id = command.army();
  const Army& army = ChangeArmy(step, id);
  const Course* course = army.NextCourse();
  if (course == nullptr || course->due != step.date()) {
    Refuse("No month of training falls due on this date.", "Months are written as time passes.");
  }
  const std::vector<uint32_t> trainees = TraineesOf(
      army, [&](uint32_t, const Soldier& soldier) { return soldier.course == course->id; });
  pb::TrainingMonth& month = *step.Emit(id).mutable_training_month();
  month.set_course(course->id);
  month.set_month(course->months_done + 1);
  month.mutable_soldiers()->Add(trainees.begin(), trainees.end());
  // `month-days` may have shrunk since the course began, and no month is over before it starts.
  const Day due = step.reckoning().AddMonths(course->began, month.month() + 1);
  month.set_next_due((due > step.date() ? due : step.reckoning().AddMonths(step.date(), 1)).number);

  const std::vector<uint32_t> deserters = CheckDesertion(step, id, trainees);
  std::vector<uint32_t> staying;
  Amount price;
  for (const uint32_t number : trainees) {
    const int level = army.soldiers.at(number).level + 1;
    if (level >= course->target || std::ranges::binary_search(deserters, number)) continue;
    staying.push_back(number);
    price += LevelPrice(level + 1, course->commander, step.rules());
  }
  if (step.OutlookOf({army.general, kMoney}).lowest < price) {
    return EmitStop(step, id, staying, price);
  }
  step.Move(kMoney, army.general, kWorld, price);
}

void CancelTraining(Step& step, const pb::SoldierOrder& command) {
  const std::vector<uint32_t> trainees =
      TraineesOf(ChangeArmy(step, command.army()), [&](uint32_t number, const Soldier&) {
        return command.soldiers().empty() || std::ranges::binary_search(command.soldiers(), number);
      });
  if (trainees.empty()) {
    const std::string& name = step.NameOf(command.army());
    Refuse(fmt::format("{} has no such soldiers in training.", name),
           {"Look at its courses.", Try("status", {{"name", name}})});
  }
  EmitStop(step, command.army(), trainees, {});
}

}  // namespace

constexpr CommandKind<pb::Train> kTrainCommand{Train, "train"};
constexpr CommandKind<pb::ArmyOrder> kTrainingMonthCommand{FinishMonth, "train", Timing::kDue};
constexpr CommandKind<pb::SoldierOrder> kCancelTrainingCommand{CancelTraining, "train"};

}  // namespace muster
