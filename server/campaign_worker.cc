#include "server/campaign_worker.h"

#include <algorithm>

#include "campaign/arguments.h"
#include "server/answer.h"

namespace muster {
namespace {

using std::chrono::milliseconds;
using std::chrono::seconds;
using std::chrono::steady_clock;

// How soon a command at the terminal is noticed, and how long the campaign is kept open unused.
constexpr milliseconds kWatch(10);
constexpr seconds kLinger(2);
constexpr seconds kPlayersBudget(10);
constexpr seconds kRefereesBudget(120);

}  // namespace

CampaignWorker::Kind CampaignWorker::KindOf(const pb::Request& request) {
  const CommandRow* row = FindCommand(request.command());
  if (row == nullptr) return Kind::kRead;
  if (row->access.needs == Access::kUpkeep) return Kind::kUpkeep;
  return row->access.writes() && !Arguments(request).Has("--dry-run") ? Kind::kWrite : Kind::kRead;
}

CampaignWorker::~CampaignWorker() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  arrived_.notify_one();
  thread_.join();
}

void CampaignWorker::Submit(pb::Request request, Caller caller, Reply reply) {
  {
    const std::lock_guard lock(mutex_);
    jobs_.push_back({.kind = KindOf(request),
                     .request = std::move(request),
                     .caller = std::move(caller),
                     .reply = std::move(reply)});
  }
  arrived_.notify_one();
}

void CampaignWorker::Run() {
  steady_clock::time_point last_used;
  for (bool stopping = false; !stopping;) {
    std::vector<Job> jobs;
    {
      std::unique_lock lock(mutex_);
      arrived_.wait_for(lock, campaign_ ? kWatch : milliseconds(std::chrono::hours(1)),
                        [&] { return stopping_ || !jobs_.empty(); });
      jobs.swap(jobs_);
      stopping = stopping_;
    }
    // Upkeep commits by itself, so it cannot share the fate of the others.
    const auto upkeep = std::ranges::stable_partition(
        jobs, [](const Job& job) { return job.kind != Kind::kUpkeep; });
    RunBatch({jobs.begin(), upkeep.begin()});
    for (Job& job : upkeep) RunBatch({&job, 1});
    if (!jobs.empty()) last_used = steady_clock::now();
    std::erase_if(reads_, [](const auto& read) {
      return read.wait_for(seconds(0)) == std::future_status::ready;
    });
    const bool unused = reads_.empty() && steady_clock::now() > last_used + kLinger;
    if (campaign_ && (stopping || unused || campaign_->ledger().Awaited())) CloseCampaign();
  }
}

void CampaignWorker::RunBatch(std::span<Job> jobs) {
  if (jobs.empty()) return;
  const pb::Answer trouble = Gather([&](Sink&) {
    if (!campaign_) campaign_ = std::make_unique<Campaign>(ledger_, Store::Mode::kWrite);
    for (Job& job : jobs) {
      if (job.kind != Kind::kRead) {
        job.answer = Gather([&](Sink& sink) { campaign_->Stage(job.request, job.caller, sink); });
      }
      ThrowIfDamaged(job.answer);
    }
    campaign_->Commit();
  });
  if (trouble.exit_code() != 0) CloseCampaign();
  for (Job& job : jobs) {
    if (trouble.exit_code() != 0) {
      job.reply(trouble);
    } else if (job.kind == Kind::kRead) {
      StartRead(std::move(job));
    } else {
      job.reply(std::move(job.answer));
    }
  }
}

void CampaignWorker::StartRead(Job job) {
  std::unique_ptr<Campaign> snapshot;
  job.answer = Gather([&](Sink&) { snapshot = campaign_->Snapshot(); });
  if (!snapshot) return job.reply(std::move(job.answer));
  reads_.push_back(std::async(
      std::launch::async, [read = std::move(job), campaign = std::move(snapshot)]() mutable {
        pb::Answer answer =
            Gather([&](Sink& sink) { campaign->Handle(read.request, read.caller, sink); },
                   read.caller.role == Role::kReferee ? kRefereesBudget : kPlayersBudget);
        campaign.reset();
        read.reply(std::move(answer));
      }));
}

void CampaignWorker::CloseCampaign() {
  reads_.clear();
  campaign_.reset();
}

}  // namespace muster
