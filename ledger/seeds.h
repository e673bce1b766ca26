// The committed dice: secret -> seed -> faces. docs/format.md gives the formulas.
#pragma once

#include <cstdint>
#include <string_view>

#include "ledger/crypto.h"

namespace muster {

Hash SeedOf(const Hash& secret, uint64_t draw);
Hash CommitmentTo(const Hash& seed);

// The faces that a seed and a cut give, one die after another.
class FaceStream {
 public:
  FaceStream(const Hash& seed, std::string_view cut) : key_(HmacSha256(seed, cut)) {}

  int Next(int sides);

 private:
  uint32_t NextWord();

  Hash key_;
  Hash block_;
  uint64_t words_ = 0;
};

}  // namespace muster
