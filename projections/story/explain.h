// Single rolls, explained for a player who doubts them.
#pragma once

#include <functional>
#include <string>

#include "projections/story/lexicon.h"
#include "proto/entry.pb.h"

namespace muster {

struct Explanation {
  int roll = 0;  // From 1, within the entry.
  std::string why;
  std::string rule;     // What the dice had to do. It is the same for like rolls.
  std::string score;    // What they were rolled against, part by part; empty if nothing.
  std::string working;  // The faces, and what they came to.
  std::string outcome;
};

void ExplainRolls(const pb::Entry& entry, const Lexicon& lexicon,
                  const std::function<void(const Explanation&)>& visit);

// "having lost a quarter", "seeing Orcs run".
std::string MoraleCause(const pb::MoraleRoll& check);
std::string RecruitmentWorking(const pb::Recruitment& roll);
std::string RecruitmentOutcome(const pb::Recruitment& roll);

}  // namespace muster
