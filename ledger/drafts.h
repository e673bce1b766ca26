// Files and folders in the making, which leave nothing behind unless they are kept.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "ledger/files.h"

namespace muster {

// A private folder with a fresh name. Making one clears away any beside it whose process died.
class DraftFolder {
 public:
  // Makes `parent` if it must, and then removes that too unless something is kept in it.
  explicit DraftFolder(const std::filesystem::path& parent);
  DraftFolder(const DraftFolder&) = delete;
  DraftFolder& operator=(const DraftFolder&) = delete;
  ~DraftFolder();

  const std::filesystem::path& path() const { return path_; }
  void KeepAs(const std::filesystem::path& name);

 private:
  std::filesystem::path path_;
  std::optional<Descriptor> in_use_;  // Locked for as long as its process lives.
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

// From now on, Ctrl-C and the like remove the process's drafts before they end it.
void RemoveDraftsIfInterrupted();

}  // namespace muster
