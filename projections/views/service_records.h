#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "projections/view.h"

namespace muster {

struct ServiceRecord {
  Soldier soldier;            // As they are, or were when they left.
  std::vector<Cell> battles;  // By name.
  std::string fate;           // Empty while they serve.
  std::optional<Day> left;
  EntryNumber left_in = 0;
};

// Everyone who has served in an army, by number. This replays the army's whole history, which is
// the price of keeping the fallen out of its state.
std::map<uint32_t, ServiceRecord> ServiceRecords(View& view, Id army);
// One of them, for which it replays only the days of that service.
std::optional<ServiceRecord> ServiceRecordOf(View& view, Id army, uint32_t number);

}  // namespace muster
