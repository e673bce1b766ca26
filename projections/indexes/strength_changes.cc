#include "projections/indexes/strength_changes.h"

#include <algorithm>

namespace muster {

std::vector<StrengthChange> StrengthChangesIn(const History& history, Id assault,
                                              const Moment& moment, bool sees_sealed) {
  std::vector<EntryNumber> numbers = history.Live(MentionsOf(assault), moment);
  if (sees_sealed) {
    history.ScanSealed([&](EntryNumber number) {
      if (number <= moment.as_of && !history.VoidedBy(number, moment.as_of)) {
        numbers.push_back(number);
      }
      return number > assault;
    });
  }
  std::ranges::sort(numbers);
  std::vector<StrengthChange> changes;
  for (const EntryNumber number : numbers) {
    pb::Entry entry = history.Read(number, moment.as_of);
    if (sees_sealed) history.Peek(entry);
    const pb::SecretEnemies& change = entry.body().command().secret_enemies();
    if (change.assault() == assault) {
      changes.push_back({.stamp = {number, DateOf(entry)}, .change = change});
    }
  }
  return changes;
}

}  // namespace muster
