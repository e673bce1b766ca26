#include "ledger/store.h"

#include <rocksdb/db.h>
#include <rocksdb/snapshot.h>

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

constexpr size_t kReadAheadBytes = size_t{32} * 1024;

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

struct Store::Snapshot {
  std::optional<rocksdb::ManagedSnapshot> held;
  rocksdb::ReadOptions options;
};

Store::Store(std::shared_ptr<Database> database)
    : database_(std::move(database)), snapshot_(std::make_unique<Snapshot>()) {}

std::unique_ptr<Store> Store::SnapshotOf(const Store& live) {
  std::unique_ptr<Store> store(new Store(live.database_));
  store->snapshot_->options.snapshot =
      store->snapshot_->held.emplace(live.database_->db.get()).snapshot();
  return store;
}

Store::Store(const std::filesystem::path& folder, Mode mode) : Store(std::make_shared<Database>()) {
  database_->folder = folder;
  database_->mode = mode;
  rocksdb::DBOptions options = DatabaseOptions();
  options.create_if_missing = mode == Mode::kCreate || mode == Mode::kScratch;
  options.avoid_flush_during_shutdown = mode == Mode::kScratch;
  const std::vector<rocksdb::ColumnFamilyDescriptor> shelves = {
      {rocksdb::kDefaultColumnFamilyName, ShelfOptions(kPrimary)},
      {kDerivedName, ShelfOptions(kDerived)}};
  rocksdb::DB* db = nullptr;
  Check(mode == Mode::kRead
            ? rocksdb::DB::OpenForReadOnly(options, folder, shelves, &database_->shelves, &db)
            : rocksdb::DB::Open(options, folder, shelves, &database_->shelves, &db));
  database_->db.reset(db);
}

Store::~Store() {
  if (snapshot_->held || !database_->db) return;
  if (database_->mode == Mode::kWrite || database_->mode == Mode::kCreate) database_->Tidy();
  for (rocksdb::ColumnFamilyHandle* shelf : database_->shelves) {
    database_->db->DestroyColumnFamilyHandle(shelf).PermitUncheckedError();
  }
}

std::optional<std::string> Store::Get(Shelf shelf, std::string_view key) const {
  const Staging::Changes& changes = staged_.at(shelf).changes();
  if (const auto change = changes.find(key); change != changes.end()) return change->second.value;
  std::string value;
  const rocksdb::Status status =
      database_->db->Get(snapshot_->options, database_->shelves[shelf], key, &value);
  if (status.IsNotFound()) return std::nullopt;
  Check(status, shelf);
  return value;
}

void Store::Scan(Shelf shelf, std::string_view prefix, std::string_view from, const Visitor& visit,
                 Sees sees) const {
  const std::string start = std::string(prefix).append(from);
  const std::string past = PastPrefix(prefix);
  const rocksdb::Slice bound(past);
  rocksdb::ReadOptions options = snapshot_->options;
  if (!past.empty()) options.iterate_upper_bound = &bound;
  options.fill_cache = sees == Sees::kAll;
  if (sees == Sees::kCommitted) options.readahead_size = kReadAheadBytes;
  const std::unique_ptr<rocksdb::Iterator> row(
      database_->db->NewIterator(options, database_->shelves[shelf]));
  row->Seek(start);

  const Staging::Changes none;
  const Staging::Changes& changes = sees == Sees::kAll ? staged_.at(shelf).changes() : none;
  auto change = changes.lower_bound(start);
  for (bool more = true; more;) {
    Check(row->Valid() ? rocksdb::Status::OK() : row->status(), shelf);
    const bool staged = change != changes.end() && change->first.starts_with(prefix);
    if (staged && (!row->Valid() || change->first <= row->key().ToStringView())) {
      const auto& [key, edit] = *change++;
      if (row->Valid() && row->key() == key) row->Next();
      more = !edit.value || visit(std::string_view(key).substr(prefix.size()), *edit.value);
    } else {
      more = row->Valid() &&
             visit(row->key().ToStringView().substr(prefix.size()), row->value().ToStringView());
      if (more) row->Next();
    }
  }
}

std::optional<std::string> Store::LastKey(Shelf shelf) const {
  const Staging::Changes& changes = staged_.at(shelf).changes();
  const std::unique_ptr<rocksdb::Iterator> row(
      database_->db->NewIterator(snapshot_->options, database_->shelves[shelf]));
  row->SeekToLast();
  Check(row->status(), shelf);
  const auto stored = row->Valid() ? std::optional(row->key().ToString()) : std::nullopt;
  return changes.empty() ? stored : std::max(stored, std::optional(changes.rbegin()->first));
}

void Store::Put(Shelf shelf, std::string_view key, std::string_view value) {
  staged_.at(shelf).Put(key, value);
}
void Store::Delete(Shelf shelf, std::string_view key) { staged_.at(shelf).Delete(key); }
void Store::Retract(Shelf shelf, std::string_view key) { staged_.at(shelf).Retract(key); }

size_t Store::staged_bytes() const { return staged_[kPrimary].bytes() + staged_[kDerived].bytes(); }

void Store::Mark() {
  for (Staging& shelf : staged_) shelf.Mark();
}

void Store::RollBack() {
  for (Staging& shelf : staged_) shelf.RollBack();
}

void Store::Commit() {
  if (staged_bytes() == 0) return;
  rocksdb::WriteBatch batch;
  for (const Shelf shelf : {kPrimary, kDerived}) {
    rocksdb::ColumnFamilyHandle* family = database_->shelves[shelf];
    for (const auto& [key, change] : staged_.at(shelf).changes()) {
      if (change.retracts) Check(batch.SingleDelete(family, key));
      if (change.value) Check(batch.Put(family, key, *change.value));
      if (!change.value && !change.retracts) Check(batch.Delete(family, key));
    }
  }
  rocksdb::WriteOptions options;
  options.disableWAL = database_->mode == Mode::kScratch;
  options.sync = !options.disableWAL;
  Check(database_->db->Write(options, &batch));
  for (Staging& shelf : staged_) shelf.Clear();
}

void Store::DropDerived() {
  rocksdb::DB& db = *database_->db;
  rocksdb::ColumnFamilyHandle*& shelf = database_->shelves[kDerived];
  Check(db.DropColumnFamily(shelf));
  rocksdb::ColumnFamilyHandle* fresh = nullptr;
  Check(db.CreateColumnFamily(ShelfOptions(kDerived), kDerivedName, &fresh));
  Check(db.DestroyColumnFamilyHandle(std::exchange(shelf, fresh)));
}

}  // namespace muster
