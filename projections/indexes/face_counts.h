#pragma once

#include <map>
#include <vector>

#include "ledger/store.h"
#include "projections/entries/rolls.h"

namespace muster {

// Dice of one size and source, for one owner. The world owns every die.
struct DiceKind {
  Id owner = kWorld;
  bool table = false;
  int sides = 0;

  auto operator<=>(const DiceKind&) const = default;
};

// A die with more sides than this has its faces counted in that many ranges.
inline constexpr int kMaxFaceBins = 100;
constexpr int FaceBin(int sides, int face) {
  return sides <= kMaxFaceBins ? face - 1
                               : static_cast<int>(int64_t{face - 1} * kMaxFaceBins / sides);
}

struct FaceCount {
  Luck luck;
  std::vector<int64_t> bins;
};

using FaceTable = std::map<DiceKind, FaceCount>;
// `dice` are the body's.
void CountFaces(const pb::Body& body, std::span<const Die> dice, FaceTable& table);

// How often each face has come up. Voiding a roll does not take it out.
class FaceCounts {
 public:
  explicit FaceCounts(Store& derived) : derived_(derived) {}

  void Add(const pb::Body& body, std::span<const Die> dice) { CountFaces(body, dice, unflushed_); }
  // What has been flushed.
  FaceTable All() const;

  void Flush();
  void Forget() { unflushed_.clear(); }

 private:
  Store& derived_;
  FaceTable unflushed_;
};

}  // namespace muster
