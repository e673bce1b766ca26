#include "server/answer.h"

#include <fmt/core.h>

#include "campaign/system_errors.h"

namespace muster {
namespace {

constexpr size_t kMaxAnswerBytes = size_t{64} << 20U;

class Gatherer : public Sink {
 public:
  Gatherer(pb::Answer& answer, std::optional<std::chrono::seconds> budget)
      : answer_(answer), budget_(budget) {}

  void Put(const pb::Block& block) override {
    if (!block.has_progress()) *answer_.add_blocks() = block;
    bytes_ += block.ByteSizeLong();
    if (!budget_ ||
        (bytes_ <= kMaxAnswerBytes && std::chrono::steady_clock::now() < start_ + *budget_)) {
      return;
    }
    answer_.clear_blocks();
    Refuse(fmt::format("That is past the server's limit of {} seconds and {} MiB for one answer.",
                       budget_->count(), kMaxAnswerBytes >> 20U),
           "Ask for less, or give the command at the machine that holds the campaign.");
  }

 private:
  pb::Answer& answer_;
  std::optional<std::chrono::seconds> budget_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  size_t bytes_ = 0;
};

}  // namespace

pb::Answer Gather(const std::function<void(Sink&)>& work,
                  std::optional<std::chrono::seconds> budget) {
  pb::Answer answer;
  Gatherer sink(answer, budget);
  try {
    WithSystemErrors([&] { work(sink); });
  } catch (const Failure& failure) {
    answer.MergeFrom(FailedAnswer(failure));
  }
  return answer;
}

pb::Answer FailedAnswer(const Failure& failure) {
  pb::Answer answer;
  answer.set_exit_code(static_cast<int>(failure.kind()));
  answer.set_cause(failure.what());
  answer.set_next_step(failure.next_step());
  return answer;
}

void ThrowIfDamaged(const pb::Answer& answer) {
  if (answer.exit_code() == static_cast<int>(Failure::Kind::kDamage)) {
    Damaged(answer.cause(), answer.next_step());
  }
}

void Deliver(const pb::Answer& answer, Sink& sink) {
  int columns = 0;
  for (const pb::Block& block : answer.blocks()) {
    if (block.has_table()) columns = block.table().columns_size();
    if (block.has_row() && block.row().cells_size() != columns) {
      Damaged("The server's answer is malformed.", "Check its address.");
    }
    if (!block.has_progress()) sink.Put(block);
  }
  if (answer.exit_code() == 0) return;
  throw Failure(static_cast<Failure::Kind>(std::clamp(answer.exit_code(), 1, 3)), answer.cause(),
                answer.next_step());
}

}  // namespace muster
