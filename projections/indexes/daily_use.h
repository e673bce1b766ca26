#pragma once

#include <map>
#include <string>

#include "ledger/store.h"
#include "proto/entry.pb.h"

namespace muster {

// How many bytes each author has added to the log, on the latest real day that they added any.
class DailyUse {
 public:
  explicit DailyUse(Store& derived) : derived_(derived) {}

  void Add(const pb::Entry& entry, size_t size);
  // On the day, by UTC, of that time.
  int64_t BytesBy(const std::string& author, int64_t time) const;

  void Flush();
  void Forget() { unflushed_.clear(); }

 private:
  struct Use {
    int64_t day = 0;
    int64_t bytes = 0;
  };

  Use UseBy(const std::string& author) const;

  Store& derived_;
  std::map<std::string, Use> unflushed_;
};

}  // namespace muster
