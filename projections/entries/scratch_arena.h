#pragma once

#include <google/protobuf/arena.h>

#include <array>

namespace muster {

// Room for one entry at a time. Most fit in its own memory, and so never reach the allocator.
class ScratchArena {
 public:
  ScratchArena() : arena_(memory_.data(), memory_.size()) {}

  // It ends the life of all that was made before.
  template <typename Message>
  Message& New() {
    arena_.Reset();
    return *google::protobuf::Arena::CreateMessage<Message>(&arena_);
  }

 private:
  alignas(std::max_align_t) std::array<char, 16'384> memory_;
  google::protobuf::Arena arena_;
};

}  // namespace muster
