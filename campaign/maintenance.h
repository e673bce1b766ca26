#pragma once

#include "campaign/access/guests.h"
#include "campaign/campaign.h"
#include "campaign/query.h"

namespace muster {

// What a handler that changes the campaign's files works with.
class Maintenance : public Query {
 public:
  using Query::Query;

  Guests guests() { return Guests(campaign()->folder()); }
  Campaign::Mended Mend() { return campaign()->Mend(report()); }
  // Returns the entry that brings the new keys.
  EntryNumber Adopt(const std::string& reason) {
    return campaign()->Adopt(reason, Author(), caller().now);
  }
};

}  // namespace muster
