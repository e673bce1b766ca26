#include "server/hosting/ownership.h"

#include <fmt/format.h>

#include <thread>

#include "campaign/access/guests.h"
#include "proto/failure.h"

namespace muster {
namespace {

constexpr const char* kLinkFile = "server";

}  // namespace

Visit::Visit(const std::filesystem::path& ledger)
    : ledger_(ledger),
      folder_(ledger, Descriptor::Mode::kFolder),
      allowed_(folder_.TryLock(/*exclusive=*/false)) {}

std::string Visit::OwnersLink() const try {
  return ReadFile(ledger_ / kLinkFile);
} catch (const std::filesystem::filesystem_error&) {
  return "";
}

Ownership::Ownership(const std::filesystem::path& ledger, const std::function<void()>& waiting)
    : named_(std::filesystem::absolute(ledger)),
      folder_(ledger, Descriptor::Mode::kFolder),
      pinned_(folder_.PinnedPath()) {
  constexpr auto kPause = std::chrono::milliseconds(10);
  for (int pauses = 0; !folder_.TryLock(/*exclusive=*/true); ++pauses) {
    if (!Visit(ledger).allowed()) {
      Refuse(fmt::format("A server has this campaign already, at {}.", Guests(ledger).address()),
             {"Use that one, or stop it first. It can make you a new link.",
              Try("invite", {{"role", "referee"}})},
             Code::kUnavailable);
    }
    if (waiting && pauses == std::chrono::seconds(1) / kPause) waiting();
    std::this_thread::sleep_for(kPause);
  }
  std::filesystem::remove(pinned_ / kLinkFile);
}

Ownership::~Ownership() {
  std::error_code ignored;
  std::filesystem::remove(pinned_ / kLinkFile, ignored);
}

void Ownership::CheckInPlace() const {
  std::error_code missing;
  if (std::filesystem::equivalent(pinned_, named_, missing)) return;
  Refuse(
      "The campaign's folder was moved or replaced while its server was running. Nothing was "
      "written.",
      "The referee must put it back, or stop the server and start it again.", Code::kUnavailable);
}

void Ownership::LeaveLink(const std::string& link) const { ReplaceFile(pinned_ / kLinkFile, link); }

}  // namespace muster
