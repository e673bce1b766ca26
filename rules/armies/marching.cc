// A march: its departure, and the arrival that then falls due.
#include <fmt/format.h>

#include "rules/armies/orders.h"
#include "rules/kinds.h"
#include "rules/text.h"

namespace muster {
namespace {

void March(Step& step, const pb::March& command) {
  const int days = InRange(command.days(), 1, kMaxYear, "The days of a march");
  const Day ends = step.Takes(days);
  const Army& army = ChangeArmy(step, command.army());
  const std::vector<uint32_t> everyone = EveryHead(army);
  CheckNotTraining(step, command.army(), everyone, "march");
  CheckNotFighting(step, command.army(), everyone, "march");
  if (command.place() != kWorld && step.Read<Place>(command.place()).cramped) {
    Refuse(fmt::format("An army cannot enter a cramped place, and {} is one.",
                       step.NameOf(command.place())),
           "March to somewhere near it, and let the characters go in alone.", Code::kRule, "to");
  }

  pb::Event& event = step.Emit(command.army());
  if (step.version().has_own_clocks()) {
    pb::Departed& departed = *event.mutable_armies()->mutable_departed();
    departed.set_place(command.place());
    departed.set_arrives(ends.number);
  } else {
    event.mutable_army()->set_place(command.place());
  }
  step.Move(kRations, army.general, kWorld, Amount::Whole(std::ssize(everyone) * days));
}

void Arrive(Step& step, const pb::ArmyOrder& command) {
  const Army& army = ChangeArmy(step, command.army());
  if (!army.on_the_road() || army.road->ends != step.date()) {
    Refuse("No march ends on this date.", "An arrival is written with its march.");
  }
  if (army.road->to != kWorld) step.Mention(army.road->to);
  step.Emit(command.army()).mutable_armies()->mutable_reached()->set_place(army.road->to);
}

}  // namespace

constexpr CommandKind<pb::March> kMarchCommand{March, "march"};
constexpr CommandKind<pb::ArmyOrder> kArriveCommand{Arrive, "march", Timing::kDue};

}  // namespace muster
