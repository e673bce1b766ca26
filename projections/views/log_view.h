#pragma once

#include <optional>
#include <string>
#include <vector>

#include "projections/report/report.h"
#include "projections/view.h"

namespace muster {

struct LogFilter {
  Id subject = kWorld;
  std::vector<std::string> kinds;
  std::vector<std::string> except;
  Day from = kFirstDay;
  Day to = kLastDay;
  std::optional<Day> played;  // A real date.
  std::string search;
  bool with_void = false;
  int latest = 0;  // How many to show; 0 is all.
};

// Folded, as a search compares them.
std::string SearchedWords(View& view, const pb::Entry& entry);
// The latest entries that pass the filter, oldest first.
std::vector<EntryNumber> SelectEntries(View& view, const LogFilter& filter);
void ShowLog(View& view, const LogFilter& filter, Report& report);
// The table of a log, for any entries.
void ListEntries(View& view, const Label& title, std::span<const EntryNumber> entries,
                 const TableStyle& style, Report& report);

}  // namespace muster
