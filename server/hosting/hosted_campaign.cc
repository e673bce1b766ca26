#include "server/hosting/hosted_campaign.h"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "campaign/arguments.h"
#include "campaign/params.h"
#include "campaign/system_errors.h"
#include "server/answer.h"
#include "server/site/publish.h"

namespace muster {
namespace {

// How long reads may keep a campaign open that must be opened afresh.
constexpr std::chrono::milliseconds kReadersGrace(900);

// A larger request, such as an import, has a sync of its own, after those that came with it.
constexpr size_t kMostSharedBytes = size_t{32} << 10U;

bool IsMaintenance(const Job& job) {
  const CommandRow* row = FindCommand(job.request().command());
  return row != nullptr && row->access.needs == Access::kMaintenance && job.caller().local();
}

}  // namespace

HostedCampaign::HostedCampaign(const std::filesystem::path& ledger,
                               const std::function<void()>& waiting, std::function<void()> grown)
    : ownership_(ledger, waiting), grown_(std::move(grown)) {
  pb::Answer opened = Gather([&](Sink&) { Open(Store::Mode::kWrite); });
  NamePaths(opened, Role::kReferee);
  ThrowIfFailed(opened);
  writer_ = std::jthread([this](const std::stop_token& stop) { Work(stop); });
}

HostedCampaign::~HostedCampaign() {
  const Failure why(Code::kUnavailable, "The server is stopping.",
                    "Send it again once the server is back.");
  {
    const std::lock_guard lock(mutex_);
    writer_.request_stop();
    for (const std::shared_ptr<Job>& job : in_hand_) job->Stop(why);
  }
  writer_.join();
  readers_.Drain({}, why);
}

bool HostedCampaign::OnlyReads(const pb::Request& request) {
  const CommandRow* row = FindCommand(request.command());
  if (row == nullptr) return true;
  return row->access.writes() ? Arguments(request).Has(shared::kDryRun)
                              : row->access.needs != Access::kMaintenance;
}

void HostedCampaign::Submit(const std::shared_ptr<Job>& job) {
  const std::lock_guard lock(mutex_);
  if (snapshot_ && OnlyReads(job->request())) return Read(job, snapshot_);
  queued_.push_back(job);
  arrived_.notify_one();
}

std::string HostedCampaign::WhyItWaits(const Job& job) {
  const std::lock_guard lock(mutex_);
  if (snapshot_ && OnlyReads(job.request())) {
    return job.started() ? "" : "Waiting for other long views to end.";
  }
  if (doing_ == &job) return "";
  return fmt::format("Waiting for a long `{}` to end.", doing_words_);
}

void HostedCampaign::Work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (arrived_.wait(lock, stop, [&] { return !queued_.empty(); }) && !stop.stop_requested()) {
    Jobs writes = in_hand_ = std::exchange(queued_, {});
    lock.unlock();
    Jobs others;
    std::erase_if(writes, [&](const std::shared_ptr<Job>& job) {
      const bool other = OnlyReads(job->request()) || IsMaintenance(*job) ||
                         job->request().ByteSizeLong() > kMostSharedBytes;
      if (other) others.push_back(job);
      return other;
    });
    if (!writes.empty()) Write(writes);
    for (const std::shared_ptr<Job>& job : others) {
      if (OnlyReads(job->request())) {
        ReadOnceOpen(job);
      } else {
        IsMaintenance(*job) ? Maintain(*job) : Write({job});
      }
    }
    lock.lock();
    in_hand_.clear();
  }
}

pb::Answer HostedCampaign::Attempt(Job& job, const std::function<void(Sink&)>& work) try {
  job.Start();
  {
    const std::lock_guard lock(mutex_);
    doing_ = &job;
    doing_words_ = job.request().command();
  }
  return Gather(work, &job);
} catch (const Cancelled&) {
  return {};
}

void HostedCampaign::Write(const Jobs& jobs) {
  std::vector<pb::Answer> answers;
  const pb::Answer trouble = Gather([&](Sink&) {
    ownership_.CheckInPlace();
    if (!writable_) Open(Store::Mode::kWrite);
    for (const std::shared_ptr<Job>& job : jobs) {
      answers.push_back(Attempt(
          *job, [&](Sink& sink) { campaign_->Stage(job->request(), job->caller(), sink); }));
    }
    writable_ = false;
    campaign_->Commit();
    writable_ = true;
    Publish();
  });
  for (size_t i = 0; i < jobs.size(); ++i) {
    trouble.exit_code() == 0 ? Finish(*jobs[i], std::move(answers[i])) : Finish(*jobs[i], trouble);
  }
  // A write that failed may be there all the same, which only a fresh opening shows.
  if (!writable_) Gather([&](Sink&) { Open(Store::Mode::kRead); });
}

// It opens the campaign in its own way, as it would with no server.
void HostedCampaign::Maintain(Job& job) {
  pb::Answer answer = Attempt(job, [&](Sink& sink) {
    ownership_.CheckInPlace();
    Close();
    Campaign(ownership_.pinned(), CommandNamed(job.request().command()).access)
        .Handle(job.request(), job.caller(), sink);
  });
  if (!campaign_) Gather([&](Sink&) { Open(Store::Mode::kWrite); });
  Finish(job, std::move(answer));
}

void HostedCampaign::ReadOnceOpen(const std::shared_ptr<Job>& job) {
  const pb::Answer trouble = Gather([&](Sink&) {
    if (!campaign_) Open(Store::Mode::kRead);
  });
  if (trouble.exit_code() != 0) return Finish(*job, trouble);
  Read(job, snapshot_);
}

void HostedCampaign::Read(const std::shared_ptr<Job>& job,
                          std::shared_ptr<const Campaign> snapshot) {
  readers_.Submit(job, [this, job, books = std::move(snapshot)] {
    try {
      job->Start();
      Finish(*job, Gather([&](Sink&) {
        ownership_.CheckInPlace();
        HandleOrPublish(*books->Snapshot(job->stop_token()), job->request(), job->caller(), *job);
      }));
    } catch (const Cancelled&) {
      return;  // Whoever stopped it has answered.
    }
  });
}

void HostedCampaign::Open(Store::Mode mode) {
  Close();
  campaign_ = std::make_unique<Campaign>(ownership_.pinned(), mode);
  Publish();
  writable_ = mode == Store::Mode::kWrite;
}

void HostedCampaign::Publish() {
  std::shared_ptr<const Campaign> snapshot = campaign_->Snapshot();
  {
    const std::lock_guard lock(mutex_);
    snapshot_.swap(snapshot);
  }
  const uint64_t size = campaign_->books().progress().entries;
  if (size_.exchange(size) != size) grown_();
}

void HostedCampaign::Close() {
  {
    const std::lock_guard lock(mutex_);
    snapshot_.reset();
  }
  readers_.Drain(kReadersGrace,
                 {Code::kUnavailable, "The server had to open the campaign afresh.", "Ask again."});
  campaign_.reset();
  writable_ = false;
}

void HostedCampaign::Finish(Job& job, pb::Answer answer) const {
  NamePaths(answer, job.caller().role);
  job.Finish(answer);
}

void HostedCampaign::NamePaths(pb::Answer& answer, Role role) const {
  if (answer.cause().empty()) return;
  const std::string pinned = ownership_.pinned().string();
  const std::string shown = role == Role::kReferee ? ownership_.named().string() : kLedgerFolder;
  boost::algorithm::replace_all(*answer.mutable_cause(), pinned, shown);
}

}  // namespace muster
