#pragma once

#include <filesystem>

#include "campaign/campaign.h"

namespace muster {

// Campaign::Handle, and `publish` besides, which needs the app. That writes the app and all that
// a player could ask it for, as plain files. It replaces an earlier site's and leaves any others
// alone.
void HandleOrPublish(Campaign& campaign, const pb::Request& request, const Caller& caller,
                     Sink& sink);

}  // namespace muster
