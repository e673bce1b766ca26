// Files and folders that are either whole or absent, even after a power cut. A failure of the
// system is thrown as std::filesystem::filesystem_error.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace muster {

[[noreturn]] void ThrowErrno(const std::filesystem::path& path);

// An open file or folder.
class Descriptor {
 public:
  Descriptor(std::filesystem::path path, int flags, unsigned permissions = 0);
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();

  // Reads until the end, or until more than `limit` bytes have come.
  std::string Read(size_t limit) const;
  void Write(std::string_view bytes) const;
  void Sync() const;
  // Leaves out what only says when the file was changed.
  void SyncContents() const;
  // Waits its turn. The lock lasts until the file is closed or the process dies. On NFS, an
  // exclusive lock needs a file that is open for writing.
  void Lock(bool exclusive) const;
  // Takes an exclusive lock if that needs no wait.
  bool TryLock() const;

 private:
  void Check(bool succeeded) const;

  std::filesystem::path path_;
  int descriptor_;
};

std::string ReadFile(const std::filesystem::path& path, size_t limit = SIZE_MAX);
// Empty if there is no such file.
std::string ReadIfThere(const std::filesystem::path& path);

void ReplaceFile(const std::filesystem::path& path, std::string_view contents);
// The same in a fraction of the time, if the file has no other name, keeps its size and fits the
// one sector that a disk writes whole.
void OverwriteFile(const std::filesystem::path& path, std::string_view contents);
// Makes the name `path` durable in its folder.
void SyncName(const std::filesystem::path& path);

}  // namespace muster
