// Files and folders that are either whole or absent, even after a power cut. A failure of the
// system is thrown as std::filesystem::filesystem_error.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace muster {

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
  // Waits its turn. The lock lasts until the file is closed or the process dies.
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

// A private folder with a fresh name, removed with its contents unless it is kept.
class DraftFolder {
 public:
  explicit DraftFolder(const std::filesystem::path& parent);
  DraftFolder(const DraftFolder&) = delete;
  DraftFolder& operator=(const DraftFolder&) = delete;
  ~DraftFolder();

  const std::filesystem::path& path() const { return path_; }
  void KeepAs(const std::filesystem::path& name);

 private:
  std::filesystem::path path_;
};

// A file that takes the place of `path` only when it is kept. Only its owner can read it.
class DraftFile {
 public:
  static constexpr const char* kSuffix = ".muster-draft";

  explicit DraftFile(const std::filesystem::path& path);
  DraftFile(const DraftFile&) = delete;
  DraftFile& operator=(const DraftFile&) = delete;
  ~DraftFile();

  void Write(std::string_view bytes) const { file_.Write(bytes); }
  void Keep();

 private:
  std::filesystem::path path_;
  std::filesystem::path draft_;
  Descriptor file_;
};

void ReplaceFile(const std::filesystem::path& path, std::string_view contents);
// The same in a fraction of the time, if the file has no other name, keeps its size and fits the
// one sector that a disk writes whole.
void OverwriteFile(const std::filesystem::path& path, std::string_view contents);
// Makes the name `path` durable in its folder.
void SyncName(const std::filesystem::path& path);

}  // namespace muster
