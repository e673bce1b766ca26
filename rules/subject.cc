#include "rules/subject.h"

#include <fmt/core.h>

#include <algorithm>

#include "proto/failure.h"
#include "proto/with_kind.h"
#include "rules/kinds.h"
#include "rules/text.h"

namespace muster {
namespace {

template <size_t kIndex = 0>
Details NewDetails(size_t kind) {
  if constexpr (kIndex + 1 < std::variant_size_v<Details>) {
    if (kind != kIndex) return NewDetails<kIndex + 1>(kind);
  }
  return Details(std::in_place_index<kIndex>);
}

void Create(Subject& subject, const pb::Created& created, const Stamp& stamp) {
  subject.name = created.name();
  subject.born = stamp.date;
  subject.details = NewDetails(created.kind());
}

bool KindIsKnown(const pb::Created& created) { return pb::Created::Kind_IsValid(created.kind()); }

void End(Subject& subject, const pb::Done& /*ended*/, const Stamp& stamp) {
  subject.ended = stamp.date;
}

}  // namespace

constexpr EventKind<pb::Created> kCreatedEvent{Create, kNoDice, KindIsKnown};
constexpr EventKind<pb::Done> kEndedEvent{End, kNoDice};

std::optional<Due> Subject::NextDue() const {
  if (ended) return std::nullopt;
  return std::visit(
      [](const auto& state) -> std::optional<Due> {
        if constexpr (requires { state.NextDue(); }) return state.NextDue();
        return std::nullopt;
      },
      details);
}

pb::Command Subject::DueCommand() const {
  return std::visit(
      [&](const auto& state) -> pb::Command {
        if constexpr (requires { state.NextDue(); }) return state.DueCommand(id);
        return {};
      },
      details);
}

int64_t Subject::EntriesDueBy(Day date, const Reckoning& reckoning) const {
  if (!NextDue() || NextDue()->date > date) return 0;
  return std::visit(
      [&](const auto& state) -> int64_t {
        if constexpr (requires { state.EntriesDueBy(date, reckoning); }) {
          return state.EntriesDueBy(date, reckoning);
        }
        return 0;
      },
      details);
}

Day Subject::FreeFrom() const {
  return std::visit(
      [&](const auto& state) {
        if constexpr (requires { state.FreeFrom(); }) return state.FreeFrom().value_or(clock);
        return clock;
      },
      details);
}

Id Subject::Partner() const {
  if (const auto* general = If<Character>()) return general->army;
  return If<Army>() != nullptr && !ended ? If<Army>()->general : kWorld;
}

bool Subject::AnswersTo(std::string_view typed) const {
  if (typed == name) return true;
  const std::string folded = Fold(typed);
  return Fold(name) == folded || std::ranges::count(former_names, folded, Fold) > 0;
}

std::string Subject::Noun() const {
  if (const auto* place = If<Place>()) return place->owner == kWorld ? "a place" : "a stronghold";
  return std::string(NounOf(kind()));
}

std::string_view NounOf(Kind kind) {
  return std::visit([](const auto& held) { return held.kNoun; }, NewDetails(kind));
}

std::string KindWord(Kind kind) { return Fold(pb::Created::Kind_Name(kind)); }

void Subject::RefuseAs(std::string_view wanted) const {
  const bool mixed = (If<Unit>() != nullptr && wanted == Army::kNoun) ||
                     (If<Army>() != nullptr && wanted == Unit::kNoun);
  Refuse(fmt::format("{} is {}, and this command needs {}.", name, Noun(), wanted),
         mixed ? Remedy("Troop units and fighters' armies follow separate rules: units go on "
                        "assaults, and armies train and fight battles.")
               : Remedy("Look at who and what there is.", Try("status")),
         Code::kWrongKind);
}

void Apply(Subject& subject, const pb::Event& event, const Stamp& stamp) {
  WithKind(
      event,
      [&](const auto& kind, const auto& message, auto) {
        if (kind.apply != nullptr) kind.apply(subject, message, stamp);
      },
      [] {});
}

bool IsKnown(const pb::Event& event) {
  const bool known = WithKind(event, [](const auto&...) { return true; }, [] { return false; });
  return known && KindIsKnown(event.created());
}

bool IsWellFormed(const pb::Event& event) {
  return WithKind(
      event,
      [](const auto& kind, const auto& message, auto) {
        return kind.fits == nullptr || kind.fits(message);
      },
      [] { return false; });
}

void Evolve(Subject& subject, const pb::Entry& entry) {
  const Stamp stamp = Stamp::Of(entry);
  for (const pb::Event& event : entry.body().events()) {
    if (event.subject() == subject.id) Apply(subject, event, stamp);
  }
  subject.clock = stamp.date;
  subject.clock_entry = stamp.entry;
}

}  // namespace muster
