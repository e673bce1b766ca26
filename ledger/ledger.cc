#include "ledger/ledger.h"

#include <fmt/core.h>

#include <sstream>
#include <utility>

#include "ledger/format.h"
#include "proto/failure.h"

namespace muster {
namespace {

constexpr const char* kFormatFile = "format";
constexpr const char* kHeadFile = "head";
constexpr const char* kSecretsFile = "keys";
constexpr const char* kCopyFile = "copy";
constexpr const char* kFormatPrefix = "Muster campaign, format ";
constexpr const char* kLockFile = "lock";

std::string FormatLine(int format) { return fmt::format("{}{}\n", kFormatPrefix, format); }

int ReadFormat(const std::filesystem::path& file) {
  const std::string line = ReadIfThere(file);
  int format = 0;
  if (line.starts_with(kFormatPrefix)) {
    std::istringstream(line.substr(std::string_view(kFormatPrefix).size())) >> format;
  }
  if (format > kFormat) {
    Damaged(fmt::format("This campaign has format {}: it was written by a newer Muster.", format),
            fmt::format("This Muster reads format {}. Upgrade it.", kFormat));
  }
  if (format >= 1 && line == FormatLine(format)) return format;
  Damaged(fmt::format("{} is missing or damaged.", file.string()), kRestoreAdvice);
}

// A campaign's folder may be kept in git, which must never be given the keys.
void HideFromGit(const std::filesystem::path& folder) {
  if (std::filesystem::exists(folder / ".gitignore")) return;
  ReplaceFile(folder / ".gitignore",
              "# This folder holds secret keys. Back it up with `muster export archive`.\n*\n");
}

}  // namespace

Ledger::Ledger(std::filesystem::path folder, Store::Mode mode, const std::function<void()>& waiting)
    : folder_(std::move(folder)) {
  if (mode == Store::Mode::kCreate) ReplaceFile(folder_ / kFormatFile, FormatLine(kFormat));
  format_ = ReadFormat(folder_ / kFormatFile);
  const bool writes = mode != Store::Mode::kRead;
  {
    using enum Descriptor::Mode;
    // Whoever is next holds the turnstile, so that readers cannot keep a writer out for ever.
    const Descriptor turnstile(folder_ / kFormatFile, writes ? kChange : kRead);
    turnstile.Lock(/*exclusive=*/writes, waiting);
    // RocksDB turns a second writer away, and leaves a reader beside a writer undefined.
    // A format 1 folder has no lock file, and may be read-only. Holding the turnstile serves as
    // well.
    const bool has_lock = writes || std::filesystem::exists(folder_ / kLockFile);
    lock_.emplace(folder_ / (has_lock ? kLockFile : kFormatFile), writes ? kAppend : kRead)
        .Lock(/*exclusive=*/writes, waiting);
  }
  if (writes) HideFromGit(folder_);
  try {
    Open(mode);
    // A write that was cut off may be readable and yet not on the disk. Nothing may be built on it
    // until it is.
    if (mode == Store::Mode::kWrite && SizeOf(folder_) < log_->size()) store_->FlushToTables();
  } catch (const Failure& failure) {
    if (mode != Store::Mode::kWrite) throw;
    Damaged(fmt::format("{} Nothing was written.", failure.what()), failure.remedy());
  }
}

Ledger::Ledger(const Ledger& live, std::unique_ptr<Store> snapshot)
    : folder_(live.folder_),
      snapshot_head_(live.StoredHead()),
      store_(std::move(snapshot)),
      log_(std::make_unique<Log>(*store_, *store_)) {}

std::unique_ptr<Ledger> Ledger::SnapshotOf(const Ledger& live, std::stop_token stop) {
  return std::unique_ptr<Ledger>(
      new Ledger(live, Store::SnapshotOf(*live.store_, std::move(stop))));
}

std::string Ledger::HeadOf(const std::filesystem::path& folder) {
  return ReadIfThere(folder / kHeadFile);
}

uint64_t Ledger::SizeOf(const std::filesystem::path& folder) {
  return Checkpoint::SizeIn(HeadOf(folder));
}

bool Ledger::IsAt(const std::filesystem::path& folder) {
  std::error_code unreadable;
  return std::filesystem::is_regular_file(folder / kFormatFile, unreadable) &&
         ReadFile(folder / kFormatFile, 0).starts_with(kFormatPrefix);
}

void Ledger::Open(Store::Mode mode) {
  try {
    OpenStore(mode);
  } catch (const Failure&) {
    const TornWrites torn = TornWrites::In(folder_ / "db");
    if (!OpensWholeWithout(torn)) throw;
    if (mode == Store::Mode::kRead) return;
    torn.CutOff();
    OpenStore(mode);
  }
}

void Ledger::OpenStore(Store::Mode mode, const TornWrites& hidden) {
  log_.reset();
  store_.reset();
  store_ = std::make_unique<Store>(folder_ / "db", mode, hidden);
  log_ = std::make_unique<Log>(*store_, *store_);
  log_->CheckForGaps();
  if (mode != Store::Mode::kRead) store_->TidyOnClosing();
}

// A write is acknowledged only once the stored head covers it, so what lies past that may go.
bool Ledger::OpensWholeWithout(const TornWrites& torn) {
  const uint64_t acknowledged = SizeOf(folder_);
  if (torn.empty() || acknowledged == 0) return false;
  try {
    OpenStore(Store::Mode::kRead, torn);
  } catch (const Failure&) {
    return false;
  }
  return log_->size() >= acknowledged;
}

void Ledger::MarkAsCopy() { ReplaceFile(folder_ / kCopyFile, "A read-only copy, without keys.\n"); }

std::optional<Secrets> Ledger::ReadSecrets() const {
  const std::filesystem::path file = folder_ / kSecretsFile;
  if (!std::filesystem::exists(file) && std::filesystem::exists(folder_ / kCopyFile)) {
    return std::nullopt;
  }
  std::istringstream lines(ReadIfThere(file));
  const auto next_key = [&] {
    std::string line;
    lines >> line;
    const auto key = Hash::From(FromBase64(line).value_or(""));
    if (!key) {
      Damaged(fmt::format("{} is missing or damaged.", file.string()),
              {"Put back a copy of it, or go on under new keys.", Try("adopt")});
    }
    return *key;
  };
  Secrets secrets;
  lines >> secrets.origin;
  secrets.signing_key = next_key();
  secrets.dice = next_key();
  return secrets;
}

void Ledger::WriteSecrets(const Secrets& secrets) {
  ReplaceFile(folder_ / kSecretsFile,
              fmt::format("{}\n{}\n{}\n", secrets.origin, Base64(secrets.signing_key.view()),
                          Base64(secrets.dice.view())));
  std::filesystem::remove(folder_ / kCopyFile);
  SyncName(folder_ / kSecretsFile);
}

std::string Ledger::StoredHead() const {
  return snapshot_head_ ? *snapshot_head_ : ReadIfThere(folder_ / kHeadFile);
}

void Ledger::StoreHead(std::string_view note) { OverwriteFile(folder_ / kHeadFile, note); }

void Ledger::CheckAgainstHead() const {
  const auto head = Checkpoint::Parse(StoredHead());
  if (!head) {
    Damaged(
        fmt::format("{} is missing or damaged, so nothing shows that the log is whole.",
                    (folder_ / kHeadFile).string()),
        {"Put back a copy of it, or accept the log as it stands by a rebuild.", Try("rebuild")});
  }
  if (head->tree.size > log_->size()) {
    Damaged(fmt::format("The log ends at entry {}, but its signed head covers {} entries.",
                        log_->size(), head->tree.size),
            kRestoreAdvice);
  }
  if (log_->tree().Head(head->tree.size) != head->tree) {
    Damaged("The log does not match its signed head.",
            {"Verify it, to find the entry that was changed.", Try("verify")});
  }
}

std::string Ledger::SignHead(const Secrets& secrets) const {
  const Checkpoint head{.origin = secrets.origin, .tree = log_->tree().Head(log_->size())};
  return head.SignedWith(secrets.signing_key);
}

// A write that reports failure may still be there.
std::string_view Ledger::FateOfWrite(uint32_t size) {
  try {
    Open(Store::Mode::kRead);
  } catch (const Failure&) {
    return "Look at the log before you repeat the command.";
  }
  return log_->size() == size ? "The command is in the log all the same, so do not repeat it."
                              : "Nothing was written.";
}

void Ledger::Commit(const Secrets& secrets) {
  const uint32_t size = log_->size();
  const std::string head = SignHead(secrets);
  // An older Muster must be turned away before there is an entry that it would misread.
  if (format_ < kFormat) OverwriteFile(folder_ / kFormatFile, FormatLine(kFormat));
  format_ = kFormat;
  try {
    store_->Commit();
  } catch (const Failure& failure) {
    Damaged(fmt::format("{} {}", failure.what(), FateOfWrite(size)), failure.remedy());
  }
  try {
    StoreHead(head);
  } catch (const std::filesystem::filesystem_error& error) {
    Damaged(fmt::format("The command is in the log, but its head could not be stored ({}).",
                        error.code().message()),
            "Do not repeat the command. Check that the disk has room.");
  }
}

}  // namespace muster
