#pragma once

#include "campaign/campaign.h"
#include "server/hosting/ownership.h"
#include "server/hosting/read_pool.h"

namespace muster {

// A campaign that a server owns. One thread writes, and the writes that arrive together share a
// sync. Each read gets the snapshot of the latest commit, so it waits for no write.
class HostedCampaign {
 public:
  // Fails unless the campaign opens. `grown` is called, on the writer's thread, after each commit.
  HostedCampaign(const std::filesystem::path& ledger, const std::function<void()>& waiting,
                 std::function<void()> grown);
  HostedCampaign(const HostedCampaign&) = delete;
  HostedCampaign& operator=(const HostedCampaign&) = delete;
  // Stops all that is not yet being committed.
  ~HostedCampaign();

  const Ownership& ownership() const { return ownership_; }
  uint64_t size() const { return size_; }

  // Whether it leaves the log as it is, and so may be stopped at any point.
  static bool OnlyReads(const pb::Request& request);
  // What a job wrote is durable before it is finished.
  void Submit(const std::shared_ptr<Job>& job);
  // Empty if it is being worked on.
  std::string WhyItWaits(const Job& job);

 private:
  using Jobs = std::vector<std::shared_ptr<Job>>;

  void Work(const std::stop_token& stop);
  void Write(const Jobs& jobs);
  void Maintain(Job& job);
  void Read(const std::shared_ptr<Job>& job, std::shared_ptr<const Campaign> snapshot);
  void ReadOnceOpen(const std::shared_ptr<Job>& job);

  void Open(Store::Mode mode);
  void Publish();
  void Close();
  // Of a job whose own work is `work`. One that is stopped has had its answer.
  pb::Answer Attempt(Job& job, const std::function<void(Sink&)>& work);
  void Finish(Job& job, pb::Answer answer) const;
  // A referee is told where the folder is, and a player is not.
  void NamePaths(pb::Answer& answer, Role role) const;

  Ownership ownership_;
  std::function<void()> grown_;
  std::atomic<uint64_t> size_ = 0;

  // The writer's own. After a failed write it is null or, so that views go on, open for reading.
  std::unique_ptr<Campaign> campaign_;
  bool writable_ = false;

  std::mutex mutex_;
  std::condition_variable_any arrived_;
  std::shared_ptr<const Campaign> snapshot_;
  Jobs queued_;
  Jobs in_hand_;
  const Job* doing_ = nullptr;  // The writer's latest, which may be gone.
  std::string doing_words_;

  ReadPool readers_;
  std::jthread writer_;
};

}  // namespace muster
