#include "ledger/system.h"

#include <fcntl.h>
#include <semaphore.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <future>
#include <thread>

namespace muster {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void ThrowErrno(const fs::path& path) {
  throw fs::filesystem_error("", path, std::error_code(errno, std::generic_category()));
}

int FlagsFor(Descriptor::Mode mode) {
  switch (mode) {
    case Descriptor::Mode::kRead: return O_RDONLY;
    case Descriptor::Mode::kFolder: return O_RDONLY | O_DIRECTORY;
    case Descriptor::Mode::kChange: return O_RDWR | O_NOFOLLOW;
    case Descriptor::Mode::kAppend: return O_RDWR | O_CREAT | O_APPEND | O_NOFOLLOW;
    case Descriptor::Mode::kReplace: break;
  }
  return O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW;
}

sem_t interrupted;
std::atomic<int> interrupted_by;

}  // namespace

Descriptor::Descriptor(fs::path path, Mode mode)
    : path_(std::move(path)),
      descriptor_(open(path_.c_str(), FlagsFor(mode) | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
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

void Descriptor::Seek(size_t offset) const { Check(lseek(descriptor_, offset, SEEK_SET) >= 0); }

void Descriptor::Lock(bool exclusive, const std::function<void()>& waiting) const {
  if (TryLock(exclusive)) return;
  auto locked = std::async(std::launch::async,
                           [&] { Check(flock(descriptor_, exclusive ? LOCK_EX : LOCK_SH) == 0); });
  if (waiting && locked.wait_for(std::chrono::seconds(1)) == std::future_status::timeout) waiting();
  locked.get();
}

bool Descriptor::TryLock(bool exclusive) const {
  const bool locked = flock(descriptor_, (exclusive ? LOCK_EX : LOCK_SH) | LOCK_NB) == 0;
  Check(locked || errno == EWOULDBLOCK);
  return locked;
}

fs::path Descriptor::PinnedPath() const { return "/proc/self/fd/" + std::to_string(descriptor_); }

void Descriptor::Check(bool succeeded) const {
  if (!succeeded) ThrowErrno(path_);
}

fs::path MakeFreshFolder(const fs::path& stem) {
  std::string name = stem.string() + std::string(kFreshLetters, 'X');
  if (mkdtemp(name.data()) == nullptr) ThrowErrno(stem.parent_path());
  return name;
}

// A signal's handler may do next to nothing, so it wakes a thread.
void BeforeInterruption(void (*last)()) {
  sem_init(&interrupted, /*pshared=*/0, 0);
  std::thread([last] {
    while (sem_wait(&interrupted) != 0) std::this_thread::yield();
    last();
    std::signal(interrupted_by, SIG_DFL);
    std::raise(interrupted_by);
  }).detach();

  const auto wake = [](int signal) {
    interrupted_by = signal;
    sem_post(&interrupted);
  };
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, wake) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

}  // namespace muster
