#include "projections/indexes/snapshot.h"

#include <cereal/archives/portable_binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/bitset.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>

#include "ledger/store.h"
#include "proto/failure.h"

namespace muster {

std::string ToSnapshot(const Subject& subject) {
  std::ostringstream stream;
  cereal::PortableBinaryOutputArchive archive(stream);
  archive(subject);
  return std::move(stream).str();
}

Subject FromSnapshot(const std::string& bytes) {
  try {
    std::istringstream stream(bytes);
    cereal::PortableBinaryInputArchive archive(stream);
    Subject subject;
    archive(subject);
    return subject;
  } catch (const std::exception&) {
    Damaged("A snapshot cannot be read.", kRebuildAdvice);
  }
}

}  // namespace muster
