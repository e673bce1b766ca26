// The Merkle tree of RFC 6962: roots, proofs and their checks. Leaves count from 0.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "ledger/crypto.h"

namespace muster {

Hash LeafHash(std::string_view leaf);
Hash NodeHash(const Hash& left, const Hash& right);

// A tree's size and root.
struct TreeHead {
  uint64_t size = 0;
  Hash root;
  bool operator==(const TreeHead&) const = default;
};

// A view of a tree that is stored elsewhere. Sizes and leaves must lie within it.
class MerkleTree {
 public:
  // Gives the root of the index-th complete subtree of 2^level leaves.
  using Subtrees = std::function<Hash(int level, uint64_t index)>;

  explicit MerkleTree(Subtrees subtrees) : subtrees_(std::move(subtrees)) {}

  TreeHead Head(uint64_t size) const;
  std::vector<Hash> ProveInclusion(uint64_t leaf, uint64_t size) const;
  std::vector<Hash> ProveConsistency(uint64_t old_size, uint64_t size) const;

 private:
  Hash Root(uint64_t begin, uint64_t end) const;

  Subtrees subtrees_;
};

bool InclusionHolds(uint64_t leaf, const Hash& leaf_hash, std::span<const Hash> proof,
                    const TreeHead& head);
bool ConsistencyHolds(const TreeHead& old_head, std::span<const Hash> proof, const TreeHead& head);

}  // namespace muster
