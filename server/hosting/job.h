#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <stop_token>

#include "campaign/caller.h"
#include "projections/report/report.h"
#include "proto/failure.h"

namespace muster {

// One request on its way through a server. A worker puts its report in, and whoever sent it takes
// the answer out, on another thread.
class Job : public Sink {
 public:
  // Makes the bytes of an answer: all of it or, `in_pieces`, each piece as it comes.
  struct Encoding {
    std::function<std::string(const pb::Answer&)> encode;
    bool in_pieces = false;
    bool failure_stands_alone = false;  // It takes the place of any pieces that are not yet taken.
  };

  // `ready` is called, on any thread, when there is something to take.
  Job(pb::Request request, Caller caller, Encoding encoding, std::function<void()> ready)
      : request_(std::move(request)),
        caller_(std::move(caller)),
        encoding_(std::move(encoding)),
        ready_(std::move(ready)) {}

  const pb::Request& request() const { return request_; }
  const Caller& caller() const { return caller_; }
  std::stop_token stop_token() const { return stop_.get_token(); }
  bool started() const { return started_; }
  bool ended() const { return ended_; }

  // For the worker. Start and Put throw Cancelled once the job is stopped. Put waits while the
  // sender is far behind.
  void Start();
  void Put(const pb::Block& block) override;
  void Give(pb::Block& block) override;
  void Finish(const pb::Answer& rest);

  // Stops the work, and ends the answer with that failure.
  void Stop(const Failure& why);

  struct Piece {
    std::string bytes;
    std::optional<int> exit_code;  // With the last.
  };
  Piece Take();

 private:
  void Conclude(const pb::Answer& answer);

  const pb::Request request_;
  const Caller caller_;
  const Encoding encoding_;
  const std::function<void()> ready_;
  std::stop_source stop_;
  std::atomic<bool> started_ = false;
  std::atomic<bool> ended_ = false;

  // Only the worker touches these.
  pb::Answer gathered_;
  size_t gathered_bytes_ = 0;
  std::chrono::steady_clock::time_point next_progress_;

  std::mutex mutex_;
  std::condition_variable_any taken_;
  Piece piece_;
};

}  // namespace muster
