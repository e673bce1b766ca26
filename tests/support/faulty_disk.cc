#include "tests/support/faulty_disk.h"

#include <rocksdb/env.h>
#include <rocksdb/file_system.h>

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>

#include "ledger/files.h"
#include "ledger/store_options.h"

namespace muster {

using rocksdb::IODebugContext;
using rocksdb::IOOptions;
using rocksdb::IOStatus;

class FaultyDisk::Files : public rocksdb::FileSystemWrapper {
 public:
  Files() : FileSystemWrapper(rocksdb::FileSystem::Default()) {}
  const char* Name() const override { return "FaultyDisk"; }

  void Fail(std::optional<Fault> fault, int steps) {
    const std::lock_guard lock(mutex_);
    fault_ = fault;
    steps_left_ = steps;
  }
  bool struck() const { return steps_left_ < 0; }

  void CutPower(Unsynced fate) {
    for (const auto& [name, synced] : std::exchange(synced_, {})) {
      const uintmax_t unsynced = std::filesystem::file_size(name) - synced;
      if (fate == Unsynced::kLost) std::filesystem::resize_file(name, synced);
      if (fate == Unsynced::kHalved) std::filesystem::resize_file(name, synced + (unsynced / 2));
      if (fate >= Unsynced::kZeros && unsynced > 0) Tear(name, synced, fate);
    }
    for (const auto& [name, before] : std::exchange(unsynced_names_, {})) {
      if (fate != Unsynced::kLost) continue;
      std::filesystem::remove(name);
      if (before) ReplaceFile(name, *before);
    }
  }

  IOStatus NewWritableFile(const std::string& name, const rocksdb::FileOptions& options,
                           std::unique_ptr<rocksdb::FSWritableFile>* file,
                           IODebugContext* debug) override {
    return Step(/*takes_room=*/true, [&] {
      NoteName(name);
      IOStatus status = target()->NewWritableFile(name, options, file, debug);
      *file = std::make_unique<File>(std::move(*file), *this, name);
      synced_[name] = 0;
      return status;
    });
  }

  IOStatus NewDirectory(const std::string& name, const IOOptions& options,
                        std::unique_ptr<rocksdb::FSDirectory>* folder,
                        IODebugContext* debug) override {
    IOStatus status = target()->NewDirectory(name, options, folder, debug);
    if (status.ok()) *folder = std::make_unique<Folder>(std::move(*folder), *this);
    return status;
  }

  IOStatus RenameFile(const std::string& from, const std::string& to, const IOOptions& options,
                      IODebugContext* debug) override {
    return Step(/*takes_room=*/false, [&] {
      NoteName(to);
      synced_.erase(to);
      if (synced_.contains(from)) synced_[to] = synced_.extract(from).mapped();
      return target()->RenameFile(from, to, options, debug);
    });
  }

  IOStatus DeleteFile(const std::string& name, const IOOptions& options,
                      IODebugContext* debug) override {
    return Step(/*takes_room=*/false, [&] {
      synced_.erase(name);
      return target()->DeleteFile(name, options, debug);
    });
  }

 private:
  class File : public rocksdb::FSWritableFileOwnerWrapper {
   public:
    File(std::unique_ptr<FSWritableFile> file, Files& disk, std::string name)
        : FSWritableFileOwnerWrapper(std::move(file)), disk_(disk), name_(std::move(name)) {}

    IOStatus Append(const rocksdb::Slice& bytes, const IOOptions& options,
                    IODebugContext* debug) override {
      const auto write = [&](size_t size) {
        return target()->Append({bytes.data(), size}, options, debug);
      };
      IOStatus status = disk_.Step(/*takes_room=*/true, [&] { return write(bytes.size()); });
      if (status.IsNoSpace()) write(bytes.size() / 2).PermitUncheckedError();
      return status;
    }
    IOStatus Append(const rocksdb::Slice& bytes, const IOOptions& options,
                    const rocksdb::DataVerificationInfo& /*info*/, IODebugContext* debug) override {
      return Append(bytes, options, debug);
    }
    // Only CutPower loses anything, so the real disk is spared its syncs.
    IOStatus Sync(const IOOptions& options, IODebugContext* debug) override {
      return disk_.Step(/*takes_room=*/false, [&] {
        disk_.synced_[name_] = GetFileSize(options, debug);
        return IOStatus::OK();
      });
    }
    IOStatus Fsync(const IOOptions& options, IODebugContext* debug) override {
      return Sync(options, debug);
    }

   private:
    Files& disk_;
    std::string name_;
  };

  class Folder : public rocksdb::FSDirectoryWrapper {
   public:
    Folder(std::unique_ptr<FSDirectory> folder, Files& disk)
        : FSDirectoryWrapper(std::move(folder)), disk_(disk) {}

    IOStatus Fsync(const IOOptions& /*options*/, IODebugContext* /*debug*/) override {
      return disk_.Step(/*takes_room=*/false, [&] {
        disk_.unsynced_names_.clear();
        return IOStatus::OK();
      });
    }
    IOStatus FsyncWithDirOptions(const IOOptions& options, IODebugContext* debug,
                                 const rocksdb::DirFsyncOptions& /*why*/) override {
      return Fsync(options, debug);
    }

   private:
    Files& disk_;
  };

  IOStatus Step(bool takes_room, const std::function<IOStatus()>& step) {
    const std::lock_guard lock(mutex_);
    if (!fault_ || --steps_left_ >= 0) return step();
    if (fault_ == Fault::kFull) return takes_room ? IOStatus::NoSpace("the disk is full") : step();
    return fault_ == Fault::kOnce && steps_left_ < -1 ? step()
                                                      : IOStatus::IOError("the disk failed");
  }

  // Spoils one of the pages after `synced`: each of them in turn, as the cuts go by.
  static void Tear(const std::filesystem::path& path, size_t synced, Unsynced fate) {
    constexpr size_t kPage = 4'096;
    static size_t cuts = 0;
    std::string bytes = ReadFile(path);
    const size_t pages = ((bytes.size() - 1) / kPage) - (synced / kPage) + 1;
    const size_t start = std::max(synced, ((synced / kPage) + (cuts++ % pages)) * kPage);
    const size_t end = std::min(bytes.size(), ((start / kPage) + 1) * kPage);
    std::string old;
    for (const auto& file : std::filesystem::directory_iterator(path.parent_path())) {
      const bool will_do =
          file.path() != path && file.path().extension() == ".log" && file.file_size() > 0;
      if (fate == Unsynced::kOldData && will_do) old = ReadFile(file);
    }
    old.resize(end - start, fate == Unsynced::kOldData ? 'x' : '\0');
    ReplaceFile(path, bytes.replace(start, old.size(), old));
  }

  void NoteName(const std::string& name) {
    unsynced_names_.try_emplace(
        name, std::filesystem::exists(name) ? std::optional(ReadFile(name)) : std::nullopt);
  }

  std::mutex mutex_;
  std::optional<Fault> fault_;
  int steps_left_ = 0;
  std::map<std::string, uintmax_t> synced_;  // How much of each file that was written.
  // What each name stood for when its folder was last synced.
  std::map<std::string, std::optional<std::string>> unsynced_names_;
};

// RocksDB sleeps for a second after each failure in the background.
class ImpatientEnv : public rocksdb::EnvWrapper {
 public:
  explicit ImpatientEnv(const std::shared_ptr<rocksdb::FileSystem>& files)
      : EnvWrapper(rocksdb::NewCompositeEnv(files)) {
    file_system_ = files;
  }
  void SleepForMicroseconds(int /*time*/) override {}
};

struct FaultyDisk::Parts {
  std::shared_ptr<Files> files = std::make_shared<Files>();
  ImpatientEnv env{files};
};

FaultyDisk::FaultyDisk() : parts_(std::make_unique<Parts>()) { DatabaseEnv() = &parts_->env; }
FaultyDisk::~FaultyDisk() { DatabaseEnv() = rocksdb::Env::Default(); }

void FaultyDisk::Fail(Fault fault, int steps) { parts_->files->Fail(fault, steps); }

bool FaultyDisk::Mend() {
  const bool struck = parts_->files->struck();
  parts_->files->Fail(std::nullopt, 0);
  return struck;
}

void FaultyDisk::CutPower(Unsynced fate) { parts_->files->CutPower(fate); }

}  // namespace muster
