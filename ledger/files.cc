#include "ledger/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <utility>

#include "ledger/drafts.h"

namespace muster {

namespace fs = std::filesystem;

void ThrowErrno(const fs::path& path) {
  throw fs::filesystem_error("", path, std::error_code(errno, std::generic_category()));
}

Descriptor::Descriptor(fs::path path, int flags, unsigned permissions)
    : path_(std::move(path)), descriptor_(open(path_.c_str(), flags | O_CLOEXEC, permissions)) {
  Check(descriptor_ >= 0);
}

Descriptor::~Descriptor() { close(descriptor_); }

std::string Descriptor::Read(size_t limit) const {
  std::string contents;
  std::array<char, 16384> buffer;
  while (contents.size() <= limit) {
    const ssize_t count = read(descriptor_, buffer.data(), buffer.size());
    Check(count >= 0);
    if (count == 0) break;
    contents.append(buffer.data(), count);
  }
  return contents;
}

void Descriptor::Write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor_, bytes.data(), bytes.size());
    Check(count >= 0);
    bytes.remove_prefix(count);
  }
}

void Descriptor::Sync() const { Check(fsync(descriptor_) == 0); }

void Descriptor::SyncContents() const { Check(fdatasync(descriptor_) == 0); }

void Descriptor::Lock(bool exclusive) const {
  Check(flock(descriptor_, exclusive ? LOCK_EX : LOCK_SH) == 0);
}

bool Descriptor::TryLock() const { return flock(descriptor_, LOCK_EX | LOCK_NB) == 0; }

void Descriptor::Check(bool succeeded) const {
  if (!succeeded) ThrowErrno(path_);
}

std::string ReadFile(const fs::path& path, size_t limit) {
  return Descriptor(path, O_RDONLY).Read(limit);
}

std::string ReadIfThere(const fs::path& path) { return fs::exists(path) ? ReadFile(path) : ""; }

void ReplaceFile(const fs::path& path, std::string_view contents) {
  DraftFile file(path);
  file.Write(contents);
  file.Keep();
}

void OverwriteFile(const fs::path& path, std::string_view contents) {
  constexpr size_t kSector = 512;
  std::error_code missing;
  if (contents.size() > kSector || fs::file_size(path, missing) != contents.size() ||
      fs::hard_link_count(path) > 1) {
    return ReplaceFile(path, contents);
  }
  const Descriptor file(path, O_WRONLY | O_NOFOLLOW);
  file.Write(contents);
  file.SyncContents();
}

void SyncName(const fs::path& path) {
  Descriptor(fs::absolute(path).parent_path(), O_RDONLY | O_DIRECTORY).Sync();
}

}  // namespace muster
