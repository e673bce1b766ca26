#pragma once

#include <boost/mp11/algorithm.hpp>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "proto/entry.proto.h"
#include "rules/armies/army.h"
#include "rules/between/upkeep.h"
#include "rules/house_rules.h"
#include "rules/people/people.h"
#include "rules/skirmish/battle.h"
#include "rules/types.h"
#include "rules/units/units.h"
#include "rules/version.h"

namespace muster {

// The entry that an event is in.
struct Stamp {
  EntryNumber entry = 0;
  Day date;
  RulesVersion version;

  static Stamp Of(const pb::Entry& entry) {
    return {.entry = entry.number(), .date = {entry.date()}, .version = {entry.rules_version()}};
  }
};

using Kind = pb::Created::Kind;

// Anything with a name and a clock. The `serialize` members list each struct's fields for
// snapshots; a change to one needs a new kDerivedVersion.
struct Subject {
  Id id = kWorld;
  std::string name;
  // These stay taken, so that no rewind can leave two subjects with one name.
  std::vector<std::string> former_names;
  Day born;
  std::optional<Day> ended;
  // The date and number of the latest entry that changed it.
  Day clock;
  EntryNumber clock_entry = 0;
  std::vector<EntryNumber> rulings;
  // In the order of Kind.
  std::variant<HouseRules, Character, Place, Army, Battle, Party, Session, Unit, Assault, Upkeep>
      details;

  Kind kind() const { return static_cast<Kind>(details.index()); }
  template <typename T>
  const T* If() const {
    return std::get_if<T>(&details);
  }
  // Refuses a subject of another kind.
  template <typename T>
  const T& As() const {
    if (If<T>() == nullptr) RefuseAs(T::kNoun);
    return *If<T>();
  }
  // What the scheduler asks. A kind of subject answers by having members of the same names.
  std::optional<Due> NextDue() const;
  pb::Command DueCommand() const;
  // Roughly, and only of what would go on falling due for ever.
  int64_t EntriesDueBy(Day date, const Reckoning& reckoning) const;
  // Its clock, or the end of what it is in the middle of.
  Day FreeFrom() const;
  // The one whose clock it shares under rules version 1, if any.
  Id Partner() const;

  // Whether it existed on the date, and has been changed on a later one.
  bool HasGoneOnSince(Day date) const { return born <= date && clock > date; }
  bool AnswersTo(std::string_view typed) const;
  // "a character", "an army".
  std::string Noun() const;
  [[noreturn]] void RefuseAs(std::string_view wanted) const;

  void serialize(auto& archive) {
    archive(id, name, former_names, born, ended, clock, clock_entry, rulings, details);
  }
};

using Details = decltype(Subject::details);

// The Kind whose details are a T.
template <typename T>
inline constexpr Kind kKindOf = static_cast<Kind>(boost::mp11::mp_find<Details, T>::value);

// Some kinds of subject, with a bit for each.
template <typename... Kinds>
struct KindSet {
  static constexpr uint32_t kBits = (0U | ... | (1U << static_cast<unsigned>(kKindOf<Kinds>)));
  static constexpr bool Include(Kind kind) {
    return (kBits >> static_cast<unsigned>(kind) & 1U) != 0;
  }
};

// Those that can hold items. A game session's are its haul.
using Holders = KindSet<Character, Party, Place, Army, Session>;

// "an army", and "army".
std::string_view NounOf(Kind kind);
std::string KindWord(Kind kind);

// Changes `subject` by one of its events. It never rolls and never refuses.
void Apply(Subject& subject, const pb::Event& event, const Stamp& stamp);

// Whether this Muster knows its kind, and whether it is such that it can be applied and told.
bool IsKnown(const pb::Event& event);
bool IsWellFormed(const pb::Event& event);

// Applies the events of `entry` that are `subject`'s, and moves its clock. `subject.id` must be
// set, and be among the entry's `uses`.
void Evolve(Subject& subject, const pb::Entry& entry);

}  // namespace muster
