#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>

namespace rocksdb {
class Env;
}

namespace muster {

// The ends of a database's write-ahead files and manifest that are not what RocksDB wrote there.
//
// A power cut can leave the last write at its full length, with zeros or old data in some of its
// pages. RocksDB forgives only an end that is cut short, so such an end is hidden from it or cut
// off. Damage to an older write looks the same: the caller must know how much there should be.
class TornWrites {
 public:
  TornWrites() = default;
  static TornWrites In(const std::filesystem::path& database);

  bool empty() const { return sound_bytes_.empty(); }
  // The same disk, on which those files seem to end before their torn parts.
  std::unique_ptr<rocksdb::Env> HiddenFrom(rocksdb::Env& disk) const;
  void CutOff() const;

 private:
  std::map<std::string, uint64_t> sound_bytes_;  // By path.
};

}  // namespace muster
