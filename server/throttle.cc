#include "server/throttle.h"

namespace muster {
namespace {

struct Allowance {
  int per_second;
  int burst;
  int at_once;
  int listening;
};
constexpr Allowance kPlayersAllowance{
    .per_second = 20, .burst = 100, .at_once = 8, .listening = 16};
constexpr Allowance kRefereesAllowance{
    .per_second = 10'000, .burst = 10'000, .at_once = 128, .listening = 256};

const Allowance& AllowanceOf(Role role) {
  return role == Role::kReferee ? kRefereesAllowance : kPlayersAllowance;
}

}  // namespace

Throttle::Pass Throttle::Admit(const std::string& token, Role role,
                               std::chrono::steady_clock::time_point now) {
  const Allowance& allowance = AllowanceOf(role);
  const auto each = std::chrono::microseconds(1'000'000 / allowance.per_second);
  Bucket& bucket = buckets_[token];
  const auto full_at = std::max(bucket.full_at, now) + each;
  if (full_at > now + each * allowance.burst || bucket.pass.use_count() > allowance.at_once) {
    return nullptr;
  }
  bucket.full_at = full_at;
  return bucket.pass;
}

Throttle::Pass Throttle::Listen(const std::string& token, Role role) {
  const Pass& listening = buckets_[token].listening;
  return listening.use_count() > AllowanceOf(role).listening ? nullptr : listening;
}

}  // namespace muster
