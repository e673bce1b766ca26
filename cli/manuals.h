// The command table as documents.
#pragma once

#include <string>

namespace muster {

// docs/commands.md.
std::string ReferenceManual();
// muster(1).
std::string ManualPage();

}  // namespace muster
