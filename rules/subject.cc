#include "rules/subject.h"

#include <fmt/core.h>

#include <algorithm>

#include "proto/failure.h"
#include "rules/text.h"

namespace muster {
namespace {

using Details = decltype(Subject::details);

template <size_t kIndex = 0>
Details NewDetails(size_t kind) {
  if constexpr (kIndex + 1 < std::variant_size_v<Details>) {
    if (kind != kIndex) return NewDetails<kIndex + 1>(kind);
  }
  return Details(std::in_place_index<kIndex>);
}

// Hands an event to the details that it is for.
struct DetailsApplier {
  const pb::Event& event;
  const Stamp& stamp;

  void operator()(HouseRules& rules) const {
    if (event.has_rule()) RuleNamed(event.rule().name()).read(rules, event.rule().value());
  }
  void operator()(Character& character) const { Apply(character, event.character()); }
  void operator()(Place& place) const { Apply(place, event.place()); }
  void operator()(Army& army) const { Apply(army, event, stamp); }
  void operator()(Battle& battle) const { Apply(battle, event); }
  void operator()(Party& party) const { Apply(party, event.party()); }
  void operator()(Session& session) const { Apply(session, event); }
  void operator()(Unit& unit) const { Apply(unit, event); }
  void operator()(Assault& assault) const { Apply(assault, event); }
};

}  // namespace

bool Subject::AnswersTo(std::string_view typed) const {
  if (typed == name) return true;
  const std::string folded = Fold(typed);
  return Fold(name) == folded || std::ranges::count(former_names, folded, Fold) > 0;
}

std::string Subject::Noun() const {
  if (const auto* place = If<Place>()) return place->owner == kWorld ? "a place" : "a stronghold";
  return std::visit([](const auto& held) { return held.kNoun; }, details);
}

void Subject::RefuseAs(std::string_view wanted) const {
  const bool mixed = (If<Unit>() != nullptr && wanted == Army::kNoun) ||
                     (If<Army>() != nullptr && wanted == Unit::kNoun);
  Refuse(fmt::format("{} is {}, and this command needs {}.", name, Noun(), wanted),
         mixed ? "Troop units and fighters' armies follow separate rules: units go on assaults, "
                 "and armies train and fight battles."
               : "`muster status` lists who and what there is.");
}

void Apply(Subject& subject, const pb::Event& event, const Stamp& stamp) {
  switch (event.kind_case()) {
    case pb::Event::kCreated:
      subject.name = event.created().name();
      subject.born = stamp.date;
      subject.details = NewDetails(event.created().kind());
      return;
    case pb::Event::kRenamed:
      subject.former_names.push_back(std::exchange(subject.name, event.renamed().name()));
      return;
    case pb::Event::kEnded: subject.ended = stamp.date; return;
    case pb::Event::kRuled:
      if (subject.rulings.empty() || subject.rulings.back() != stamp.entry) {
        subject.rulings.push_back(stamp.entry);
      }
      return;
    default: std::visit(DetailsApplier{.event = event, .stamp = stamp}, subject.details);
  }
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
