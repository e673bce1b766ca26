#include "ledger/merkle.h"

#include <algorithm>
#include <bit>

namespace muster {
namespace {

// The leaves under one node.
struct Leaves {
  uint64_t begin;
  uint64_t end;

  uint64_t size() const { return end - begin; }
  uint64_t split() const { return begin + std::bit_floor(size() - 1); }
};

// A node on the way down to a leaf, and the siblings of the way there, the lowest first.
struct Path {
  Leaves node;
  std::vector<Leaves> siblings;
};

// Walks from the root towards `leaf`. An inclusion proof goes all the way; a consistency proof
// stops at the first node that ends with that leaf, as the old tree holds it whole.
enum class Proof : uint8_t { kInclusion, kConsistency };
Path PathTo(uint64_t leaf, uint64_t size, Proof proof) {
  Path path{.node = {0, size}, .siblings = {}};
  Leaves& node = path.node;
  while (proof == Proof::kInclusion ? node.size() > 1 : node.end != leaf + 1) {
    const Leaves left{node.begin, node.split()};
    const Leaves right{node.split(), node.end};
    path.siblings.push_back(leaf < left.end ? right : left);
    node = leaf < left.end ? left : right;
  }
  std::ranges::reverse(path.siblings);
  return path;
}

// Hashes up from the path's node, leaving out the siblings at or past the leaf `size`.
Hash Climb(const Path& path, Hash hash, std::span<const Hash> siblings, uint64_t size) {
  for (size_t i = 0; i < siblings.size(); ++i) {
    const uint64_t begin = path.siblings[i].begin;
    if (begin >= size) continue;
    hash = begin < path.node.begin ? NodeHash(siblings[i], hash) : NodeHash(hash, siblings[i]);
  }
  return hash;
}

}  // namespace

Hash LeafHash(std::string_view leaf) { return Sha256({std::string_view("\0", 1), leaf}); }

Hash NodeHash(const Hash& left, const Hash& right) {
  return Sha256({"\1", left.view(), right.view()});
}

TreeHead MerkleTree::Head(uint64_t size) const {
  return {.size = size, .root = size == 0 ? Sha256({}) : Root(0, size)};
}

std::vector<Hash> MerkleTree::ProveInclusion(uint64_t leaf, uint64_t size) const {
  std::vector<Hash> proof;
  for (const Leaves& sibling : PathTo(leaf, size, Proof::kInclusion).siblings) {
    proof.push_back(Root(sibling.begin, sibling.end));
  }
  return proof;
}

std::vector<Hash> MerkleTree::ProveConsistency(uint64_t old_size, uint64_t size) const {
  if (old_size == 0) return {};
  const Path path = PathTo(old_size - 1, size, Proof::kConsistency);
  std::vector<Hash> proof;
  if (path.node.begin != 0) proof.push_back(Root(path.node.begin, path.node.end));
  for (const Leaves& sibling : path.siblings) proof.push_back(Root(sibling.begin, sibling.end));
  return proof;
}

Hash MerkleTree::Root(uint64_t begin, uint64_t end) const {
  const Leaves node{begin, end};
  if (std::has_single_bit(node.size())) {
    return subtrees_(std::countr_zero(node.size()), begin / node.size());
  }
  return NodeHash(Root(begin, node.split()), Root(node.split(), end));
}

bool InclusionHolds(uint64_t leaf, const Hash& leaf_hash, std::span<const Hash> proof,
                    const TreeHead& head) {
  if (leaf >= head.size) return false;
  const Path path = PathTo(leaf, head.size, Proof::kInclusion);
  return proof.size() == path.siblings.size() &&
         Climb(path, leaf_hash, proof, head.size) == head.root;
}

bool ConsistencyHolds(const TreeHead& old_head, std::span<const Hash> proof, const TreeHead& head) {
  if (old_head.size > head.size) return false;
  if (old_head.size == 0) return proof.empty() && (head.size > 0 || old_head == head);
  const Path path = PathTo(old_head.size - 1, head.size, Proof::kConsistency);
  // Where the node is the whole old tree, the proof leaves it out.
  const size_t given = path.node.begin == 0 ? 0 : 1;
  if (proof.size() != path.siblings.size() + given) return false;
  const Hash node = given == 0 ? old_head.root : proof.front();
  return Climb(path, node, proof.subspan(given), old_head.size) == old_head.root &&
         Climb(path, node, proof.subspan(given), head.size) == head.root;
}

}  // namespace muster
