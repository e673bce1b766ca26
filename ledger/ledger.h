#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "ledger/crypto.h"
#include "ledger/files.h"
#include "ledger/log.h"
#include "ledger/signed_note.h"
#include "ledger/store.h"

namespace muster {

// What only the referee may know.
struct Secrets {
  std::string origin;  // The log's name in its heads. Not secret, but part of the key.
  Hash signing_key;
  Hash dice;

  VerifyingKey verifier() const { return {.name = origin, .public_key = PublicKeyOf(signing_key)}; }
};

// A log's folder: the database, the signed head that it may never fall behind, and the secrets.
// Opening one waits until no other process is in the way, and calls `waiting` if that is long.
class Ledger {
 public:
  Ledger(std::filesystem::path folder, Store::Mode mode,
         const std::function<void()>& waiting = nullptr);
  // For reading what `live` has committed by now, on another thread.
  static std::unique_ptr<Ledger> SnapshotOf(const Ledger& live, std::stop_token stop);

  // Whether that is a ledger's folder, under whatever name.
  static bool IsAt(const std::filesystem::path& folder);
  // The stored head of a ledger that need not be open, and its size.
  static std::string HeadOf(const std::filesystem::path& folder);
  static uint64_t SizeOf(const std::filesystem::path& folder);

  // Lets other processes in. Only one that was opened for reading may, and it must read no more.
  void Unlock() { lock_.reset(); }

  Store& store() { return *store_; }
  Log& log() { return *log_; }

  // A copy has no secrets until it is given some. It can be read but not written.
  void MarkAsCopy();
  std::optional<Secrets> ReadSecrets() const;
  void WriteSecrets(const Secrets& secrets);

  // The signed head as it was last stored. A crash can leave it a request behind the log.
  std::string StoredHead() const;
  void StoreHead(std::string_view note);
  // Fails if the log has lost or changed an entry that the stored head covers.
  void CheckAgainstHead() const;
  std::string SignHead(const Secrets& secrets) const;

  // Makes the staged writes durable and then stores a head for them. If that fails, the failure
  // says whether they were written, and the ledger is of no more use.
  void Commit(const Secrets& secrets);

 private:
  Ledger(const Ledger& live, std::unique_ptr<Store> snapshot);
  // Leaves out a last write that a power cut tore.
  void Open(Store::Mode mode);
  void OpenStore(Store::Mode mode, const TornWrites& hidden = {});
  bool OpensWholeWithout(const TornWrites& torn);
  std::string_view FateOfWrite(uint32_t size);

  std::filesystem::path folder_;
  int format_ = 0;
  std::optional<Descriptor> lock_;
  std::optional<std::string> snapshot_head_;
  std::unique_ptr<Store> store_;
  std::unique_ptr<Log> log_;
};

}  // namespace muster
