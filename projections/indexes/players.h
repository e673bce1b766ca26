#pragma once

#include "ledger/store.h"
#include "rules/people/people.h"

namespace muster {

// The players' names. A player's id comes from the first name that they had, so they need no entry
// to exist, and every copy of a campaign, of any format, gives them the same one.
class Players {
 public:
  explicit Players(Store& derived) : derived_(derived) {}

  Player Named(std::string_view name) const;
  void Rename(const pb::RenamePlayer& renamed);

 private:
  Store& derived_;
};

}  // namespace muster
