#pragma once

#include <future>
#include <string>
#include <string_view>
#include <vector>

#include "rules/types.h"

namespace muster {

// Parses new entries before they are committed. Protobuf writes text that it then will not read,
// and such an entry would be there for ever. A long run of them is parsed on another core.
class ReadBack {
 public:
  explicit ReadBack(EntryNumber first) : waiting_{.first = first} {}

  // Entries come in order.
  void Add(std::string_view bytes);
  bool AllParse();

 private:
  struct Batch {
    EntryNumber first = 0;
    std::string bytes;
    std::vector<size_t> sizes;

    bool Parses() const;
  };

  void Start(std::launch when);
  void Collect();

  Batch waiting_;
  std::future<bool> started_;
  bool all_parse_ = true;
};

}  // namespace muster
