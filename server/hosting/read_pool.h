#pragma once

#include <list>
#include <thread>

#include "server/hosting/job.h"

namespace muster {

// The threads that answer reads. Nobody can take them all: each person has a few at a time, and
// some are kept for the referees.
class ReadPool {
 public:
  // `work` must finish the job, and must not throw.
  void Submit(std::shared_ptr<Job> job, std::function<void()> work);

  // Gives the reads that it has this long to end, stops the rest, and waits until all that their
  // work held is let go. This must come before the pool's end.
  void Drain(std::chrono::milliseconds grace, const Failure& why);

 private:
  struct Read {
    std::shared_ptr<Job> job;
    std::function<void()> work;
  };

  // If a read may start, sees that a thread is free for it.
  void WakeOne();
  void Serve(const std::stop_token& stop);
  std::list<Read>::iterator NextInTurn();

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::condition_variable emptied_;
  std::list<Read> queued_;
  std::list<Read> running_;
  std::vector<std::jthread> threads_;  // Last, so that they end first.
};

}  // namespace muster
