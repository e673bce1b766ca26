#include "projections/entries/read_ahead.h"

#include <algorithm>
#include <atomic>
#include <memory>
#include <thread>

namespace muster {
namespace {

// Each turn draws the state over to another core, so turns are few.
constexpr EntryNumber kEntriesPerStretch = 4'096;
constexpr size_t kArenaBytes = size_t{8} << 20U;
// Visits come one at a time, so more would only wait.
constexpr unsigned kMostThreads = 4;

}  // namespace

void InStretches(EntryNumber size, const std::function<void(const Stretch&)>& work) {
  constexpr EntryNumber kFailed = 0;
  std::atomic<EntryNumber> untaken = 1;
  std::atomic<EntryNumber> turn = 1;
  std::exception_ptr fault;
  const auto take_stretches = [&] {
    const auto memory = std::make_unique_for_overwrite<std::array<char, kArenaBytes>>();
    google::protobuf::Arena arena(memory->data(), kArenaBytes);
    for (EntryNumber first = 0; (first = untaken.fetch_add(kEntriesPerStretch)) <= size;) {
      const auto await_turn = [&] {
        for (EntryNumber now = turn; now != first && now != kFailed; now = turn) turn.wait(now);
        return turn == first;
      };
      std::exception_ptr own_fault;
      try {
        work({first, std::min(size, first + kEntriesPerStretch - 1), arena, await_turn});
      } catch (...) {
        own_fault = std::current_exception();
      }
      if (!await_turn()) return;
      fault = own_fault;
      turn = fault ? kFailed : first + kEntriesPerStretch;
      turn.notify_all();
    }
  };
  {
    std::vector<std::jthread> others;
    const unsigned threads =
        std::min({std::thread::hardware_concurrency(), kMostThreads, size / kEntriesPerStretch});
    for (unsigned i = 1; i < threads; ++i) others.emplace_back(take_stretches);
    take_stretches();
  }
  if (fault) std::rethrow_exception(fault);
}

}  // namespace muster
