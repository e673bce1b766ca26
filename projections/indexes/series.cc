#include "projections/indexes/series.h"

#include <utility>

#include "ledger/bytes.h"
#include "proto/failure.h"
#include "proto/page.pb.h"

namespace muster {
namespace {

// A page with too many points keeps its latest few, among which most reading and writing stay.
constexpr size_t kMostPoints = 128;
constexpr ptrdiff_t kPointsKept = 32;

[[noreturn]] void BadPage() { Damaged("An index of the log is damaged.", kRebuildAdvice); }

}  // namespace

std::string Series::KeyOf(uint64_t last) const { return prefix_ + BigEndian(last); }

const Series::Page& Series::Peek(uint64_t place, Page& spare, bool ends_there) const {
  const auto held = held_.lower_bound(place);
  if (held != held_.end() && held->second.first <= place) return held->second;

  std::optional<std::string> bytes;
  spare = {.last = place};
  if (ends_there || place == kEnd) {
    bytes = derived_.Get(Store::kDerived, KeyOf(place));
  } else {
    derived_.Scan(Store::kDerived, prefix_, BigEndian(place), [&](auto key, auto value) {
      spare.last = ReadBigEndian<uint64_t>(key);
      bytes = value;
      return false;
    });
  }
  if (!bytes && !ends_there) return spare = {};

  pb::Page page;
  if (!bytes || !page.ParseFromString(*bytes) || page.steps_size() != page.values_size() ||
      page.first() > place) {
    BadPage();
  }
  spare.first = page.first();
  spare.points.reserve(page.steps_size() + 1);
  uint64_t reached = page.first();
  for (int i = 0; i < page.steps_size(); ++i) {
    spare.points.push_back({.place = reached += page.steps(i), .value = page.values(i)});
  }
  return spare;
}

Series::Page& Series::Hold(uint64_t place) {
  const auto held = held_.lower_bound(place);
  if (held != held_.end() && held->second.first <= place) return held->second;
  Page page;
  Peek(place, page);
  return held_[page.last] = std::move(page);
}

std::optional<int64_t> Series::Find(uint64_t place) {
  const std::vector<Point>& points = Hold(place).points;
  const auto point = std::ranges::lower_bound(points, place, {}, &Point::place);
  if (point == points.end() || point->place != place) return std::nullopt;
  return point->value;
}

void Series::Set(uint64_t place, int64_t value) {
  Page& page = Hold(place);
  std::vector<Point>& points = page.points;
  page.changed = true;
  const auto point = points.empty() || points.back().place < place
                         ? points.end()
                         : std::ranges::lower_bound(points, place, {}, &Point::place);
  if (point != points.end() && point->place == place) {
    point->value = value;
    return;
  }
  points.insert(point, {.place = place, .value = value});
  if (points.size() <= kMostPoints) return;
  const auto kept = points.end() - kPointsKept;
  const uint64_t last = kept->place - 1;
  held_[last] = {.first = std::exchange(page.first, last + 1),
                 .last = last,
                 .points = {points.begin(), kept},
                 .changed = true};
  points.erase(points.begin(), kept);
}

void Series::Erase(uint64_t place) {
  Page& page = Hold(place);
  page.changed = true;
  std::erase_if(page.points, [&](const Point& point) { return point.place == place; });
  if (!page.points.empty() || page.first == 0) return;
  Page& before = Hold(page.first - 1);
  page.first = before.first;
  page.points = std::move(before.points);
  held_.erase(merged_.emplace_back(before.last));
}

void Series::AddAfter(uint64_t place, int64_t amount) {
  for (Page* page = &Hold(kEnd);; page = &Hold(page->first - 1)) {
    for (auto point = page->points.rbegin(); point != page->points.rend(); ++point) {
      if (point->place <= place) return;
      point->value += amount;
      page->changed = true;
    }
    if (page->first <= place) return;
  }
}

void Series::Flush() {
  for (const uint64_t last : std::exchange(merged_, {})) {
    derived_.Delete(Store::kDerived, KeyOf(last));
  }
  pb::Page stored;
  for (auto& [last, page] : held_) {
    if (!std::exchange(page.changed, false)) continue;
    if (page.points.empty() && last == kEnd) {
      derived_.Delete(Store::kDerived, KeyOf(last));
      continue;
    }
    stored.Clear();
    stored.set_first(page.first);
    stored.mutable_steps()->Reserve(std::ssize(page.points));
    stored.mutable_values()->Reserve(std::ssize(page.points));
    uint64_t reached = page.first;
    for (const auto& [place, value] : page.points) {
      stored.add_steps(place - std::exchange(reached, place));
      stored.add_values(value);
    }
    derived_.Put(Store::kDerived, KeyOf(last), stored.SerializeAsString());
  }
  held_.erase(held_.begin(), held_.find(kEnd));
}

Series& SeriesCache::Edit(const std::string& prefix, bool is_new) {
  Series& series = series_.try_emplace(prefix, derived_, prefix).first->second;
  if (std::exchange(series.in_hand_, true)) return series;
  in_hand_.push_back(&series);
  if (is_new) series.held_.try_emplace(Series::kEnd);
  series.Hold(Series::kEnd);
  return series;
}

void SeriesCache::Flush() {
  for (Series* series : std::exchange(in_hand_, {})) {
    series->Flush();
    series->in_hand_ = false;
  }
}

void SeriesCache::Forget() {
  in_hand_.clear();
  series_.clear();
}

}  // namespace muster
