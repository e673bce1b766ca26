#pragma once

#include <map>
#include <string>
#include <vector>

#include "projections/indexes/history.h"

namespace muster {

// The index that keeps an undo or a rewind from hiding a roll. A roll may replace an earlier,
// voided one of the same kind that shares a subject or, having none, an author. Subjects are
// matched by their first name, so that voiding a whole character and adding them again hides
// nothing.
class VoidRolls {
 public:
  VoidRolls(const History& history, Store& derived) : history_(history), derived_(derived) {}

  void Set(const pb::Entry& entry, bool is_void);
  // In rising order.
  std::vector<EntryNumber> ReplacedBy(const pb::Entry& entry) const;
  void Forget() { names_.clear(); }

 private:
  std::vector<std::string> Prefixes(const pb::Entry& entry) const;

  const History& history_;
  Store& derived_;
  // Folded first names, since a rewind asks for the same few over and over.
  mutable std::map<Id, std::string> names_;
};

}  // namespace muster
