#include "ledger/files.h"

#include <utility>

#include "ledger/drafts.h"

namespace muster {

namespace fs = std::filesystem;

std::string ReadFile(const fs::path& path, size_t limit) {
  return Descriptor(path, Descriptor::Mode::kRead).Read(limit);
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
  PatchFile(path, 0, contents);
}

void PatchFile(const fs::path& path, size_t offset, std::string_view bytes) {
  const Descriptor file(path, Descriptor::Mode::kChange);
  file.Seek(offset);
  file.Write(bytes);
  file.SyncContents();
}

void AppendToFile(const fs::path& path, std::string_view bytes) {
  const Descriptor file(path, Descriptor::Mode::kAppend);
  file.Write(bytes);
  file.Sync();
  SyncName(path);
}

void SyncName(const fs::path& path) {
  Descriptor(fs::absolute(path).parent_path(), Descriptor::Mode::kFolder).Sync();
}

}  // namespace muster
