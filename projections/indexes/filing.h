#pragma once

#include <functional>
#include <optional>
#include <string>

#include "projections/indexes/history.h"

namespace muster {

// A key that ends with a name. No name holds a zero byte, so no such key begins another.
std::string NamedKey(std::string key, std::string_view name);

// Entries filed under keys, for what is no subject and so has no feed. Nothing is ever taken out:
// a reader passes over the entries that do not count at its moment.
class Filing {
 public:
  struct Slip {
    std::string_view key;  // After the prefix that was asked for.
    EntryNumber entry = 0;
    std::string_view value;
  };

  Filing(const History& history, Store& derived) : history_(history), derived_(derived) {}

  void File(const std::string& key, const pb::Entry& entry, std::string_view value = "");
  // Visits those whose keys have the prefix, from the key `from` on, for as long as `visit` says.
  // Under each key the latest entry comes first.
  void Scan(const std::string& prefix, const Moment& moment,
            const std::function<bool(const Slip&)>& visit, std::string_view from = "") const;
  // The latest entry under a key, and its value.
  std::optional<std::pair<EntryNumber, std::string>> Latest(const std::string& key,
                                                            const Moment& moment = {}) const;
  // The same entry, whether or not it counts. 0 for none.
  EntryNumber LastFiled(const std::string& key, EntryNumber as_of) const;
  // So many of the latest under a key, oldest first. 0 is all.
  std::vector<EntryNumber> Entries(const std::string& key, const Moment& moment, size_t most) const;

 private:
  const History& history_;
  Store& derived_;
};

}  // namespace muster
