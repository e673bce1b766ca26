// The state of what is arranged in real time: games to come, and proposals.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "proto/players.pb.h"
#include "rules/types.h"

namespace muster {

class World;

// A game that is planned. The session of the same name opens it.
struct Plan {
  pb::PlanGame terms;
  std::vector<pb::Seat> queue;  // In the order that they signed up.
  bool cancelled = false;

  std::span<const pb::Seat> seated() const {
    return std::span(queue).first(
        terms.seats() == 0 ? queue.size() : std::min<size_t>(terms.seats(), queue.size()));
  }
  std::span<const pb::Seat> waiting() const { return std::span(queue).subspan(seated().size()); }
  // Any of its events can be undone, so one that no longer fits does nothing.
  void Apply(const pb::PlayersEvent& event);
  // The dead and the retired have no seats. An undo may also have left a player with two.
  void KeepThoseWhoCanPlay(World& world);
};

struct Proposal {
  EntryNumber entry = 0;
  std::string asker;
  pb::Proposal request;
  std::optional<EntryNumber> answered_in;
};

}  // namespace muster
