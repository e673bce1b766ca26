#include "ledger/drafts.h"

#include <cstdlib>
#include <map>
#include <mutex>

namespace muster {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kDraftPrefix = "muster-draft-unfinished-";

// The drafts of this process.
class OpenDrafts {
 public:
  // It is never destroyed, since a signal may come while the process ends.
  static OpenDrafts& Get() {
    static auto* const drafts = new OpenDrafts;
    return *drafts;
  }

  void Add(const fs::path& draft, bool with_parent = false) {
    const std::lock_guard lock(mutex_);
    with_parent_[draft] = with_parent;
  }

  void Keep(const fs::path& draft, const fs::path& name) {
    const std::lock_guard lock(mutex_);
    fs::rename(draft, name);
    with_parent_.erase(draft);
  }

  void Remove(const fs::path& draft) {
    const std::lock_guard lock(mutex_);
    if (const auto open = with_parent_.extract(draft)) Erase(draft, open.mapped());
  }

  // No other thread gets any further with a draft afterwards.
  void RemoveAllForGood() {
    mutex_.lock();
    for (const auto& [draft, with_parent] : with_parent_) Erase(draft, with_parent);
  }

 private:
  static void Erase(const fs::path& draft, bool with_parent) {
    // Another thread may be adding files to it.
    std::error_code error;
    for (int tries = 0; tries < 10 && fs::exists(draft, error); ++tries) {
      fs::remove_all(draft, error);
    }
    if (with_parent) fs::remove(draft.parent_path(), error);
  }

  std::mutex mutex_;
  std::map<fs::path, bool> with_parent_;
};

void RemoveAbandoned(const fs::path& parent) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(parent, ignored)) {
    const std::string name = entry.path().filename();
    if (!name.starts_with(kDraftPrefix) || name.size() != kDraftPrefix.size() + kFreshLetters ||
        entry.symlink_status(ignored).permissions() != fs::perms::owner_all) {
      continue;
    }
    try {
      const Descriptor folder(entry, Descriptor::Mode::kFolder);
      if (folder.TryLock(/*exclusive=*/true)) fs::remove_all(entry, ignored);
    } catch (const fs::filesystem_error&) {
      continue;  // It is another user's, or has just gone.
    }
  }
}

}  // namespace

DraftFolder::DraftFolder(const fs::path& parent) {
  const bool made_parent = fs::create_directories(parent);
  RemoveAbandoned(parent);
  // Until it is locked, another process may take it for abandoned.
  while (!in_use_ || !fs::exists(path_)) {
    path_ = MakeFreshFolder(parent / kDraftPrefix);
    try {
      in_use_.emplace(path_, Descriptor::Mode::kFolder).Lock(/*exclusive=*/false);
    } catch (const fs::filesystem_error& error) {
      if (error.code() != std::errc::no_such_file_or_directory) throw;
    }
  }
  OpenDrafts::Get().Add(path_, made_parent);
}

DraftFolder::~DraftFolder() { OpenDrafts::Get().Remove(path_); }

void DraftFolder::KeepAs(const fs::path& name) {
  SyncName(path_ / ".");
  OpenDrafts::Get().Keep(path_, name);
  SyncName(name);
}

DraftFile::DraftFile(const fs::path& path)
    : path_(path), draft_(path.string() + kSuffix), file_(draft_, Descriptor::Mode::kReplace) {
  OpenDrafts::Get().Add(draft_);
}

DraftFile::~DraftFile() { OpenDrafts::Get().Remove(draft_); }

void DraftFile::Keep() {
  file_.Sync();
  OpenDrafts::Get().Keep(draft_, path_);
}

void RemoveDraftsIfInterrupted() {
  BeforeInterruption([] { OpenDrafts::Get().RemoveAllForGood(); });
}

}  // namespace muster
