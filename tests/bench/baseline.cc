#include "tests/bench/baseline.h"

namespace muster {
namespace {

void Run(sqlite3_stmt* statement) {
  if (sqlite3_step(statement) != SQLITE_DONE) throw std::runtime_error("SQLite refused a row");
  sqlite3_reset(statement);
}

void Insert(sqlite3_stmt* statement, std::initializer_list<int64_t> numbers,
            const std::string& bytes) {
  int column = 0;
  for (const int64_t number : numbers) sqlite3_bind_int64(statement, ++column, number);
  sqlite3_bind_blob64(statement, ++column, bytes.data(), bytes.size(), nullptr);
  Run(statement);
}

}  // namespace

Baseline::Baseline(const std::filesystem::path& file, Campaign& source) {
  sqlite3* db = nullptr;
  sqlite3_open_v2(file.c_str(), &db,
                  SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
  db_.reset(db);
  Execute(R"(PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
             CREATE TABLE entries (number INTEGER PRIMARY KEY, rest BLOB);
             CREATE TABLE events (id INTEGER PRIMARY KEY, entry INTEGER, date INTEGER, void INTEGER, subject INTEGER, event BLOB);
             BEGIN)");
  add_entry_ = Prepare("INSERT INTO entries VALUES (?, ?)");
  add_event_ = Prepare("INSERT INTO events VALUES (NULL, ?, ?, ?, ?, ?)");
  const Log& log = source.ledger().log();
  log.ForEach(1, log.size(), [&](EntryNumber number, std::string_view bytes) {
    Add(ParseEntry(bytes, number), source.books().history().VoidedBy(number).has_value());
  });
  Execute("CREATE INDEX by_subject ON events (subject); COMMIT; PRAGMA wal_checkpoint(TRUNCATE)");
  begin_ = Prepare("BEGIN");
  commit_ = Prepare("COMMIT");
}

void Baseline::Commit(const pb::Entry& entry) {
  Run(begin_.get());
  Add(entry, /*is_void=*/false);
  Run(commit_.get());
}

void Baseline::Add(pb::Entry entry, bool is_void) {
  entry.set_number(++size_);
  for (const pb::Event& event : entry.body().events()) {
    Insert(add_event_.get(), {size_, entry.date(), is_void ? 1 : 0, event.subject()},
           event.SerializeAsString());
  }
  if (entry.has_body()) entry.mutable_body()->clear_events();
  Insert(add_entry_.get(), {size_}, entry.SerializeAsString());
}

void Baseline::Replay(const Visitor& visit) const {
  Visit(Prepare("SELECT entry, date, event FROM events WHERE NOT void ORDER BY id"), visit);
}

void Baseline::Replay(Id subject, Day at, const Visitor& visit) const {
  const Statement rows = Prepare(
      "SELECT entry, date, event FROM events WHERE subject = ? AND date <= ? AND NOT void ORDER BY "
      "id");
  sqlite3_bind_int64(rows.get(), 1, subject);
  sqlite3_bind_int64(rows.get(), 2, at.number);
  Visit(rows, visit);
}

// An arena is the quickest way to parse here too.
void Baseline::Visit(const Statement& rows, const Visitor& visit) {
  std::vector<char> memory(size_t{1} << 20U);
  google::protobuf::Arena arena(memory.data(), memory.size());
  for (int row = 0; sqlite3_step(rows.get()) == SQLITE_ROW; ++row) {
    if (row % 256 == 0) arena.Reset();
    auto* event = google::protobuf::Arena::CreateMessage<pb::Event>(&arena);
    const void* bytes = sqlite3_column_blob(rows.get(), 2);
    event->ParseFromArray(bytes, sqlite3_column_bytes(rows.get(), 2));
    visit(*event, {.entry = static_cast<EntryNumber>(sqlite3_column_int64(rows.get(), 0)),
                   .date = {sqlite3_column_int(rows.get(), 1)}});
  }
}

void Baseline::Execute(const char* sql) const {
  if (sqlite3_exec(db_.get(), sql, nullptr, nullptr, nullptr) != SQLITE_OK) {
    throw std::runtime_error(sqlite3_errmsg(db_.get()));
  }
}

Baseline::Statement Baseline::Prepare(const char* sql) const {
  sqlite3_stmt* statement = nullptr;
  if (sqlite3_prepare_v2(db_.get(), sql, -1, &statement, nullptr) != SQLITE_OK) {
    throw std::runtime_error(sqlite3_errmsg(db_.get()));
  }
  return {statement, sqlite3_finalize};
}

}  // namespace muster
