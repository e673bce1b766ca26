#include "cli/backend.h"

#include <thread>

#include "campaign/campaign.h"
#include "server/client.h"
#include "server/hosting/ownership.h"
#include "server/site/publish.h"

namespace muster {
namespace {

pb::Request WithId(pb::Request request) {
  request.set_id(Hex(RandomBytes().view()));
  return request;
}

class Local : public Backend {
 public:
  Local(std::filesystem::path ledger, const Access& access)
      : ledger_(std::move(ledger)), access_(access) {}

  void Handle(const pb::Request& request, Sink& sink) override {
    Caller caller;
    if (access_.needs == Access::kMoment) {
      caller.done_reading = [this] {
        campaign_->ledger().Unlock();
        visit_.reset();
      };
    }
    Route(request, sink,
          [&](const pb::Request& own) { HandleOrPublish(*campaign_, own, caller, sink); });
    Release();
  }
  void Stage(const pb::Request& request, Sink& sink) override {
    Route(request, sink, [&](const pb::Request& own) { campaign_->Stage(own, {}, sink); });
  }
  void Commit() override {
    if (campaign_) campaign_->Commit();
  }
  size_t staged_bytes() override {
    return campaign_ ? campaign_->ledger().store().staged_bytes() : 0;
  }
  void Release() override {
    campaign_.reset();
    visit_.reset();
  }

 private:
  // A server may stop at any point. The request then keeps its id, so that it is done only once.
  void Route(const pb::Request& request, Sink& sink,
             const std::function<void(const pb::Request&)>& here) {
    constexpr auto kPause = std::chrono::milliseconds(10);
    constexpr int kPausesBeforeAWord = 100;
    std::optional<pb::Request> sent;
    for (int pauses = 0; !campaign_; ++pauses) {
      if (visit_.emplace(ledger_).allowed()) {
        campaign_.emplace(ledger_, access_, [&sink] { Report(sink).Waiting(kAnotherCommand); });
        break;
      }
      if (!sent) sent = WithId(request);
      sent->set_folder(std::filesystem::current_path());
      if (Send(*sent, sink)) return;
      if (pauses == kPausesBeforeAWord) {
        Report(sink).Waiting("Waiting for the campaign's server to start or to stop.");
      }
      std::this_thread::sleep_for(kPause);
    }
    here(sent ? *sent : request);
  }

  // Returns whether the server answered.
  bool Send(const pb::Request& request, Sink& sink) try {
    if (!server_) {
      const std::string link = visit_->OwnersLink();
      if (link.empty()) return false;
      server_.emplace(link, "");
    }
    server_->Handle(request, sink);
    return true;
  } catch (const Unreachable&) {
    server_.reset();
    return false;
  }

  std::filesystem::path ledger_;
  Access access_;
  std::optional<Client> server_;
  std::optional<Visit> visit_;
  std::optional<Campaign> campaign_;
};

class Remote : public Backend {
 public:
  Remote(const std::string& url, const std::string& token) : client_(url, token) {}

  void Handle(const pb::Request& request, Sink& sink) override {
    client_.Handle(WithId(request), sink);
  }

 private:
  Client client_;
};

}  // namespace

std::unique_ptr<Backend> LocalBackend(const std::filesystem::path& ledger, const Access& access) {
  return std::make_unique<Local>(ledger, access);
}

std::unique_ptr<Backend> RemoteBackend(const std::string& url, const std::string& token) {
  return std::make_unique<Remote>(url, token);
}

}  // namespace muster
