#pragma once

#include <condition_variable>
#include <functional>
#include <future>
#include <list>
#include <mutex>
#include <span>
#include <thread>

#include "campaign/campaign.h"

namespace muster {

// The one thread that owns a served campaign. Writes that arrive together share a sync. Each read
// gets a snapshot and a thread of its own, so a long one holds up nobody.
//
// It lets go of the campaign whenever another process waits for it, or nothing has come for a
// while. So the command line needs no server: every command works beside one just as it does alone.
class CampaignWorker {
 public:
  // Called on another thread, once what the request wrote is durable.
  using Reply = std::function<void(pb::Answer)>;

  explicit CampaignWorker(std::filesystem::path ledger) : ledger_(std::move(ledger)) {}
  CampaignWorker(const CampaignWorker&) = delete;
  CampaignWorker& operator=(const CampaignWorker&) = delete;
  // Answers all that it has been given first.
  ~CampaignWorker();

  void Submit(pb::Request request, Caller caller, Reply reply);

 private:
  enum class Kind : uint8_t { kRead, kWrite, kUpkeep };
  struct Job {
    Kind kind;
    pb::Request request;
    Caller caller;
    Reply reply;
    pb::Answer answer;
  };

  static Kind KindOf(const pb::Request& request);
  void Run();
  void RunBatch(std::span<Job> jobs);
  void StartRead(Job job);
  void CloseCampaign();

  std::filesystem::path ledger_;
  std::unique_ptr<Campaign> campaign_;
  std::list<std::future<void>> reads_;

  std::mutex mutex_;
  std::condition_variable arrived_;
  std::vector<Job> jobs_;
  bool stopping_ = false;
  std::thread thread_{&CampaignWorker::Run, this};
};

}  // namespace muster
