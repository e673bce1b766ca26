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
  const std::string wanted = fmt::format("{}d{} for {}", count, sides, purpose);
  if (ask_ == nullptr) {
    if (std::ssize(faces_) >= count) return;
    throw WrongDice(
        fmt::format("Too few table dice: {} given, and it takes at least {} to reach {}.",
                    used_ + faces_.size(), used_ + count, wanted),
        "Nothing was written. Give every face in order, or use `--dice ask`.");
  }
  for (std::string question = fmt::format("Roll {}: ", wanted);;) {
    const std::optional<std::string> answer = ask_(question);
    if (!answer) {
      throw WrongDice(fmt::format("The answers ended before {}.", wanted),
                      "Nothing was written. Give the command again.");
    }
    const std::vector<int> faces = ParseFaces(*answer).value_or(std::vector<int>());
    if (std::ssize(faces) == count &&
        std::ranges::all_of(faces, [&](int face) { return face >= 1 && face <= sides; })) {
      return faces_.assign(faces.begin(), faces.end());
    }
    question = fmt::format("Type {} from 1 to {}: ", Count(count, "number"), sides);
  }
}

int TableDice::Roll(int sides) {
  const int face = faces_.at(0);
  faces_.pop_front();
  ++used_;
  if (face >= 1 && face <= sides) return face;
  throw WrongDice(fmt::format("Table die {} is a d{} for {}, and cannot show {}.", used_, sides,
                              purpose_, face),
                  "Nothing was written. Give the faces in the order that the rules roll them.");
}

void TableDice::CheckAllUsed() const {
  if (all_used()) return;
  throw WrongDice(fmt::format("Too many table dice: {} given, and this takes {}.",
                              used_ + faces_.size(), used_),
                  "Nothing was written. Give exactly the faces needed, or use `--dice ask`.");
}

std::optional<std::vector<int>> ParseFaces(std::string_view text) {
  std::vector<int> faces;
  for (const std::string& word : Split(text, ", \t")) {
    const std::optional<int64_t> face = ParseInteger(word);
    if (!face) return std::nullopt;
    faces.push_back(static_cast<int>(std::clamp<int64_t>(*face, INT32_MIN, INT32_MAX)));
  }
  return faces;
}

}  // namespace muster
