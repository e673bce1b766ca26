#pragma once

#include "projections/indexes/filing.h"
#include "proto/items.pb.h"
#include "rules/books/item.h"

namespace muster {

// The kinds of item, each with its facts and the entries that name it.
class Catalogue {
 public:
  Catalogue(Filing& filing, Store& derived) : filing_(filing), derived_(derived) {}

  void Absorb(const pb::Entry& entry);

  std::optional<Item> Find(std::string_view name, const Moment& moment = {}) const;
  std::vector<EntryNumber> EntriesOf(std::string_view name, const Moment& moment,
                                     size_t most) const;
  // Folded, and in order: all that have ever been named, or those that have had a price.
  std::vector<std::string> Names() const;
  std::vector<std::string> PricedNames(const Moment& moment) const;

 private:
  void AbsorbChange(const pb::Entry& entry, const pb::ItemChange& change);

  Filing& filing_;
  Store& derived_;
};

}  // namespace muster
