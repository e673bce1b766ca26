#include "campaign/call.h"

#include "campaign/access/permission.h"
#include "projections/indexes/strength_changes.h"
#include "rules/decide.h"

namespace muster {

std::vector<StrengthChange> Call::StrengthChanges(Id assault) {
  books().Flush();
  return StrengthChangesIn(books().history(), assault, {}, caller().role == Role::kReferee);
}

Day Call::DateForAll(const std::vector<Id>& subjects) {
  if (Has(shared::kOn)) return (*this)[shared::kOn];
  View present(books(), {}, /*sees_sealed=*/false);
  Day date = today();
  for (const Id id : subjects) {
    if (id != kWorld) date = std::max(date, present.ClockOf(books().Get(id)));
  }
  return date;
}

const pb::Entry& Call::Write(pb::Command command, Id first_subject) {
  const std::optional<Day> date =
      IsDated(command) ? std::optional(DateFor(first_subject)) : std::nullopt;
  return Write({.command = std::move(command),
                .date = date,
                .may_wait = !Has(shared::kOn),
                .secrecy = Has(shared::kSecret) ? Secrecy::kSealed : Secrecy::kPublic});
}

const pb::Entry& Call::Write(const Draft& draft) {
  Permit(*this, &draft);
  return writer_.Write(draft);
}

void Call::WriteDue(Day until, Id subject) {
  writer_.WriteDue(subject == kWorld ? books().directory().DueBy(until) : std::vector{subject},
                   until);
}

}  // namespace muster
