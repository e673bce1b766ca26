#include "ledger/store.h"

#include <rocksdb/db.h>
#include <rocksdb/utilities/write_batch_with_index.h>

#include <algorithm>
#include <chrono>
#include <thread>
#include <vector>

#include "ledger/store_options.h"
#include "proto/failure.h"

namespace muster {
namespace {

constexpr const char* kDerivedName = "derived";

// Each opening for writing starts a write-ahead file, and every opening reads them all. Past
// these bounds they are turned into a table.
constexpr int kMostWriteAheadFiles = 16;
constexpr uintmax_t kMostWriteAheadBytes = uintmax_t{64} * 1024;

void Check(const rocksdb::Status& status, Store::Shelf shelf = Store::kPrimary) {
  if (status.ok()) return;
  if (status.IsIOError() && !status.IsPathNotFound()) {
    Damaged("The disk failed the campaign's database (" + status.ToString() + ").",
            "Check that the disk has room and that you may write to the campaign's folder.");
  }
  Damaged("The campaign's database is damaged (" + status.ToString() + ").",
          shelf == Store::kDerived ? kRebuildAdvice : kRestoreAdvice);
}

// The first key after all those that start with `prefix`; empty if there is none.
std::string PastPrefix(std::string_view prefix) {
  std::string key(prefix.substr(0, prefix.find_last_not_of('\xff') + 1));
  if (!key.empty()) ++key.back();
  return key;
}

}  // namespace

struct Store::Database {
  std::filesystem::path folder;
  Mode mode = Mode::kRead;
  std::unique_ptr<rocksdb::DB> db;
  std::vector<rocksdb::ColumnFamilyHandle*> shelves;
  rocksdb::WriteBatchWithIndex staged{rocksdb::BytewiseComparator(), 0, /*overwrite_key=*/true};

  std::unique_ptr<rocksdb::Iterator> Iterate(Shelf shelf, const rocksdb::ReadOptions& options,
                                             Sees sees) {
    rocksdb::Iterator* stored = db->NewIterator(options, shelves[shelf]);
    if (sees == Sees::kCommitted || staged.GetWriteBatch()->Count() == 0)
      return std::unique_ptr<rocksdb::Iterator>(stored);
    return std::unique_ptr<rocksdb::Iterator>(staged.NewIteratorWithBase(shelves[shelf], stored));
  }

  bool WriteAheadIsLong() const {
    int files = 0;
    uintmax_t bytes = 0;
    std::error_code error;
    for (const auto& file : std::filesystem::directory_iterator(folder, error)) {
      if (file.path().extension() != ".log") continue;
      ++files;
      bytes += file.file_size(error);
    }
    return files > kMostWriteAheadFiles || bytes > kMostWriteAheadBytes;
  }

  bool Merging() const {
    using Properties = rocksdb::DB::Properties;
    const auto any = [&](const std::string& property) {
      uint64_t count = 0;
      return db->GetAggregatedIntProperty(property, &count) && count > 0;
    };
    return any(Properties::kNumRunningCompactions) && !any(Properties::kBackgroundErrors);
  }

  // Leaves the next process little to read. Closing would abandon a merge, so this waits for it.
  // A failure here loses nothing, and the next writer tries again.
  void Tidy() const {
    if (!WriteAheadIsLong() || !db->Flush({}, shelves).ok()) return;
    do {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    } while (Merging());
  }
};

Store::Store(const std::filesystem::path& folder, Mode mode)
    : database_(std::make_unique<Database>()) {
  database_->folder = folder;
  database_->mode = mode;
  rocksdb::DBOptions options = DatabaseOptions();
  options.create_if_missing = mode == Mode::kCreate || mode == Mode::kScratch;
  options.avoid_flush_during_shutdown = mode == Mode::kScratch;
  const std::vector<rocksdb::ColumnFamilyDescriptor> shelves = {
      {rocksdb::kDefaultColumnFamilyName, ShelfOptions()}, {kDerivedName, ShelfOptions()}};
  rocksdb::DB* db = nullptr;
  Check(mode == Mode::kRead
            ? rocksdb::DB::OpenForReadOnly(options, folder, shelves, &database_->shelves, &db)
            : rocksdb::DB::Open(options, folder, shelves, &database_->shelves, &db));
  database_->db.reset(db);
}

Store::~Store() {
  if (database_->mode == Mode::kWrite || database_->mode == Mode::kCreate) database_->Tidy();
  for (rocksdb::ColumnFamilyHandle* shelf : database_->shelves) {
    database_->db->DestroyColumnFamilyHandle(shelf).PermitUncheckedError();
  }
}

std::optional<std::string> Store::Get(Shelf shelf, std::string_view key) const {
  std::string value;
  const rocksdb::Status status = database_->staged.GetFromBatchAndDB(
      database_->db.get(), {}, database_->shelves[shelf], key, &value);
  if (status.IsNotFound()) return std::nullopt;
  Check(status, shelf);
  return value;
}

void Store::Scan(Shelf shelf, std::string_view prefix, std::string_view from, const Visitor& visit,
                 Sees sees) const {
  const std::string past = PastPrefix(prefix);
  const rocksdb::Slice bound(past);
  rocksdb::ReadOptions options;
  if (!past.empty()) options.iterate_upper_bound = &bound;
  options.fill_cache = sees == Sees::kAll;
  const auto row = database_->Iterate(shelf, options, sees);
  for (row->Seek(std::string(prefix).append(from)); row->Valid(); row->Next()) {
    const std::string_view key = row->key().ToStringView();
    if (!key.starts_with(prefix)) break;
    if (!visit(key.substr(prefix.size()), row->value().ToStringView())) break;
  }
  Check(row->status(), shelf);
}

std::optional<std::string> Store::LastKey(Shelf shelf, std::string_view prefix) const {
  const auto row = database_->Iterate(shelf, {}, Sees::kAll);
  row->SeekForPrev(PastPrefix(prefix));
  Check(row->status(), shelf);
  if (!row->Valid() || !row->key().starts_with(prefix)) return std::nullopt;
  return row->key().ToString().substr(prefix.size());
}

void Store::Put(Shelf shelf, std::string_view key, std::string_view value) {
  Check(database_->staged.Put(database_->shelves[shelf], key, value));
}

void Store::Delete(Shelf shelf, std::string_view key) {
  Check(database_->staged.Delete(database_->shelves[shelf], key));
}

size_t Store::staged_bytes() const {
  const rocksdb::WriteBatch& batch = *database_->staged.GetWriteBatch();
  return batch.Count() == 0 ? 0 : batch.GetDataSize();
}

void Store::Mark() {
  database_->staged.PopSavePoint().PermitUncheckedError();
  database_->staged.SetSavePoint();
}

void Store::RollBack() {
  if (database_->staged.RollbackToSavePoint().IsNotFound()) database_->staged.Clear();
  Mark();
}

void Store::Commit() {
  if (staged_bytes() == 0) return;
  rocksdb::WriteOptions options;
  options.disableWAL = database_->mode == Mode::kScratch;
  options.sync = !options.disableWAL;
  Check(database_->db->Write(options, database_->staged.GetWriteBatch()));
  database_->staged.Clear();
}

void Store::DropDerived() {
  rocksdb::DB& db = *database_->db;
  rocksdb::ColumnFamilyHandle*& shelf = database_->shelves[kDerived];
  Check(db.DropColumnFamily(shelf));
  rocksdb::ColumnFamilyHandle* fresh = nullptr;
  Check(db.CreateColumnFamily(ShelfOptions(), kDerivedName, &fresh));
  Check(db.DestroyColumnFamilyHandle(std::exchange(shelf, fresh)));
}

}  // namespace muster
