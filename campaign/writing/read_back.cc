#include "campaign/writing/read_back.h"

#include <utility>

#include "projections/entries/entries.h"
#include "projections/entries/scratch_arena.h"
#include "proto/failure.h"

namespace muster {

bool ReadBack::Batch::Parses() const try {
  ScratchArena scratch;
  std::string_view rest = bytes;
  EntryNumber number = first;
  for (const size_t size : sizes) {
    ParseEntry(rest.substr(0, size), number++, scratch.New<pb::Entry>());
    rest.remove_prefix(size);
  }
  return true;
} catch (const Failure&) {
  return false;
}

void ReadBack::Add(std::string_view bytes) {
  constexpr size_t kBatchBytes = size_t{128} * 1024;
  if (waiting_.bytes.size() >= kBatchBytes) Start(std::launch::async);
  waiting_.bytes += bytes;
  waiting_.sizes.push_back(bytes.size());
}

bool ReadBack::AllParse() {
  Start(std::launch::deferred);
  Collect();
  return all_parse_;
}

void ReadBack::Start(std::launch when) {
  Collect();
  const auto next = static_cast<EntryNumber>(waiting_.first + waiting_.sizes.size());
  started_ = std::async(when, &Batch::Parses, std::exchange(waiting_, {.first = next}));
}

void ReadBack::Collect() {
  if (started_.valid()) all_parse_ &= started_.get();
}

}  // namespace muster
