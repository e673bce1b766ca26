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

  // What a power cut makes of the end of a file that was not synced.
  enum class Unsynced : uint8_t {
    kLost,  // And so is a file whose name was not synced.
    kHalved,
    kZeros,    // It has its full length, with zeros in one of its pages.
    kOldData,  // The same, with that page of a write-ahead file from earlier.
  };

  FaultyDisk();
  FaultyDisk(const FaultyDisk&) = delete;
  FaultyDisk& operator=(const FaultyDisk&) = delete;
  ~FaultyDisk();

  // After that many more steps.
  void Fail(Fault fault, int steps);
  // Makes the disk work again. Returns whether its fault had struck.
  bool Mend();
  void CutPower(Unsynced fate);

 private:
  class Files;
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace muster
