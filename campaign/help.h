// Help, from the command table.
#pragma once

#include <string_view>

#include "projections/report/report.h"

namespace muster {

inline constexpr const char* kEverywhere =
    "Every command takes -C DIR to name the campaign's folder (otherwise MUSTER_CAMPAIGN, or the "
    "working folder or one above it) or --remote URL to use a server with MUSTER_TOKEN, and "
    "--json, --csv or --markdown.";

// `words` names a command, or the first word of several; empty lists them all.
void ShowHelp(std::string_view words, Report& report);

}  // namespace muster
