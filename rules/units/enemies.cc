#include "rules/units/enemies.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "proto/failure.h"
#include "rules/text.h"
#include "rules/types.h"

namespace muster {
namespace {

constexpr std::array<std::string_view, 4> kEnemyWords = {"minion", "standard", "elite", "solo"};

int EnemyCount(int64_t count) {
  return InRange(count, 0, kMaxFighters, "The number of enemies of one kind");
}

}  // namespace

Enemies Enemies::Parse(std::string_view text) {
  std::vector<std::string> words = Split(Fold(text), " +;");
  std::erase(words, "and");
  std::erase(words, ",");
  Enemies enemies;
  if (words == std::vector<std::string>{"none"} || words == std::vector<std::string>{"0"}) {
    return enemies;
  }
  // "2 elites,1 standard" has a comma for a space.
  for (size_t i = 1; i < words.size(); i += 2) {
    const std::vector<std::string> halves = Split(words[i], ",");
    if (halves.size() == 2) words.insert(words.begin() + static_cast<int>(i) + 1, halves[1]);
    if (!halves.empty()) words[i] = halves[0];
  }
  for (size_t i = 0; i == 0 || i < words.size(); i += 2) {
    std::string word = i + 1 < words.size() ? words[i + 1] : "";
    if (word.ends_with('s')) word.pop_back();
    const auto* const kind = std::ranges::find(kEnemyWords, word);
    const std::optional<int64_t> count =
        kind == kEnemyWords.end() ? std::nullopt : ParseCount(words[i]);
    if (!count) {
      Refuse(fmt::format("\"{}\" is not a list of enemies.", Shorten(text)),
             "Count them as minions, standards, elites and solos: \"2 elites, 1 standard, 6 "
             "minions\".");
    }
    int& total = enemies.counts.at(kind - kEnemyWords.begin());
    total = EnemyCount(int64_t{total} + EnemyCount(*count));
  }
  return enemies;
}

Enemies Enemies::From(const pb::Enemies& stored) {
  return {{EnemyCount(stored.minions()), EnemyCount(stored.standards()),
           EnemyCount(stored.elites()), EnemyCount(stored.solos())}};
}

pb::Enemies Enemies::Stored() const {
  pb::Enemies stored;
  stored.set_minions(counts[0]);
  stored.set_standards(counts[1]);
  stored.set_elites(counts[2]);
  stored.set_solos(counts[3]);
  return stored;
}

std::string Enemies::ToString() const {
  std::vector<std::string> kinds;
  for (size_t kind = counts.size(); kind-- > 0;) {
    if (counts.at(kind) > 0) kinds.push_back(Count(counts.at(kind), kEnemyWords.at(kind)));
  }
  return kinds.empty() ? "none" : fmt::to_string(fmt::join(kinds, ", "));
}

int Enemies::points() const {
  return std::inner_product(counts.begin(), counts.end(), kPoints.begin(), 0);
}

Enemies Enemies::KilledBy(int points) const {
  Enemies killed;
  for (size_t kind = 0; kind < counts.size(); ++kind) {
    killed.counts.at(kind) = std::min(counts.at(kind), points / kPoints.at(kind));
    points -= killed.counts.at(kind) * kPoints.at(kind);
  }
  return killed;
}

Enemies Enemies::operator+(const Enemies& other) const {
  Enemies sum;
  std::ranges::transform(counts, other.counts, sum.counts.begin(),
                         [](int a, int b) { return EnemyCount(a + b); });
  return sum;
}

Enemies Enemies::operator-(const Enemies& other) const {
  Enemies rest;
  std::ranges::transform(counts, other.counts, rest.counts.begin(),
                         [](int a, int b) { return std::max(0, a - b); });
  return rest;
}

}  // namespace muster
