#include "rules/decide.h"

#include <set>

#include "proto/with_kind.h"

namespace muster {

std::vector<Sequel> Decide(World& world, const Stamp& stamp, Dice& dice, pb::Body& body) {
  Step step(world, stamp, dice, body);
  const auto no_rule = [] { throw std::logic_error("not a command of the game"); };
  try {
    WithKind(
        body.command(),
        [&](const auto& kind, const auto& command) {
          if (kind.rule == nullptr) no_rule();
          if (kind.traits.timing == Timing::kDue) step.IsWhatFellDue();
          kind.rule(step, command);
        },
        no_rule);
  } catch (const Failure& failure) {
    if (failure.kind() == Failure::Kind::kRefused) step.CheckClocks();
    throw;
  }
  return step.Finish();
}

CommandTraits TraitsOf(const pb::Command& command) {
  return WithKind(
      command, [](const auto& kind, const auto&) { return kind.traits; },
      [] { return CommandTraits{.word = "sealed", .timing = Timing::kDated}; });
}

std::vector<std::string> CommandWords() {
  std::set<std::string> words = {std::string(TraitsOf({}).word)};
  ForEachCommandKind([&](const auto& kind) { words.emplace(kind.traits.word); });
  return {words.begin(), words.end()};
}

bool IsKnown(const pb::Command& command) {
  return WithKind(command, [](const auto&...) { return true; }, [] { return false; });
}

}  // namespace muster
