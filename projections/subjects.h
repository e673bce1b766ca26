#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "projections/history.h"
#include "rules/subject.h"

namespace muster {

struct Service {
  Day joined;
  Day left;
};

// The state of subjects at any moment, and the indexes that find them by name and by kind.
//
// A subject's live entries run in order of date, and voiding one that changed it voids all later
// ones. So a snapshot taken after an entry is right whenever that entry is live, and never has to
// be rewritten: any moment is the latest snapshot that counts, and the few entries after it.
class Subjects {
 public:
  Subjects(History& history, Store& derived, SeriesCache& series)
      : history_(history), derived_(derived), series_(series) {}

  // The present state, or null. It stays at this address until it is voided or forgotten.
  const Subject* Find(Id id);
  std::optional<Subject> Load(Id id, const Moment& moment) const;

  // Every subject, void or not, that ever bore the name, or was ever of the kind.
  std::vector<Id> EverNamed(std::string_view name) const;
  std::set<Id> EverOf(Kind kind) const;
  // The name that it was created with, unless it has ever had another.
  std::optional<std::string> OnlyName(Id id) const;
  // The live subjects of a kind that existed on a date, in order of creation.
  std::vector<Id> Listed(Kind kind, Day at, bool with_ended) const;
  // Those whose names are likely to be typed: all that are open, and the latest that ended.
  std::vector<Id> Current() const;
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
  void Name(const Subject& subject, bool is_new);
  void List(const Subject* subject, const std::string& was_under);

  History& history_;
  Store& derived_;
  SeriesCache& series_;
  std::unordered_map<Id, Loaded> present_;
};

}  // namespace muster
