#include "server/throttle.h"

namespace muster {
namespace {

struct Allowance {
  int per_second;
  int burst;
  int at_once;
};
constexpr Allowance kPlayersAllowance{.per_second = 20, .burst = 100, .at_once = 8};
constexpr Allowance kRefereesAllowance{.per_second = 10'000, .burst = 10'000, .at_once = 128};

}  // namespace

Throttle::Pass Throttle::Admit(const std::string& token, Role role,
                               std::chrono::steady_clock::time_point now) {
  const Allowance& allowance = role == Role::kReferee ? kRefereesAllowance : kPlayersAllowance;
  const auto each = std::chrono::microseconds(1'000'000 / allowance.per_second);
  Bucket& bucket = buckets_[token];
  const auto full_at = std::max(bucket.full_at, now) + each;
  if (full_at > now + each * allowance.burst || bucket.pass.use_count() > allowance.at_once) {
    return nullptr;
  }
  bucket.full_at = full_at;
  return bucket.pass;
}

}  // namespace muster
