// The parts of the benchmark. Each prints its tables.
#pragma once

#include <span>

#include "tests/bench/played.h"

namespace muster {

void BesideSqlite(Played& played);
void BesideLedger(int payments);
// These take campaigns from the smallest to the largest.
void TimeEveryday(std::span<Played> campaigns);
void TimePages(std::span<Played> campaigns);
void TimeTheRest(std::span<Played> campaigns, int rounds);
void TimeLongWork(Played& played);
void TimeWear(int commands);
void TimeOdds();
void TimeOpenTable(int years);

}  // namespace muster
