#include "cli/spool.h"

namespace muster {
namespace {

constexpr size_t kHeldBytes = size_t{64} << 10U;

}  // namespace

Spool::Spool(std::ostream& out) : out_(out), held_(kHeldBytes) {
  setp(held_.data(), held_.data() + held_.size());
}

void Spool::Drain() {
  pump_ = {};
  out_.write(pbase(), pptr() - pbase()).flush();
  setp(pbase(), epptr());
}

int Spool::overflow(int letter) {
  // With no room for the file, the reader must be waited for after all.
  if (!PutInFile({pbase(), pptr()})) Drain();
  setp(pbase(), epptr());
  return letter == traits_type::eof() ? 0 : sputc(static_cast<char>(letter));
}

bool Spool::PutInFile(std::string_view bytes) {
  const std::lock_guard lock(mutex_);
  if (!file_) {
    file_.reset(std::tmpfile());
    if (!file_ || std::setvbuf(file_.get(), nullptr, _IONBF, 0) != 0) return false;
  }
  if (from_ == to_) from_ = to_ = 0;
  if (std::fseek(file_.get(), to_, SEEK_SET) != 0 ||
      std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) {
    return false;
  }
  to_ += std::ssize(bytes);
  if (!pump_.joinable()) pump_ = std::jthread([this](const std::stop_token& stop) { Pump(stop); });
  filled_.notify_one();
  return true;
}

// It empties the file before it stops.
void Spool::Pump(const std::stop_token& stop) {
  std::vector<char> bytes(kHeldBytes);
  std::unique_lock lock(mutex_);
  while (filled_.wait(lock, stop, [&] { return from_ < to_; })) {
    const bool read = std::fseek(file_.get(), from_, SEEK_SET) == 0 &&
                      std::fread(bytes.data(), bytes.size(), 1, file_.get()) == 1;
    from_ += std::ssize(bytes);
    lock.unlock();
    if (!read) out_.setstate(std::ios::badbit);
    out_.write(bytes.data(), std::ssize(bytes));
    lock.lock();
  }
}

}  // namespace muster
