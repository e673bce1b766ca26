#include "cli/backend.h"

#include "campaign/campaign.h"
#include "server/answer.h"
#include "server/client.h"

namespace muster {
namespace {

class Local : public Backend {
 public:
  Local(const std::filesystem::path& ledger, const Access& access, Caller caller)
      : campaign_(ledger, access), caller_(std::move(caller)) {}

  void Handle(const pb::Request& request, Sink& sink) override {
    campaign_.Handle(request, Now(), sink);
  }
  void Stage(const pb::Request& request, Sink& sink) override {
    campaign_.Stage(request, Now(), sink);
  }
  void Commit() override { campaign_.Commit(); }
  size_t staged_bytes() override { return campaign_.ledger().store().staged_bytes(); }

 private:
  const Caller& Now() {
    caller_.now = std::time(nullptr);
    return caller_;
  }

  Campaign campaign_;
  Caller caller_;
};

class Remote : public Backend {
 public:
  Remote(const std::string& url, const std::string& token) : client_(url, token) {}

  void Handle(const pb::Request& request, Sink& sink) override {
    Deliver(client_.Ask(request), sink);
  }

 private:
  Client client_;
};

}  // namespace

std::unique_ptr<Backend> LocalBackend(const std::filesystem::path& ledger, const Access& access,
                                      Caller caller) {
  return std::make_unique<Local>(ledger, access, std::move(caller));
}

std::unique_ptr<Backend> RemoteBackend(const std::string& url, const std::string& token) {
  return std::make_unique<Remote>(url, token);
}

}  // namespace muster
