#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace muster {

// The writes to one family that are yet to be committed, in key order. RocksDB's own
// WriteBatchWithIndex did this job at several times the cost, as its scans ignore their bounds.
class Staging {
 public:
  struct Change {
    std::optional<std::string> value;  // None removes the key.
    bool retracts = false;             // What is stored under the key must be retracted first.
  };
  using Changes = std::map<std::string, Change, std::less<>>;

  const Changes& changes() const { return changes_; }
  // Roughly, and never 0 while there is anything.
  size_t bytes() const { return changes_.empty() ? 0 : bytes_; }

  void Put(std::string_view key, std::string_view value) {
    Edit(key, value.size())->second.value = value;
  }
  void Delete(std::string_view key) { Edit(key, 0)->second.value.reset(); }
  void Retract(std::string_view key);

  void Mark();
  // To the latest Mark or Clear.
  void RollBack();
  void Clear();

 private:
  Changes::iterator Edit(std::string_view key, size_t value_size);

  Changes changes_;
  size_t bytes_ = 0;
  // What each edit since the mark replaced. None is needed if there was nothing at the mark.
  std::optional<std::vector<std::pair<std::string, std::optional<Change>>>> journal_;
};

}  // namespace muster
