// Reading a whole log on several cores.
#pragma once

#include <google/protobuf/arena.h>

#include <algorithm>
#include <exception>
#include <functional>
#include <utility>
#include <vector>

#include "ledger/log.h"
#include "projections/entries/entries.h"

namespace muster {

// The entries from `first` to `last`, which one thread has taken.
struct Stretch {
  EntryNumber first = 0;
  EntryNumber last = 0;
  google::protobuf::Arena& arena;  // The thread's own, to be left empty.
  // Waits until all earlier stretches are done. Returns false if one of them failed.
  std::function<bool()> await_turn;
};

// A stretch of great battles is visited in parts, to keep memory flat.
inline constexpr size_t kMostBytesAhead = size_t{8} << 20U;

// Shares out the entries from 1 to `size`, and throws the first failure in the log's order.
void InStretches(EntryNumber size, const std::function<void(const Stretch&)>& work);

// Calls `prepare(number, bytes, arena)` for many entries at once, and `visit` with each result, one
// at a time and in order. A thread visits what it prepared itself, which is still in its core's
// cache. The entries must all be committed. A fault in one is thrown only when its turn comes.
void ReadAhead(const Log& log, const auto& prepare, const auto& visit) {
  InStretches(log.size(), [&](const Stretch& stretch) {
    std::vector<decltype(prepare(0, "", stretch.arena))> prepared;
    prepared.reserve(stretch.last - stretch.first + 1);
    size_t held = 0;
    const auto catch_up = [&] {
      const auto ready = std::exchange(prepared, {});
      if (stretch.await_turn()) std::ranges::for_each(ready, visit);
      stretch.arena.Reset();
      held = 0;
    };
    std::exception_ptr fault;
    try {
      log.ForEachCommitted(stretch.first, stretch.last, [&](EntryNumber number, auto bytes) {
        prepared.push_back(prepare(number, bytes, stretch.arena));
        held += bytes.size();
        if (held > kMostBytesAhead) catch_up();
      });
    } catch (...) {
      fault = std::current_exception();
    }
    catch_up();
    if (fault) std::rethrow_exception(fault);
  });
}

}  // namespace muster
