#pragma once

#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <ostream>
#include <thread>
#include <vector>

namespace muster {

// Output that never waits for its reader, so that an unread pager keeps nobody from the campaign.
// A short answer is held until Drain. A long one goes on through a temporary file, by a thread.
class Spool : private std::streambuf {
 public:
  explicit Spool(std::ostream& out);
  Spool(const Spool&) = delete;
  Spool& operator=(const Spool&) = delete;
  ~Spool() override { Drain(); }

  std::ostream& stream() { return stream_; }
  // Waits until the reader has taken everything.
  void Drain();

 private:
  int overflow(int letter) override;
  bool PutInFile(std::string_view bytes);
  void Pump(const std::stop_token& stop);

  std::ostream& out_;
  std::ostream stream_{this};
  std::vector<char> held_;

  std::mutex mutex_;
  std::condition_variable_any filled_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
  // The part of the file that is still to go.
  int64_t from_ = 0;
  int64_t to_ = 0;
  std::jthread pump_;
};

}  // namespace muster
