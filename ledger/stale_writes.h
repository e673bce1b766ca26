#pragma once

#include <rocksdb/db.h>
#include <rocksdb/wal_filter.h>

#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <optional>
#include <vector>

namespace muster {

// The old data in a torn write can be a record that was sound in its day, and RocksDB would play it
// again. Its sequence number gives it away, since those only ever rise.
class StaleWrites : public rocksdb::WalFilter {
 public:
  const char* Name() const override { return "StaleWrites"; }

  // Comes before each opening.
  void Reset() {
    latest_ = in_tables_;
    first_.reset();
  }

  WalProcessingOption LogRecord(const rocksdb::WriteBatch& batch, rocksdb::WriteBatch* /*changed*/,
                                bool* /*is_changed*/) const override {
    const uint64_t sequence =
        boost::endian::load_little_u64(reinterpret_cast<const uint8_t*>(batch.Data().data()));
    if (sequence <= latest_) return WalProcessingOption::kIgnoreCurrentRecord;
    if (!first_) first_ = sequence;
    latest_ = sequence;
    return WalProcessingOption::kContinueProcessing;
  }

  // Only an open database says how far its tables go. Returns whether it has played a record from
  // before that, which the next opening will leave out.
  bool SlippedInto(rocksdb::DB& db) {
    std::vector<rocksdb::LiveFileMetaData> tables;
    db.GetLiveFilesMetaData(&tables);
    for (const rocksdb::LiveFileMetaData& table : tables) {
      if (table.column_family_name == rocksdb::kDefaultColumnFamilyName) {
        in_tables_ = std::max(in_tables_, table.largest_seqno);
      }
    }
    return first_ && *first_ <= in_tables_;
  }

 private:
  uint64_t in_tables_ = 0;
  mutable uint64_t latest_ = 0;
  mutable std::optional<uint64_t> first_;
};

}  // namespace muster
