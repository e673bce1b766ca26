#pragma once

#include <chrono>
#include <map>

#include "campaign/access/guests.h"

namespace muster {

// Who holds each token. Reading their file is much of the work of a small request, so an answer
// is kept for a moment. For the connections' thread.
class TokenHolders {
 public:
  explicit TokenHolders(Guests guests) : guests_(std::move(guests)) {}

  std::optional<Guest> Of(const std::string& token) {
    constexpr auto kMoment = std::chrono::milliseconds(20);
    if (const auto now = std::chrono::steady_clock::now(); now > read_at_ + kMoment) {
      Forget();
      read_at_ = now;
    }
    if (const auto found = known_.find(token); found != known_.end()) return found->second;
    std::optional<Guest> guest = guests_.Holding(token);
    if (guest) known_.emplace(token, *guest);
    return guest;
  }
  // Before a revocation is acknowledged.
  void Forget() { known_.clear(); }

 private:
  Guests guests_;
  std::map<std::string, Guest> known_;
  std::chrono::steady_clock::time_point read_at_;
};

}  // namespace muster
