#include "projections/read_ahead.h"

#include <google/protobuf/arena.h>

#include <deque>
#include <future>
#include <memory>

namespace muster {
namespace {

constexpr EntryNumber kEntriesPerBatch = 1'024;
constexpr size_t kBatchesAhead = 3;
constexpr size_t kArenaBytes = size_t{4} << 20U;

// Its memory is used again for a later batch, which spares the allocator and the page tables.
class Batch {
 public:
  void Fill(const Log& log, EntryNumber first) {
    arena_.Reset();
    entries_.clear();
    bytes_.clear();
    try {
      log.ForEachCommitted(first, std::min(log.size(), first + kEntriesPerBatch - 1),
                           [&](EntryNumber number, std::string_view bytes) {
                             auto* entry =
                                 google::protobuf::Arena::CreateMessage<pb::Entry>(&arena_);
                             ParseEntry(bytes, number, *entry);
                             entries_.emplace_back(entry, bytes.size());
                             bytes_ += bytes;
                           });
    } catch (...) {
      fault_ = std::current_exception();
    }
  }

  void Visit(const std::function<void(const pb::Entry&, std::string_view)>& visit) const {
    std::string_view rest = bytes_;
    for (const auto& [entry, size] : entries_) {
      visit(*entry, rest.substr(0, size));
      rest.remove_prefix(size);
    }
    if (fault_) std::rethrow_exception(fault_);
  }

 private:
  std::unique_ptr<std::array<char, kArenaBytes>> memory_ =
      std::make_unique_for_overwrite<std::array<char, kArenaBytes>>();
  google::protobuf::Arena arena_{memory_->data(), kArenaBytes};
  std::vector<std::pair<const pb::Entry*, size_t>> entries_;
  std::string bytes_;
  std::exception_ptr fault_;
};

}  // namespace

void ReadAhead(const Log& log,
               const std::function<void(const pb::Entry&, std::string_view)>& visit) {
  std::deque<std::future<std::unique_ptr<Batch>>> coming;
  EntryNumber next = 1;
  const auto start = [&](std::unique_ptr<Batch> batch) {
    coming.push_back(
        std::async(std::launch::async, [&log, first = next, owned = std::move(batch)]() mutable {
          owned->Fill(log, first);
          return std::move(owned);
        }));
    next += kEntriesPerBatch;
  };
  while (coming.size() < kBatchesAhead && next <= log.size()) start(std::make_unique<Batch>());
  while (!coming.empty()) {
    std::unique_ptr<Batch> batch = coming.front().get();
    coming.pop_front();
    batch->Visit(visit);
    if (next <= log.size()) start(std::move(batch));
  }
}

}  // namespace muster
