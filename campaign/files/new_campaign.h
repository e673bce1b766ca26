#pragma once

#include <filesystem>
#include <functional>

#include "campaign/campaign.h"

namespace muster {

// Makes a campaign in `folder`, whole or not at all. `fill` gets it empty, under a draft's name.
void MakeCampaign(const std::filesystem::path& folder, const std::function<void(Campaign&)>& fill);

}  // namespace muster
