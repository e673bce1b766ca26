#pragma once

#include <filesystem>

#include "campaign/campaign.h"

namespace muster {

// Writes the page and all that a player could ask it for, as plain files. It replaces an earlier
// site's files and leaves any others alone.
void Publish(Campaign& campaign, const std::filesystem::path& folder, Report& report);

}  // namespace muster
