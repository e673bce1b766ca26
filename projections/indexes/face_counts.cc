#include "projections/indexes/face_counts.h"

#include "projections/indexes/keys.h"

namespace muster {
namespace {

// Adds the stored counts, which are 64-bit numbers: the luck's two, and then the bins.
void AddStored(std::string_view value, FaceCount& count) {
  constexpr size_t kWidth = sizeof(int64_t);
  if (value.empty()) return;
  count.luck.dice += ReadBigEndian<int64_t>(value);
  count.luck.millionths += ReadBigEndian<int64_t>(value, kWidth);
  count.bins.resize((value.size() / kWidth) - 2);
  for (size_t bin = 0; bin < count.bins.size(); ++bin) {
    count.bins[bin] += ReadBigEndian<int64_t>(value, (bin + 2) * kWidth);
  }
}

}  // namespace

void CountFaces(const pb::Body& body, std::span<const Die> dice, FaceTable& table) {
  // Dice come in runs of one kind, so each run looks its count up once.
  struct Run {
    DiceKind kind;
    FaceCount* count = nullptr;
  };
  const auto add = [&](Run& run, Id owner, const Die& die) {
    if (run.kind.owner != owner || run.kind.sides != die.sides) {
      run.kind = {.owner = owner, .table = body.table_dice(), .sides = die.sides};
      run.count = &table[run.kind];
      run.count->bins.resize(std::min(die.sides, kMaxFaceBins));
    }
    ++run.count->bins.at(FaceBin(die.sides, die.face));
    run.count->luck.Add(die);
  };
  Run all;
  Run own;
  for (const Die& die : dice) {
    add(all, kWorld, die);
    if (die.owner != kWorld) add(own, die.owner, die);
  }
}

FaceTable FaceCounts::All() const {
  FaceTable table;
  derived_.Scan(Store::kDerived, Key(Index::kFaces), "", [&](std::string_view key, auto value) {
    AddStored(value, table[{.owner = ReadBigEndian<Id>(key),
                            .table = key.at(sizeof(Id)) == 't',
                            .sides = ReadBigEndian<int>(key, sizeof(Id) + 1)}]);
    return true;
  });
  return table;
}

void FaceCounts::Flush() {
  for (auto& [kind, count] : std::exchange(unflushed_, {})) {
    const std::string key =
        Key(Index::kFaces, kind.owner) + (kind.table ? 't' : 's') + BigEndian(kind.sides);
    AddStored(derived_.Get(Store::kDerived, key).value_or(""), count);
    std::string value = BigEndian(count.luck.dice) + BigEndian(count.luck.millionths);
    for (const int64_t bin : count.bins) value += BigEndian(bin);
    derived_.Put(Store::kDerived, key, value);
  }
}

}  // namespace muster
