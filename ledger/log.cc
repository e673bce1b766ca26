#include "ledger/log.h"

#include <fmt/core.h>

#include <bit>

#include "ledger/bytes.h"
#include "proto/failure.h"

namespace muster {
namespace {

// Subtrees of fewer than 16 leaves are hashed again when they are needed. That costs 4 bytes an
// entry where the whole tree would cost 64.
constexpr int kLowestStoredLevel = 4;

// A sealed body lies beside its entry. Keys then only ever rise, so no two of RocksDB's files
// overlap, and reading an entry looks in just one.
std::string EntryKey(uint32_t number) { return BigEndian(number); }
std::string BodyKey(uint32_t number) { return BigEndian(number) + 'b'; }
bool IsBodyKey(std::string_view key) { return key.size() > sizeof(uint32_t); }

// By the leaf that completes the node, so that the tree's right edge lies together.
std::string NodeKey(int level, uint64_t index) {
  return "#" + BigEndian(static_cast<uint32_t>((index + 1) << level)) + static_cast<char>(level);
}

[[noreturn]] void Missing(uint32_t number) {
  Damaged(fmt::format("Entry {} is missing from the log.", number), kRestoreAdvice);
}

}  // namespace

Log::Log(Store& primary, Store& derived) : primary_(primary), derived_(derived) { Reload(); }

std::string Log::Read(uint32_t number) const {
  std::optional<std::string> bytes = primary_.Get(Store::kPrimary, EntryKey(number));
  if (!bytes) Missing(number);
  return *std::move(bytes);
}

void Log::ForEach(uint32_t first, uint32_t last, const Visitor& visit,
                  const Visitor& visit_body) const {
  Scan(Store::Sees::kAll, first, last, visit, visit_body);
}

void Log::ForEachCommitted(uint32_t first, uint32_t last, const Visitor& visit) const {
  Scan(Store::Sees::kCommitted, first, last, visit, nullptr);
}

void Log::Scan(Store::Sees sees, uint32_t first, uint32_t last, const Visitor& visit,
               const Visitor& visit_body) const {
  if (first > last) return;
  uint32_t next = first;
  primary_.Scan(
      Store::kPrimary, "", EntryKey(first),
      [&](auto key, auto bytes) {
        const auto number = ReadBigEndian<uint32_t>(key);
        if (IsBodyKey(key)) {
          if (number + 1 != next) return false;
          if (visit_body) visit_body(number, bytes);
          return true;
        }
        if (number > last || number != next) return false;
        visit(next++, bytes);
        return true;
      },
      sees);
  if (next <= last) Missing(next);
}

std::optional<std::string> Log::SealedBody(uint32_t number) const {
  return primary_.Get(Store::kPrimary, BodyKey(number));
}

MerkleTree Log::tree() const {
  return MerkleTree([this](int level, uint64_t index) { return Subtree(level, index); });
}

void Log::Append(std::string_view bytes) {
  primary_.Put(Store::kPrimary, EntryKey(++size_), bytes);
  AddToTree(size_, LeafHash(bytes));
}

void Log::PutSealedBody(uint32_t number, std::string_view bytes) {
  primary_.Put(Store::kPrimary, BodyKey(number), bytes);
}

void Log::AddToTree(uint32_t number, const Hash& leaf) {
  if (recent_from_ + recent_.size() != number - 1) {
    recent_.clear();
    recent_from_ = number - 1;
  }
  recent_.push_back(leaf);
  for (int level = kLowestStoredLevel; level <= std::countr_zero(number); ++level) {
    const uint64_t index = (number >> level) - 1;
    const Hash node = NodeHash(Subtree(level - 1, 2 * index), Subtree(level - 1, (2 * index) + 1));
    derived_.Put(Store::kDerived, NodeKey(level, index), node.view());
    recent_.clear();
  }
}

void Log::CheckForGaps() const {
  uint32_t next = 0;
  primary_.Scan(
      Store::kPrimary, "", "",
      [&](auto key, auto) {
        if (IsBodyKey(key)) return true;
        const auto number = ReadBigEndian<uint32_t>(key);
        if (number > 1 && number != next) Read(number - 1);
        next = number + 1;
        return true;
      },
      Store::Sees::kUnflushed);
}

void Log::Reload() {
  size_ = ReadBigEndian<uint32_t>(primary_.LastKey(Store::kPrimary).value_or(""));
  recent_.clear();
}

Hash Log::Subtree(int level, uint64_t index) const {
  if (level == 0) {
    const bool recent = index >= recent_from_ && index - recent_from_ < recent_.size();
    return recent ? recent_[index - recent_from_] : LeafHash(Read(index + 1));
  }
  if (level < kLowestStoredLevel) {
    return NodeHash(Subtree(level - 1, 2 * index), Subtree(level - 1, (2 * index) + 1));
  }
  const auto node = Hash::From(derived_.Get(Store::kDerived, NodeKey(level, index)).value_or(""));
  if (!node) Damaged("Part of the log's tree of hashes is missing.", kRebuildAdvice);
  return *node;
}

}  // namespace muster
