#include "campaign/writing/dice_sources.h"

#include <fmt/core.h>

#include <algorithm>

#include "rules/text.h"

namespace muster {

int SeededDice::Roll(int sides) {
  if (!faces_) faces_.emplace(seed_(), cut_);
  return faces_->Next(sides);
}

void TableDice::Prepare(int count, int sides, const std::string& purpose) {
  purpose_ = purpose;
  std::string wanted = fmt::format("{}d{}", count, sides);
  if (purpose != wanted) wanted += " for " + purpose;
  if (std::ssize(faces_) >= count) return;
  Remedy remedy(
      "Nothing was written. Give every face in order, or the word ask to be asked for each roll.",
      AgainWith("dice", "ask"));
  remedy.question = {.prompt = "Roll " + wanted, .dice = count, .sides = sides};
  Refuse(fmt::format("Too few table dice: {} given, and it takes at least {} to reach {}.",
                     used_ + faces_.size(), used_ + count, wanted),
         remedy, Code::kQuestion, "dice");
}

int TableDice::Roll(int sides) {
  const int face = faces_.at(0);
  faces_.pop_front();
  ++used_;
  if (face >= 1 && face <= sides) return face;
  Refuse(fmt::format("Table die {} is a d{} for {}, and cannot show {}.", used_, sides, purpose_,
                     face),
         "Nothing was written. Give the faces in the order that the rules roll them.",
         Code::kWrongDice, "dice");
}

void TableDice::CheckAllUsed() const {
  if (all_used()) return;
  Refuse(fmt::format("Too many table dice: {} given, and this takes {}.", used_ + faces_.size(),
                     used_),
         "Nothing was written. Give exactly the faces needed, or the word ask.", Code::kWrongDice,
         "dice");
}

}  // namespace muster
