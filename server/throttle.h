#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <string>

#include "campaign/access/guests.h"

namespace muster {

// Keeps each token to its rate, and to so many requests at once. For one thread.
class Throttle {
 public:
  // The request counts as under way for as long as its pass is kept. Null refuses it.
  using Pass = std::shared_ptr<const void>;

  Pass Admit(const std::string& token, Role role, std::chrono::steady_clock::time_point now);

  // The same for a wait for news, of which there may be more.
  Pass Listen(const std::string& token, Role role);

 private:
  struct Bucket {
    std::chrono::steady_clock::time_point full_at;
    Pass pass = std::make_shared<int>();
    Pass listening = std::make_shared<int>();
  };
  std::map<std::string, Bucket> buckets_;
};

}  // namespace muster
