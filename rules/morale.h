// Morale scores, and the check against them.
#pragma once

#include <google/protobuf/repeated_ptr_field.h>

#include <boost/container/static_vector.hpp>
#include <string>

#include "proto/dice.pb.h"
#include "rules/dice/dice.h"
#include "rules/house_rules.h"

namespace muster {

using Parts = google::protobuf::RepeatedPtrField<pb::Part>;

// A number that remembers what it is made of.
class Score {
 public:
  // A part that adds nothing is left out, unless it is the base of a morale score.
  void Add(pb::Part::Source source, int value, int basis = 0);
  int total() const { return total_; }
  void StoreIn(Parts& parts) const;

 private:
  struct Part {
    pb::Part::Source source;
    int value;
    int basis;
  };
  boost::container::static_vector<Part, 6> parts_;
  int total_ = 0;
};

// What an army's morale rests on.
struct Leadership {
  int general_level = 0;
  bool general_lives = true;
  int modifier = 0;
};

enum class Leader : uint8_t { kNobody, kCommander, kGeneral };

inline constexpr int kMaxArmyMorale = 10;

// Half the general's level.
int EarnedMorale(int general_level, const HouseRules& rules);
Score ArmyMorale(const Leadership& leadership, Leader leader, int bonus, const HouseRules& rules);
Score BandMorale(int morale, Leader leader, int bonus);

// Of the 36 ways that 2d6 can fall, those that hold.
int WaysToHold(int score);

// Rolls 2d6 for `name`. Fills in the score, the faces and the outcome, if there is a `record`.
bool CheckMorale(const Score& score, const std::string& name, Dice& dice, pb::MoraleRoll* record);

}  // namespace muster
