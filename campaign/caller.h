#pragma once

#include <ctime>
#include <functional>
#include <string>

namespace muster {

enum class Role : uint8_t { kPlayer, kReferee };
constexpr const char* RoleName(Role role) { return role == Role::kReferee ? "referee" : "player"; }

// What an interface knows about whoever sent a request. None of it comes from the request itself.
struct Caller {
  Role role = Role::kReferee;
  std::string guest;  // The name on their invitation. The machine's own user has none.
  int64_t now = std::time(nullptr);
  // A dry run that only checks a request has no use for its odds, which can take seconds.
  bool wants_odds = true;
  // Told when a request will read no more of the campaign, but has long work still to do.
  std::function<void()> done_reading;

  bool local() const { return guest.empty(); }
};

}  // namespace muster
