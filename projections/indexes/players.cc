#include "projections/indexes/players.h"

#include "ledger/crypto.h"
#include "projections/indexes/keys.h"
#include "rules/text.h"

namespace muster {
namespace {

std::string LaterNameKey(std::string_view name) { return Key(Index::kPlayerIds) + Fold(name); }
std::string PresentNameKey(uint64_t id) { return Key(Index::kPlayerNames) + BigEndian(id); }

// Few enough bits for a number in JSON to hold exactly.
uint64_t IdOfFirstName(std::string_view name) {
  return ReadBigEndian<uint64_t>(Sha256({"player ", Fold(name)}).view()) >> 16U;
}

}  // namespace

Player Players::Named(std::string_view name) const {
  const std::optional<std::string> stored = derived_.Get(Store::kDerived, LaterNameKey(name));
  const uint64_t id = stored ? ReadBigEndian<uint64_t>(*stored) : IdOfFirstName(name);
  const std::optional<std::string> present = derived_.Get(Store::kDerived, PresentNameKey(id));
  return {.id = id, .name = present.value_or(std::string(name)), .renamed = present.has_value()};
}

void Players::Rename(const pb::RenamePlayer& renamed) {
  const uint64_t id = Named(renamed.was()).id;
  derived_.Put(Store::kDerived, LaterNameKey(renamed.name()), BigEndian(id));
  derived_.Put(Store::kDerived, PresentNameKey(id), renamed.name());
}

}  // namespace muster
