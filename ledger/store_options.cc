#include "ledger/store_options.h"

#include <rocksdb/cache.h>
#include <rocksdb/env.h>
#include <rocksdb/filter_policy.h>
#include <rocksdb/listener.h>
#include <rocksdb/table.h>

#include <memory>

namespace muster {
namespace {

constexpr size_t kKiB = 1024;
constexpr size_t kMiB = 1024 * kKiB;

// RocksDB would write hundreds of lines about its options at each opening.
class SilentLogger : public rocksdb::Logger {
 public:
  using Logger::Logv;
  void Logv(const char* /*format*/, va_list /*arguments*/) override {}
  void Logv(rocksdb::InfoLogLevel /*level*/, const char* /*format*/,
            va_list /*arguments*/) override {}
};

// After a full disk, RocksDB would wait on a thread of its own for room, and closing the database
// can miss the end of that wait and hang. A store is closed after any failure, so nothing is lost.
class NoRecovery : public rocksdb::EventListener {
 public:
  void OnErrorRecoveryBegin(rocksdb::BackgroundErrorReason /*reason*/, rocksdb::Status /*error*/,
                            bool* recovers) override {
    *recovers = false;
  }
};

}  // namespace

rocksdb::Env*& DatabaseEnv() {
  static rocksdb::Env* env = rocksdb::Env::Default();
  return env;
}

rocksdb::DBOptions DatabaseOptions() {
  rocksdb::DBOptions options;
  options.env = DatabaseEnv();
  // The default drops everything after a damaged record, and opens without complaint.
  options.wal_recovery_mode = rocksdb::WALRecoveryMode::kTolerateCorruptedTailRecords;
  // Otherwise each command would leave a table file behind.
  options.avoid_flush_during_recovery = true;
  options.allow_fallocate = false;
  // The families reach their tables together, so what is lost from one is missed in the other.
  options.atomic_flush = true;
  options.db_host_id = "";  // Or each table would hold the machine's name.
  options.create_missing_column_families = true;
  options.info_log = std::make_shared<SilentLogger>();
  options.listeners.push_back(std::make_shared<NoRecovery>());
  options.max_bgerror_resume_count = 0;
  options.max_file_opening_threads = 1;
  options.skip_stats_update_on_db_open = true;
  options.stats_dump_period_sec = 0;
  options.stats_persist_period_sec = 0;
  return options;
}

rocksdb::ColumnFamilyOptions FamilyOptions(Store::Family family, Store::Mode mode) {
  rocksdb::BlockBasedTableOptions table;
  // Newer versions of RocksDB default to files that 7.8 calls corrupt.
  table.format_version = 5;
  table.checksum = rocksdb::kXXH3;
  table.block_size = (family == Store::kPrimary ? 8 : 4) * kKiB;
  // Opening a file then reads only the top of its index, however large it has grown.
  table.index_type = rocksdb::BlockBasedTableOptions::kTwoLevelIndexSearch;
  // It fills only as it is used, and a server asks for the same things again.
  table.block_cache =
      rocksdb::NewLRUCache((mode == Store::Mode::kRead ? 8 : 32) * kMiB, /*num_shard_bits=*/0);

  rocksdb::ColumnFamilyOptions options;
  if (family == Store::kDerived) {
    // Most keys are in only one of the files, and a new name is in none.
    table.filter_policy.reset(rocksdb::NewBloomFilterPolicy(10));
    table.partition_filters = true;
  }
  options.table_factory.reset(rocksdb::NewBlockBasedTableFactory(table));
  // LZ4 would save some of the entries' room, but slow every replay.
  options.compression =
      family == Store::kDerived ? rocksdb::kLZ4Compression : rocksdb::kNoCompression;
  options.write_buffer_size = 16 * kMiB;
  // Merges files of like size, so that there are few and the large ones are seldom rewritten.
  options.compaction_style = rocksdb::kCompactionStyleUniversal;
  options.level0_file_num_compaction_trigger = 6;
  // A merged file leaves level 0, where RocksDB would read its whole index at each opening.
  options.num_levels = 12;
  options.target_file_size_base = 1024 * kMiB;
  return options;
}

}  // namespace muster
