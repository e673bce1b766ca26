// Ids, dates and amounts, each with a type of its own, and the limits on them.
#pragma once

#include <compare>
#include <cstdint>

namespace muster {

using EntryNumber = uint32_t;

// A subject's id: the number of the entry that created it.
using Id = EntryNumber;
inline constexpr Id kWorld = 0;  // The other end of every award; also "nobody".
inline constexpr Id kCampaign = 1;

// An in-world date, counted from the first day of year 1.
struct Day {
  int32_t number = 0;

  auto operator<=>(const Day&) const = default;
  void serialize(auto& archive) { archive(number); }
};

// A quantity of a tally, exact to hundredths.
struct Amount {
  int64_t hundredths = 0;

  static constexpr Amount Whole(int64_t units) { return {units * 100}; }
  constexpr int64_t units() const { return hundredths / 100; }
  auto operator<=>(const Amount&) const = default;
  Amount operator-() const { return {-hundredths}; }
  Amount operator+(Amount other) const { return {hundredths + other.hundredths}; }
  Amount operator-(Amount other) const { return {hundredths - other.hundredths}; }
  Amount operator*(int64_t times) const { return {hundredths * times}; }
  Amount& operator+=(Amount other) { return *this = *this + other; }
  void serialize(auto& archive) { archive(hundredths); }
};

// When something next falls due for a subject. Of those on one date, the lowest `order` is first.
struct Due {
  Day date;
  EntryNumber order = 0;

  auto operator<=>(const Due&) const = default;
};

inline constexpr int kMaxNameLength = 100;
inline constexpr int kMaxNoteLength = 10'000;
inline constexpr int kMaxLevel = 100;
inline constexpr int kMaxFighters = 100'000;
inline constexpr int kMaxYear = 1'000'000;
inline constexpr int kMaxModifier = 1'000;
inline constexpr int kMaxRows = 2'000'000;
inline constexpr Amount kMaxAmount = Amount::Whole(1'000'000'000'000);

}  // namespace muster
