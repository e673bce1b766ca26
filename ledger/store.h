#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "ledger/staging.h"
#include "ledger/torn_writes.h"
#include "proto/failure.h"

namespace muster {

// The next step after any damage to a campaign's primary data.
inline const Remedy kRestoreAdvice(
    "Put back a copy of the campaign's folder, or make it anew by cloning an archive.",
    Try("clone"));
inline const Remedy kRebuildAdvice("A rebuild works everything out again from the entries.",
                                   Try("rebuild"));

// Unwinds work that nobody waits for any longer. Whoever stopped it knows why.
struct Cancelled : std::exception {};

inline void ThrowIfStopped(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Cancelled();
}

// Sorted keys and values on RocksDB. Writes are staged: reads see them at once, and the disk sees
// all of them or none at Commit. One thread owns a store, and the caller keeps other processes
// away from one that is open for writing.
class Store {
 public:
  // RocksDB's column families. Entries and sealed bodies are primary. All else is derived, and can
  // be thrown away whole.
  enum Family : uint8_t { kPrimary, kDerived };
  enum class Mode : uint8_t {
    kRead,
    kWrite,
    kRebuild,  // Writes, with the derived family emptied first, however damaged it is.
    kCreate,
    kScratch,  // Creates a store that will be thrown away.
  };
  enum class Sees : uint8_t {
    kAll,
    kCommitted,  // A scan of this is the one thing that another thread may do.
    kUnflushed,  // What is committed, but so far only to write-ahead files.
  };
  // Gets each key, less the prefix that was asked for. Returns whether to go on; must not write.
  using Visitor = std::function<bool(std::string_view key, std::string_view value)>;

  // Only a store that is opened for reading may have anything `hidden`.
  Store(const std::filesystem::path& folder, Mode mode, const TornWrites& hidden = {});
  // A store for reading what `live` has committed by now. It is another thread's to own, and keeps
  // the database open. Its reads throw Cancelled once `stop` is requested. Any thread may take one
  // of a snapshot, and sees the same.
  static std::unique_ptr<Store> SnapshotOf(const Store& live, std::stop_token stop);
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store();

  std::optional<std::string> Get(Family family, std::string_view key) const;
  // Visits the keys that start with `prefix`, in order, from `prefix + from` on.
  void Scan(Family family, std::string_view prefix, std::string_view from, const Visitor& visit,
            Sees sees = Sees::kAll) const;
  // Of a family from which nothing is ever deleted.
  std::optional<std::string> LastKey(Family family) const;

  void Put(Family family, std::string_view key, std::string_view value);
  void Delete(Family family, std::string_view key);
  // For a key that was put just once since it was last deleted. It leaves nothing for scans to
  // step over, where Delete leaves a mark until the oldest file is next rewritten.
  void Retract(Family family, std::string_view key);
  size_t staged_bytes() const;

  // RollBack drops what was staged since the latest Mark or Commit.
  void Mark();
  void RollBack();
  // Makes all that is staged durable. If it throws, the write may or may not be there, and the
  // store is of no more use.
  void Commit() { Write(/*durably=*/true); }
  // Hands what is staged to RocksDB, for a long job that can be begun again. It is durable only
  // once it is flushed, and a crash loses it from some point on.
  void WriteUnlogged() { Write(/*durably=*/false); }

  // Lets it flush by itself when that is due. A flush would hide a gap, so look for one first.
  void TidyOnClosing();
  // Writes all that is committed to the tables, which are then its only record.
  void FlushToTables();
  // Empties the derived family, at once. Nothing may be staged.
  void DropDerived();

 private:
  struct Database;
  struct Snapshot;

  explicit Store(std::shared_ptr<Database> database);
  void Write(bool durably);

  std::shared_ptr<Database> database_;
  std::shared_ptr<Snapshot> snapshot_;
  std::stop_token stop_;
  std::array<Staging, 2> staged_;
};

}  // namespace muster
