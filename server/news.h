#pragma once

#include <utility>  // Boost 1.74's coroutines need it first.
//
#include <boost/asio.hpp>
#include <memory>
#include <string>
#include <vector>

namespace muster {

namespace asio = boost::asio;
using std::chrono::steady_clock;

// How long anything may wait without a word of why.
inline constexpr auto kPatience = std::chrono::seconds(1);

// Returns early if the timer is cancelled.
inline asio::awaitable<void> WaitUntil(asio::steady_timer& timer, steady_clock::time_point time) {
  timer.expires_at(time);
  boost::system::error_code cancelled;
  co_await timer.async_wait(asio::redirect_error(asio::use_awaitable, cancelled));
}

// The clients that wait to hear that something has happened. For the connections' thread.
class News {
 public:
  // Until the next Wake, or for a while.
  asio::awaitable<void> Wait() {
    constexpr auto kLongestWait = std::chrono::seconds(25);
    const auto timer = std::make_shared<asio::steady_timer>(co_await asio::this_coro::executor);
    std::erase_if(listeners_, [](const auto& listener) { return listener.expired(); });
    listeners_.push_back(timer);
    co_await WaitUntil(*timer, busy().empty() ? steady_clock::now() + kLongestWait : busy_until_);
  }

  void Wake() {
    for (const std::weak_ptr<asio::steady_timer>& listener : std::exchange(listeners_, {})) {
      if (const auto timer = listener.lock()) timer->cancel();
    }
  }

  // What keeps writers waiting. It lapses unless it is announced again.
  std::string busy() const { return steady_clock::now() < busy_until_ ? busy_ : ""; }
  void Announce(const std::string& why) {
    if (busy().empty()) Wake();
    busy_ = why;
    busy_until_ = steady_clock::now() + (2 * kPatience);
  }

 private:
  std::vector<std::weak_ptr<asio::steady_timer>> listeners_;
  std::string busy_;
  steady_clock::time_point busy_until_;
};

}  // namespace muster
