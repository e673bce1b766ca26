#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "ledger/store.h"

namespace muster {

// Numbers in order of their places, as a feed or an account's balances are. They are stored about
// a hundred to a key: with a key for each, RocksDB took most of the time of a replay or an import.
//
// The pages depend only on the changes made, never on when they were flushed, so a replay arrives
// at the same bytes.
class Series {
 public:
  static constexpr uint64_t kEnd = UINT64_MAX;
  struct Point {
    uint64_t place = 0;
    int64_t value = 0;
  };

  Series(Store& derived, std::string prefix) : derived_(derived), prefix_(std::move(prefix)) {}

  // Visits the points from `from` backwards, for as long as `visit` says. It keeps no page.
  void Scan(uint64_t from, const auto& visit) const {
    Page spare;
    for (const Page* page = &Peek(from, spare);; page = &Peek(page->first - 1, spare, true)) {
      auto point = std::ranges::upper_bound(page->points, from, {}, &Point::place);
      while (point != page->points.begin()) {
        if (!visit(*--point)) return;
      }
      if (page->first == 0) return;
    }
  }

  bool empty() const {
    bool any = false;
    Scan(kEnd, [&](Point) {
      any = true;
      return false;
    });
    return !any;
  }

  // Unlike Scan, it keeps the page for the change that may follow.
  std::optional<int64_t> Find(uint64_t place);
  void Set(uint64_t place, int64_t value);
  void Erase(uint64_t place);
  // Adds to the value of every point past `place`.
  void AddAfter(uint64_t place, int64_t amount);

 private:
  friend class SeriesCache;

  struct Page {
    uint64_t first = 0;
    uint64_t last = kEnd;
    std::vector<Point> points;
    bool changed = false;
  };

  // The page with that place: one that is held, or else `spare`, read from the store. It is found
  // sooner if the caller knows that it `ends_there`.
  const Page& Peek(uint64_t place, Page& spare, bool ends_there = false) const;
  Page& Hold(uint64_t place);
  std::string KeyOf(uint64_t last) const;
  void Flush();

  Store& derived_;
  std::string prefix_;
  std::map<uint64_t, Page> held_;  // By `last`.
  std::vector<uint64_t> merged_;   // Pages that are no more.
  bool in_hand_ = false;           // Its cache will flush it.
};

// The series that have been changed lately, each known by the prefix of its keys.
class SeriesCache {
 public:
  explicit SeriesCache(Store& derived) : derived_(derived) {}

  void Scan(const std::string& prefix, uint64_t from, const auto& visit) const {
    const auto found = series_.find(prefix);
    if (found != series_.end()) return found->second.Scan(from, visit);
    Series(derived_, prefix).Scan(from, visit);
  }

  // For changing one, until the next Flush. If it `is_new`, the store is not searched for it.
  Series& Edit(const std::string& prefix, bool is_new = false);

  size_t size() const { return series_.size(); }
  // Stages the changes.
  void Flush();
  void Forget();

 private:
  Store& derived_;
  std::unordered_map<std::string, Series> series_;
  std::vector<Series*> in_hand_;
};

}  // namespace muster
