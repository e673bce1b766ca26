// What goes into a receipt, and what can be told from one.
#pragma once

#include <set>

#include "projections/views/audit.h"

namespace muster {

// The other entries that a receipt for this evidence must hold.
std::set<EntryNumber> EntriesBehind(Evidence evidence, View& view);

// Fails unless the text is a receipt signed with that key, and otherwise tells its audit.
void ShowReceipt(std::string_view text, std::string_view key, int preview, Report& report);

// A file that was mailed or pasted may have gained or lost spaces and line ends.
std::string AsSent(std::string_view bytes);

}  // namespace muster
