#include "ledger/seeds.h"

#include "ledger/bytes.h"

namespace muster {

Hash SeedOf(const Hash& secret, uint64_t draw) { return HmacSha256(secret, BigEndian(draw)); }

Hash CommitmentTo(const Hash& seed) { return Sha256({seed.view()}); }

int FaceStream::Next(int sides) {
  // Words in the last, incomplete run of `sides` would favour the low faces.
  constexpr uint64_t kWords = uint64_t{1} << 32U;
  const uint64_t fair = kWords - (kWords % sides);
  uint64_t word = NextWord();
  while (word >= fair) word = NextWord();
  return static_cast<int>(word % sides) + 1;
}

uint32_t FaceStream::NextWord() {
  constexpr uint64_t kPerBlock = Hash::kSize / sizeof(uint32_t);
  if (words_ % kPerBlock == 0) block_ = Sha256({key_.view(), BigEndian(words_ / kPerBlock)});
  return ReadBigEndian<uint32_t>(block_.view(), words_++ % kPerBlock * sizeof(uint32_t));
}

}  // namespace muster
