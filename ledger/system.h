// Every call that the ledger makes to the operating system, beyond the standard library's. A
// failure is thrown as std::filesystem::filesystem_error.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace muster {

// An open file or folder. A file that it makes is for its owner alone.
class Descriptor {
 public:
  enum class Mode : uint8_t {
    kRead,
    kFolder,
    kChange,  // Reads and writes one that is there.
    kAppend,  // Makes it if it must.
    kReplace,
  };

  Descriptor(std::filesystem::path path, Mode mode);
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();

  // Reads until the end, or until more than `limit` bytes have come.
  std::string Read(size_t limit) const;
  void Seek(size_t offset) const;
  void Write(std::string_view bytes) const;
  void Sync() const;
  // Leaves out what only says when the file was changed.
  void SyncContents() const;

  // Waits its turn, and says so to `waiting` if that takes a second. The lock lasts until the file
  // is closed or the process dies. On NFS, an exclusive lock needs a file that is open for writing.
  void Lock(bool exclusive, const std::function<void()>& waiting = nullptr) const;
  // Takes the lock if that needs no wait.
  bool TryLock(bool exclusive) const;

  // A path that leads to this very folder for as long as it is open, wherever it is moved.
  std::filesystem::path PinnedPath() const;

 private:
  void Check(bool succeeded) const;

  std::filesystem::path path_;
  int descriptor_;
};

// Makes a folder for its owner alone, whose name is `stem` and this many more letters.
inline constexpr size_t kFreshLetters = 6;
std::filesystem::path MakeFreshFolder(const std::filesystem::path& stem);

// From now on, Ctrl-C and the like run `last`, on a thread of its own, before they end the process.
void BeforeInterruption(void (*last)());

}  // namespace muster
