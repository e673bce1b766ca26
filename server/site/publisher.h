#pragma once

#include <filesystem>

#include "campaign/campaign.h"

namespace muster {

// Where a site keeps its answers.
inline constexpr const char* kAnswersFolder = "answers";

// Writes the app, and the answer to all that it can ask as a player. app/src/site reads them.
void WriteSite(Campaign& campaign, const std::filesystem::path& folder, Report& report);

}  // namespace muster
