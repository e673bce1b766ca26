// Reading a whole log on several cores.
#pragma once

#include <google/protobuf/arena.h>

#include <exception>
#include <functional>
#include <vector>

#include "ledger/log.h"
#include "projections/entries.h"

namespace muster {

// The entries from `first` to `last`, which one thread has taken.
struct Stretch {
  EntryNumber first = 0;
  EntryNumber last = 0;
  google::protobuf::Arena& arena;
  // Waits until all earlier stretches are done. Returns false if one of them failed.
  std::function<bool()> await_turn;
};

// Shares out the entries from 1 to `size`, and throws the first failure in the log's order.
void InStretches(EntryNumber size, const std::function<void(const Stretch&)>& work);

// Calls `prepare(number, bytes, arena)` for many entries at once, and `visit` with each result, one
// at a time and in order. A thread visits what it prepared itself, which is still in its core's
// cache. The entries must all be committed. A fault in one is thrown only when its turn comes.
void ReadAhead(const Log& log, const auto& prepare, const auto& visit) {
  InStretches(log.size(), [&](const Stretch& stretch) {
    std::vector<decltype(prepare(0, "", stretch.arena))> prepared;
    prepared.reserve(stretch.last - stretch.first + 1);
    std::exception_ptr fault;
    try {
      log.ForEachCommitted(stretch.first, stretch.last, [&](EntryNumber number, auto bytes) {
        prepared.push_back(prepare(number, bytes, stretch.arena));
      });
    } catch (...) {
      fault = std::current_exception();
    }
    if (!stretch.await_turn()) return;
    for (const auto& one : prepared) visit(one);
    if (fault) std::rethrow_exception(fault);
  });
}

}  // namespace muster
