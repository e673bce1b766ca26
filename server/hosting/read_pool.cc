#include "server/hosting/read_pool.h"

#include <algorithm>

namespace muster {
namespace {

constexpr size_t kMostReaders = 32;
constexpr int kMostForAllPlayers = 24;
constexpr int kMostForAPlayer = 2;
constexpr int kMostForAReferee = 8;

}  // namespace

void ReadPool::Submit(std::shared_ptr<Job> job, std::function<void()> work) {
  const std::lock_guard lock(mutex_);
  queued_.push_back({.job = std::move(job), .work = std::move(work)});
  WakeOne();
}

void ReadPool::WakeOne() {
  if (NextInTurn() == queued_.end()) return;
  if (threads_.size() == running_.size() && threads_.size() < kMostReaders) {
    threads_.emplace_back([this](const std::stop_token& stop) { Serve(stop); });
  }
  changed_.notify_one();
}

std::list<ReadPool::Read>::iterator ReadPool::NextInTurn() {
  const auto running = [&](const auto& field, const auto& value) {
    return std::ranges::count(running_, value,
                              [&](const Read& read) { return read.job->caller().*field; });
  };
  return std::ranges::find_if(queued_, [&](const Read& read) {
    const Caller& caller = read.job->caller();
    if (read.job->stop_token().stop_requested()) return true;
    if (caller.role == Role::kReferee) {
      return running(&Caller::guest, caller.guest) < kMostForAReferee;
    }
    return running(&Caller::guest, caller.guest) < kMostForAPlayer &&
           running(&Caller::role, caller.role) < kMostForAllPlayers;
  });
}

void ReadPool::Serve(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return NextInTurn() != queued_.end(); })) {
    const auto read = NextInTurn();
    running_.splice(running_.end(), queued_, read);
    WakeOne();
    lock.unlock();
    std::exchange(read->work, nullptr)();
    lock.lock();
    running_.erase(read);
    if (running_.empty() && queued_.empty()) emptied_.notify_all();
  }
}

void ReadPool::Drain(std::chrono::milliseconds grace, const Failure& why) {
  std::unique_lock lock(mutex_);
  const auto empty = [&] { return running_.empty() && queued_.empty(); };
  if (emptied_.wait_for(lock, grace, empty)) return;
  for (const std::list<Read>* reads : {&queued_, &running_}) {
    for (const Read& read : *reads) read.job->Stop(why);
  }
  emptied_.wait(lock, empty);
}

}  // namespace muster
