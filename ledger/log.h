#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ledger/merkle.h"
#include "ledger/store.h"

namespace muster {

// The numbered entries in a store, with their sealed bodies and their Merkle tree. An entry is
// only bytes here. Entry N is leaf N - 1.
class Log {
 public:
  using Visitor = std::function<void(uint32_t number, std::string_view bytes)>;

  // The tree is derived. It is kept in `derived`, which is `primary` itself except while a replay
  // builds a second copy to compare.
  Log(Store& primary, Store& derived);

  uint32_t size() const { return size_; }
  std::string Read(uint32_t number) const;
  // Visits the entries from `first` to `last`, in order, and after each its sealed body, if there
  // is one and it is wanted.
  void ForEach(uint32_t first, uint32_t last, const Visitor& visit,
               const Visitor& visit_body = nullptr) const;
  // The same for entries that are not merely staged. Any thread may call it.
  void ForEachCommitted(uint32_t first, uint32_t last, const Visitor& visit) const;
  std::optional<std::string> SealedBody(uint32_t number) const;
  // Lasts as long as the log.
  MerkleTree tree() const;

  // These stage their writes.
  void Append(std::string_view bytes);
  void PutSealedBody(uint32_t number, std::string_view bytes);
  // Adds an entry that is already stored to the tree. Entries must come in order.
  void AddToTree(uint32_t number, const Hash& leaf);

  // Fails if an entry is missing from among the latest. Each command has a write-ahead file of its
  // own, and RocksDB does not notice when one of them is cut short or gone.
  void CheckForGaps() const;
  // Reads the size again, after the store was rolled back.
  void Reload();

 private:
  void Scan(Store::Sees sees, uint32_t first, uint32_t last, const Visitor& visit,
            const Visitor& visit_body) const;
  Hash Subtree(int level, uint64_t index) const;

  Store& primary_;
  Store& derived_;
  uint32_t size_ = 0;
  // The hashes of the latest leaves, from leaf `recent_from_` on, to save reading them back.
  std::vector<Hash> recent_;
  uint64_t recent_from_ = 0;
};

}  // namespace muster
