#include "projections/indexes/series.h"

#include <random>

#include "tests/support/testing.h"

namespace muster {
namespace {

using Points = std::map<uint64_t, int64_t>;

Points UpTo(const SeriesCache& cache, uint64_t place) {
  Points points;
  cache.Scan("s", place,
             [&](Series::Point point) { return points.emplace(point.place, point.value).second; });
  return points;
}

// Fills a series with many pages and empties it, twice over, beside a plain map. Returns all that
// was stored when it was at its fullest.
std::string Churn(uint64_t seed, unsigned flush_one_in) {
  const DraftFolder folder(std::filesystem::temp_directory_path());
  Store store(folder.path(), Store::Mode::kScratch);
  SeriesCache cache(store);
  const auto stored = [&] {
    cache.Flush();
    std::string all;
    store.Scan(Store::kDerived, "", "",
               [&](auto key, auto value) { return !all.append(key).append(value).empty(); });
    return all;
  };
  std::mt19937 random(seed);
  std::mt19937 flushes(seed);
  Points model;
  const auto check = [&] {
    if (flushes() % flush_one_in != 0) return;
    cache.Flush();
    store.WriteUnlogged();
    if (flushes() % 2 == 0) cache.Forget();
    const uint64_t place = flushes() % 3'000;
    EXPECT_EQ(UpTo(cache, place), Points(model.begin(), model.upper_bound(place)));
  };
  std::string fullest;
  for (int round = 0; round < 2; ++round) {
    for (int step = 0; step < 1'000; ++step, check()) {
      const uint64_t place = random() % 3'000;
      cache.Edit("s").Set(place, model[place] = step);
      if (step % 50 != 0) continue;
      cache.Edit("s").AddAfter(place, -7);
      for (auto later = model.upper_bound(place); later != model.end(); ++later) later->second -= 7;
    }
    EXPECT_EQ(UpTo(cache, Series::kEnd), model);
    fullest += stored();
    for (; !model.empty(); check()) {
      cache.Edit("s").Erase(model.extract(std::next(model.begin(), random() % model.size())).key());
    }
    EXPECT_EQ(stored(), "");
  }
  return fullest;
}

TEST(Series, EqualsAMapAndStoresTheSameHoweverItIsFlushed) {
  for (int seed = 0; seed < Seeds(2); ++seed) {
    EXPECT_TRUE(Churn(seed, 7) == Churn(seed, 300)) << seed;
  }
}

}  // namespace
}  // namespace muster
