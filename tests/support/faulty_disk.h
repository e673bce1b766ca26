#pragma once

#include <cstdint>
#include <memory>

namespace muster {

// While it lasts, every database is opened on a disk that can fail. A step is anything that changes
// the disk: making, writing, syncing, renaming or removing a file, or syncing a folder.
class FaultyDisk {
 public:
  enum class Fault : uint8_t {
    kOnce,      // That step fails, and the next work.
    kFull,      // From that step on there is no room, and a write gets only half way.
    kPowerCut,  // From that step on nothing happens. CutPower must follow.
  };

  FaultyDisk();
  FaultyDisk(const FaultyDisk&) = delete;
  FaultyDisk& operator=(const FaultyDisk&) = delete;
  ~FaultyDisk();

  // After that many more steps.
  void Fail(Fault fault, int steps);
  // Makes the disk work again. Returns whether its fault had struck.
  bool Mend();
  // Loses what was not synced: the ends of files, and files whose names were not. With `torn`, each
  // file keeps its name and half of its end.
  void CutPower(bool torn);

 private:
  class Files;
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace muster
