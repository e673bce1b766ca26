#pragma once

#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "projections/indexes/directory.h"
#include "projections/indexes/history.h"
#include "rules/subject.h"

namespace muster {

struct Service {
  Day joined;
  Day left;
};

// The state of subjects at any moment.
//
// A subject's live entries run in order of date, and voiding one that changed it voids all later
// ones. So a snapshot taken after an entry is right whenever that entry is live, and never has to
// be rewritten: any moment is the latest snapshot that counts, and the few entries after it.
class Subjects {
 public:
  Subjects(History& history, Directory& directory, Store& derived, SeriesCache& series)
      : history_(history), directory_(directory), derived_(derived), series_(series) {}

  // The present state, or null. It stays at this address until it is voided or forgotten.
  const Subject* Find(Id id);
  std::optional<Subject> Load(Id id, const Moment& moment) const;

  // Of a soldier who had left the army by the moment.
  std::optional<Service> EndedService(Id army, uint32_t number, const Moment& moment) const;

  // Applies a new entry to a subject that it uses.
  void Absorb(Id id, const pb::Entry& entry, size_t entry_size);
  // Runs `change`, which voids or revives entries that used these subjects.
  void Revise(std::span<const Id> ids, const std::function<void()>& change);

  size_t cached() const { return present_.size(); }
  void Forget() { present_.clear(); }

 private:
  struct Loaded {
    Subject subject;
    size_t backlog = 0;  // The cost of the entries since its snapshot.
  };

  std::optional<Loaded> Replay(Id id, const Moment& moment) const;
  Loaded* Present(Id id);
  void NoteLeavers(Id id, const Army& army, const pb::Entry& entry);

  History& history_;
  Directory& directory_;
  Store& derived_;
  SeriesCache& series_;
  std::unordered_map<Id, Loaded> present_;
};

}  // namespace muster
