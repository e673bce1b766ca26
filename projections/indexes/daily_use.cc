#include "projections/indexes/daily_use.h"

#include <utility>

#include "projections/indexes/keys.h"

namespace muster {
namespace {

int64_t UtcDay(int64_t time) { return time / (int64_t{24} * 60 * 60); }

}  // namespace

DailyUse::Use DailyUse::UseBy(const std::string& author) const {
  if (const auto held = unflushed_.find(author); held != unflushed_.end()) return held->second;
  const std::string stored =
      derived_.Get(Store::kDerived, Key(Index::kDailyUse) + author).value_or("");
  return {.day = ReadBigEndian<int64_t>(stored),
          .bytes = ReadBigEndian<int64_t>(stored, sizeof(int64_t))};
}

int64_t DailyUse::BytesBy(const std::string& author, int64_t time) const {
  const Use use = UseBy(author);
  return use.day == UtcDay(time) ? use.bytes : 0;
}

void DailyUse::Add(const pb::Entry& entry, size_t size) {
  const int64_t bytes = BytesBy(entry.author(), entry.time()) + static_cast<int64_t>(size);
  unflushed_[entry.author()] = {.day = UtcDay(entry.time()), .bytes = bytes};
}

void DailyUse::Flush() {
  for (const auto& [author, use] : std::exchange(unflushed_, {})) {
    derived_.Put(Store::kDerived, Key(Index::kDailyUse) + author,
                 BigEndian(use.day) + BigEndian(use.bytes));
  }
}

}  // namespace muster
