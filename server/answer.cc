#include "server/answer.h"

#include <algorithm>

#include "campaign/next_request.h"
#include "campaign/system_errors.h"
#include "projections/story/lexicon.h"

namespace muster {
namespace {

// A server words a real time in its own zone. Nothing, for a block that has none.
std::optional<pb::Block> InOwnZone(const pb::Block& block) {
  const auto is_time = [](const pb::Cell& cell) { return cell.kind() == pb::Cell::TIME; };
  const pb::Cells& cells = block.has_row() ? block.row() : block.sentence();
  if (!is_time(block.field().value()) && std::ranges::none_of(cells.cells(), is_time)) {
    return std::nullopt;
  }
  const auto reword = [&](pb::Cell& cell) {
    if (is_time(cell)) cell = TimeCell(cell.number()).value();
  };
  pb::Block local = block;
  if (local.has_field()) reword(*local.mutable_field()->mutable_value());
  if (local.has_row()) std::ranges::for_each(*local.mutable_row()->mutable_cells(), reword);
  if (local.has_sentence()) {
    std::ranges::for_each(*local.mutable_sentence()->mutable_cells(), reword);
  }
  return local;
}

}  // namespace

pb::Answer Gather(const std::function<void(Sink&)>& work, Sink* live) {
  pb::Answer answer;
  HeldReport held(live);
  try {
    WithSystemErrors([&] { work(held); });
  } catch (const Failure& failure) {
    answer = FailedAnswer(failure);
  }
  for (pb::Block& block : held.Take()) *answer.add_blocks() = std::move(block);
  return answer;
}

pb::Answer FailedAnswer(const Failure& failure) {
  pb::Answer answer;
  answer.set_exit_code(static_cast<int>(failure.kind()));
  answer.set_code(std::string(kCodeNames.at(static_cast<size_t>(failure.code()))));
  answer.set_cause(failure.what());
  answer.set_next_step(failure.remedy().advice);
  answer.set_field(failure.field());
  for (const std::string& choice : failure.remedy().choices) answer.add_choices(choice);
  if (std::optional<pb::Request> next = NextRequestOf(failure)) {
    *answer.mutable_next() = *std::move(next);
  }
  if (const std::optional<Question>& question = failure.remedy().question) {
    answer.mutable_question()->set_prompt(question->prompt);
    answer.mutable_question()->set_dice(question->dice);
    answer.mutable_question()->set_sides(question->sides);
  }
  return answer;
}

void ThrowIfFailed(const pb::Answer& answer) {
  if (answer.exit_code() == 0) return;
  Remedy remedy(answer.next_step());
  if (answer.has_next()) remedy.next = Try(answer.next().command());
  for (const pb::Request::Argument& argument : answer.next().arguments()) {
    remedy.next->values.emplace_back(argument.name(), argument.value());
  }
  if (const auto& question = answer.question(); answer.has_question()) {
    remedy.question = {
        .prompt = question.prompt(), .dice = question.dice(), .sides = question.sides()};
  }

  // A server of another version may have other codes, but its exit codes are the same.
  const auto* const named = std::ranges::find(kCodeNames, answer.code());
  Code code =
      named == kCodeNames.end() ? Code::kRule : static_cast<Code>(named - kCodeNames.begin());
  if (answer.exit_code() == static_cast<int>(Failure::Kind::kUsage)) code = Code::kUsage;
  if (answer.exit_code() == static_cast<int>(Failure::Kind::kDamage)) code = Code::kDamage;
  throw Failure(code, answer.cause(), remedy, answer.field());
}

void Delivery::Put(const pb::Answer& piece) {
  for (const pb::Block& block : piece.blocks()) {
    if (block.has_table()) columns_ = block.table().columns_size();
    if (block.has_row() && block.row().cells_size() != columns_) {
      Damaged("The server's answer is malformed.", "Check its address.");
    }
    begun_ |= !block.has_progress();
    const std::optional<pb::Block> local = InOwnZone(block);
    sink_.Put(local ? *local : block);
  }
}

}  // namespace muster
