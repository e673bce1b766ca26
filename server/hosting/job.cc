#include "server/hosting/job.h"

#include <fmt/format.h>

#include "ledger/store.h"
#include "server/answer.h"

namespace muster {
namespace {

constexpr size_t kPieceBytes = size_t{64} << 10U;
constexpr size_t kMostHeldBytes = size_t{64} << 20U;
constexpr auto kProgressPause = std::chrono::milliseconds(250);

}  // namespace

void Job::Start() {
  ThrowIfStopped(stop_token());
  started_ = true;
  next_progress_ = std::chrono::steady_clock::now() + kProgressPause;
}

void Job::Put(const pb::Block& block) {
  pb::Block copy = block;
  Give(copy);
}

void Job::Give(pb::Block& block) {
  const bool is_progress = block.has_progress();
  ThrowIfStopped(stop_token());
  if (is_progress) {
    const auto now = std::chrono::steady_clock::now();
    if (!encoding_.in_pieces || now < next_progress_) return;
    next_progress_ = now + kProgressPause;
  }
  gathered_bytes_ += block.ByteSizeLong();
  *gathered_.add_blocks() = std::move(block);
  if (!encoding_.in_pieces && gathered_bytes_ > kMostHeldBytes) {
    Refuse(fmt::format("That is past the server's limit of {} MiB for one answer in JSON.",
                       kMostHeldBytes >> 20U),
           "Ask for less.", Code::kLimit);
  }
  if (!encoding_.in_pieces || (gathered_bytes_ < kPieceBytes && !is_progress)) return;

  {
    std::unique_lock lock(mutex_);
    // Progress never waits, since a writer sends it too.
    taken_.wait(lock, stop_token(),
                [&] { return is_progress || piece_.bytes.size() < kMostHeldBytes; });
    if (piece_.exit_code) throw Cancelled();
    piece_.bytes += encoding_.encode(gathered_);
  }
  gathered_.Clear();
  gathered_bytes_ = 0;
  ready_();
}

void Job::Finish(const pb::Answer& rest) {
  if (gathered_.blocks().empty()) return Conclude(rest);
  gathered_.MergeFrom(rest);
  Conclude(gathered_);
}

void Job::Stop(const Failure& why) {
  Conclude(FailedAnswer(why));
  stop_.request_stop();
}

void Job::Conclude(const pb::Answer& answer) {
  const std::string bytes = encoding_.encode(answer);
  {
    const std::lock_guard lock(mutex_);
    if (ended_.exchange(true)) return;
    if (answer.exit_code() != 0 && encoding_.failure_stands_alone) piece_.bytes.clear();
    piece_.bytes += bytes;
    piece_.exit_code = answer.exit_code();
  }
  ready_();
}

Job::Piece Job::Take() {
  const std::lock_guard lock(mutex_);
  taken_.notify_one();
  return {.bytes = std::exchange(piece_.bytes, {}), .exit_code = piece_.exit_code};
}

}  // namespace muster
