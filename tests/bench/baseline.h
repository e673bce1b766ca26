#pragma once

#include <sqlite3.h>

#include <filesystem>
#include <functional>
#include <memory>

#include "campaign/campaign.h"

namespace muster {

// The usual way to build such a ledger, done well: SQLite in WAL mode with full sync, prepared
// statements, a row for each event and an index by subject. It holds all that the entries do.
class Baseline {
 public:
  using Visitor = std::function<void(const pb::Event&, const Stamp&)>;

  Baseline(const std::filesystem::path& file, Campaign& source);

  // The live events, in order: all of them, or one subject's up to a date.
  void Replay(const Visitor& visit) const;
  void Replay(Id subject, Day at, const Visitor& visit) const;
  // Appends an entry, in a transaction of its own.
  void Commit(const pb::Entry& entry);

 private:
  using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

  void Add(pb::Entry entry, bool is_void);
  void Execute(const char* sql) const;
  Statement Prepare(const char* sql) const;
  static void Visit(const Statement& rows, const Visitor& visit);

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> db_{nullptr, sqlite3_close};
  Statement add_entry_{nullptr, sqlite3_finalize};
  Statement add_event_{nullptr, sqlite3_finalize};
  Statement begin_{nullptr, sqlite3_finalize};
  Statement commit_{nullptr, sqlite3_finalize};
  EntryNumber size_ = 0;
};

}  // namespace muster
