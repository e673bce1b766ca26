// What each kind of command and event is. For a field `form_group` of a command's `kind`, the build
// declares kFormGroupCommand; for a field `joined` of an event's, kJoinedEvent and TellJoined. Each
// topic defines its own in a table beside its rules, and its sentences in projections/story. A kind
// that lacks any part does not build.
#pragma once

#include <stdexcept>
#include <string_view>

#include "proto/kinds.h"
#include "rules/dice/dice_list.h"
#include "rules/subject.h"

namespace muster {

class Step;

enum class Timing : uint8_t {
  kUndated,   // Nothing voids it.
  kUndoable,  // It has no date either, so no rewind voids it. An undo can.
  kDated,
  kDue,  // Nobody gives it: it is written when it falls due.
};

enum class Sealing : uint8_t { kNever, kMay, kMust };

struct CommandTraits {
  std::string_view word;  // By which the log can be filtered.
  Timing timing;
  Sealing sealing;
};

template <typename Message>
struct CommandKind {
  using Rule = void (*)(Step& step, const Message& command);

  constexpr CommandKind(Rule its_rule, std::string_view word, Timing timing = Timing::kDated,
                        Sealing sealing = Sealing::kNever)
      : rule(its_rule), traits{.word = word, .timing = timing, .sealing = sealing} {}

  Rule rule;
  CommandTraits traits;
};

// In place of the rule of a command that is decided from the log, which the rules cannot see.
inline constexpr auto kFromTheLog = nullptr;

template <typename Message>
struct EventKind {
  // Changes the event's subject. It never rolls and never refuses.
  using Apply = void (*)(Subject& subject, const Message& event, const Stamp& stamp);
  // Whether its columns and numbers are such that it can be applied and told.
  using Fits = bool (*)(const Message& event);

  struct Rolls {
    int (*count)(const Message& event);
    void (*list)(const Message& event, DiceList& dice);  // In the order drawn.
  };

  constexpr EventKind(Apply its_apply, Rolls its_rolls, Fits its_fits = nullptr)
      : apply(its_apply), rolls(its_rolls), fits(its_fits) {}
  constexpr EventKind(Apply its_apply, std::nullptr_t /*no_dice*/, Fits its_fits = nullptr)
      : EventKind(its_apply, Rolls{}, its_fits) {}

  Apply apply;
  Rolls rolls;
  Fits fits;
};

inline constexpr auto kNoChange = nullptr;
inline constexpr auto kNoDice = nullptr;
inline constexpr auto kOneRoll = [](const auto& /*event*/) { return 1; };

template <typename State>
State& StateOf(Subject& subject) {
  auto* state = std::get_if<State>(&subject.details);
  if (state == nullptr) throw std::logic_error("an event is for another kind of subject");
  return *state;
}

template <typename State, typename Message, typename... MaybeStamp>
void ApplyBy(void (*apply)(State&, const Message&, MaybeStamp...), Subject& subject,
             const Message& event, const Stamp& stamp) {
  if constexpr (sizeof...(MaybeStamp) == 0) {
    apply(StateOf<State>(subject), event);
  } else {
    apply(StateOf<State>(subject), event, stamp);
  }
}

// Makes an Apply of a function that takes the state of one kind of subject, the event and, if it
// needs it, the stamp.
template <auto Function>
inline constexpr auto kBy = [](Subject& subject, const auto& event, const Stamp& stamp) {
  ApplyBy(Function, subject, event, stamp);
};

bool AllWithin(const auto& values, int64_t low, int64_t high) {
  return std::ranges::all_of(values, [&](int64_t value) { return value >= low && value <= high; });
}

}  // namespace muster
