#include "campaign/files/new_campaign.h"

#include <fmt/core.h>

#include "ledger/drafts.h"

namespace muster {

void MakeCampaign(const std::filesystem::path& folder, const std::function<void(Campaign&)>& fill) {
  namespace fs = std::filesystem;
  if (fs::exists(folder / kLedgerFolder)) {
    Refuse(fmt::format("There is a campaign in {} already.", folder.string()),
           "Name another folder.");
  }
  DraftFolder draft(folder);
  {
    Campaign campaign(draft.path(), Store::Mode::kCreate);
    fill(campaign);
  }
  draft.KeepAs(folder / kLedgerFolder);
  SyncName(fs::canonical(folder));
}

}  // namespace muster
