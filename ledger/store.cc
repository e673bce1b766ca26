#include "ledger/store.h"

#include <rocksdb/db.h>
#include <rocksdb/snapshot.h>

#include <algorithm>
#include <chrono>
#include <future>
#include <thread>
#include <vector>

#include "ledger/stale_writes.h"
#include "ledger/store_options.h"
#include "proto/failure.h"

namespace muster {
namespace {

constexpr const char* kDerivedName = "derived";

// Each opening for writing starts a write-ahead file, and every opening reads them all. Past
// these bounds they are turned into a table.
constexpr int kMostWriteAheadFiles = 16;
constexpr uintmax_t kMostWriteAheadBytes = uintmax_t{64} * 1024;

constexpr size_t kMostFreedInLine = size_t{512} * 1024;
constexpr size_t kReadAheadBytes = size_t{32} * 1024;

void Check(const rocksdb::Status& status, Store::Family family = Store::kPrimary) {
  if (status.ok()) return;
  if (status.IsIOError() && !status.IsPathNotFound()) {
    Damaged("The disk failed the campaign's database (" + status.ToString() + ").",
            "Check that the disk has room and that you may write to the campaign's folder.");
  }
  const bool derived = family == Store::kDerived;
  Damaged(std::string(derived ? "The data derived from the entries" : "The campaign's database") +
              " is damaged (" + status.ToString() + ").",
          derived ? kRebuildAdvice : kRestoreAdvice);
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
  std::unique_ptr<rocksdb::Env> disk;  // Null for the usual one.
  StaleWrites stale_writes;
  std::unique_ptr<rocksdb::DB> db;
  std::vector<rocksdb::ColumnFamilyHandle*> families;
  bool tidies = false;

  Database(std::filesystem::path its_folder, Mode its_mode)
      : folder(std::move(its_folder)), mode(its_mode) {}
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database() {
    if (tidies) Tidy();
    Close();
  }

  void Open() {
    const rocksdb::Status status = TryOpen(/*count=*/2, mode == Mode::kRead, /*wary=*/true);
    if (status.ok()) return;
    // Where the fault lies decides the next step.
    const bool entries_open = TryOpen(/*count=*/1, /*read_only=*/true, /*wary=*/true).ok();
    // A rebuild was cut off just as it emptied the derived family, which reads as empty.
    if (entries_open && status.IsInvalidArgument() && mode == Mode::kRead) return;
    if (!entries_open || mode != Mode::kRebuild) {
      return Check(status, entries_open ? kDerived : kPrimary);
    }
    Check(TryOpen(/*count=*/2, /*read_only=*/false, /*wary=*/false), kDerived);
    Check(db->DropColumnFamily(families[kDerived]), kDerived);
    Check(TryOpen(/*count=*/2, /*read_only=*/false, /*wary=*/true), kDerived);
  }

  // Opens the first `count` families. Unless it is `wary`, damaged files do not stop it.
  rocksdb::Status TryOpen(size_t count, bool read_only, bool wary) {
    Close();
    rocksdb::DBOptions options = DatabaseOptions();
    options.create_if_missing = mode == Mode::kCreate || mode == Mode::kScratch;
    options.avoid_flush_during_shutdown = mode == Mode::kScratch;
    options.paranoid_checks = wary;
    stale_writes.Reset();
    options.wal_filter = &stale_writes;
    if (disk) options.env = disk.get();
    std::vector<rocksdb::ColumnFamilyDescriptor> wanted = {
        {rocksdb::kDefaultColumnFamilyName, FamilyOptions(kPrimary, mode)},
        {kDerivedName, FamilyOptions(kDerived, mode)}};
    wanted.resize(count);
    rocksdb::DB* opened = nullptr;
    const rocksdb::Status status =
        read_only ? rocksdb::DB::OpenForReadOnly(options, folder, wanted, &families, &opened)
                  : rocksdb::DB::Open(options, folder, wanted, &families, &opened);
    db.reset(opened);
    return status.ok() && stale_writes.SlippedInto(*db) ? TryOpen(count, read_only, wary) : status;
  }

  void Close() {
    for (rocksdb::ColumnFamilyHandle* family : std::exchange(families, {})) {
      db->DestroyColumnFamilyHandle(family).PermitUncheckedError();
    }
    db.reset();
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
    if (!WriteAheadIsLong()) return;
    // Refused commands leave empty files, which only a flush with something in it clears away.
    rocksdb::WriteOptions unlogged;
    unlogged.disableWAL = true;
    if (!db->Delete(unlogged, families[kDerived], "").ok() || !db->Flush({}, families).ok()) return;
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
    : database_(std::move(database)), snapshot_(std::make_shared<Snapshot>()) {}

std::unique_ptr<Store> Store::SnapshotOf(const Store& live, std::stop_token stop) {
  std::unique_ptr<Store> store(new Store(live.database_));
  store->stop_ = std::move(stop);
  if (live.snapshot_->held) {
    store->snapshot_ = live.snapshot_;
    return store;
  }
  store->snapshot_->options.snapshot =
      store->snapshot_->held.emplace(live.database_->db.get()).snapshot();
  return store;
}

Store::Store(const std::filesystem::path& folder, Mode mode, const TornWrites& hidden)
    : Store(std::make_shared<Database>(folder, mode)) {
  if (!hidden.empty()) database_->disk = hidden.HiddenFrom(*DatabaseEnv());
  database_->Open();
  if (mode == Mode::kRebuild) DropDerived();
}

Store::~Store() = default;

std::optional<std::string> Store::Get(Family family, std::string_view key) const {
  ThrowIfStopped(stop_);
  const Staging::Changes& changes = staged_.at(family).changes();
  if (const auto change = changes.find(key); change != changes.end()) return change->second.value;
  if (family >= database_->families.size()) return std::nullopt;
  std::string value;
  const rocksdb::Status status =
      database_->db->Get(snapshot_->options, database_->families[family], key, &value);
  if (status.IsNotFound()) return std::nullopt;
  Check(status, family);
  return value;
}

void Store::Scan(Family family, std::string_view prefix, std::string_view from,
                 const Visitor& visit, Sees sees) const {
  if (family >= database_->families.size()) return;
  const std::string start = std::string(prefix).append(from);
  const std::string past = PastPrefix(prefix);
  const rocksdb::Slice bound(past);
  rocksdb::ReadOptions options = snapshot_->options;
  if (!past.empty()) options.iterate_upper_bound = &bound;
  options.fill_cache = sees == Sees::kAll;
  if (sees == Sees::kCommitted) options.readahead_size = kReadAheadBytes;
  if (sees == Sees::kUnflushed) options.read_tier = rocksdb::kMemtableTier;
  const std::unique_ptr<rocksdb::Iterator> row(
      database_->db->NewIterator(options, database_->families[family]));
  row->Seek(start);

  const Staging::Changes none;
  const Staging::Changes& changes = sees == Sees::kAll ? staged_.at(family).changes() : none;
  auto change = changes.lower_bound(start);
  for (bool more = true; more;) {
    ThrowIfStopped(stop_);
    Check(row->Valid() ? rocksdb::Status::OK() : row->status(), family);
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

std::optional<std::string> Store::LastKey(Family family) const {
  const Staging::Changes& changes = staged_.at(family).changes();
  const std::unique_ptr<rocksdb::Iterator> row(
      database_->db->NewIterator(snapshot_->options, database_->families[family]));
  row->SeekToLast();
  Check(row->status(), family);
  const auto stored = row->Valid() ? std::optional(row->key().ToString()) : std::nullopt;
  return changes.empty() ? stored : std::max(stored, std::optional(changes.rbegin()->first));
}

void Store::Put(Family family, std::string_view key, std::string_view value) {
  staged_.at(family).Put(key, value);
}
void Store::Delete(Family family, std::string_view key) { staged_.at(family).Delete(key); }
void Store::Retract(Family family, std::string_view key) { staged_.at(family).Retract(key); }

size_t Store::staged_bytes() const { return staged_[kPrimary].bytes() + staged_[kDerived].bytes(); }

void Store::Mark() {
  for (Staging& family : staged_) family.Mark();
}

void Store::RollBack() {
  for (Staging& family : staged_) family.RollBack();
}

void Store::Write(bool durably) {
  if (staged_bytes() == 0) return;
  rocksdb::WriteBatch batch(/*reserved_bytes=*/staged_bytes() * 5 / 4);
  for (const Family family : {kPrimary, kDerived}) {
    rocksdb::ColumnFamilyHandle* handle = database_->families[family];
    for (const auto& [key, change] : staged_.at(family).changes()) {
      if (change.retracts) Check(batch.SingleDelete(handle, key));
      if (change.value) Check(batch.Put(handle, key, *change.value));
      if (!change.value && !change.retracts) Check(batch.Delete(handle, key));
    }
  }
  // Freeing a large import takes long enough to be worth another core.
  const auto cleared = std::async(
      staged_bytes() > kMostFreedInLine ? std::launch::async : std::launch::deferred, [&] {
        for (Staging& family : staged_) family.Clear();
      });
  rocksdb::WriteOptions options;
  options.disableWAL = !durably;
  options.sync = durably;
  const rocksdb::Status status = database_->db->Write(options, &batch);
  database_->tidies &= status.ok();
  cleared.wait();
  Check(status);
}

void Store::TidyOnClosing() { database_->tidies = true; }

void Store::FlushToTables() { Check(database_->db->Flush({}, database_->families)); }

void Store::DropDerived() {
  rocksdb::DB& db = *database_->db;
  rocksdb::ColumnFamilyHandle*& family = database_->families[kDerived];
  Check(db.DropColumnFamily(family));
  rocksdb::ColumnFamilyHandle* fresh = nullptr;
  Check(db.CreateColumnFamily(FamilyOptions(kDerived, database_->mode), kDerivedName, &fresh));
  Check(db.DestroyColumnFamilyHandle(std::exchange(family, fresh)));
}

}  // namespace muster
