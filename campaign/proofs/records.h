#pragma once

#include <functional>
#include <set>

#include "campaign/access/guests.h"
#include "campaign/proofs/verifier.h"

namespace muster {

class Campaign;

// All that a handler can have of a campaign's stored log: proofs and copies of it.
class Records {
 public:
  using Out = std::function<void(std::string_view)>;

  explicit Records(Campaign& campaign) : campaign_(campaign) {}

  std::string Head();
  std::string Key();
  // Fails unless the entry is what the signed head covers.
  void CheckIsCovered(EntryNumber number);
  // `others` are the entries that its checker needs besides.
  std::string Receipt(EntryNumber number, int roll, const std::set<EntryNumber>& others);
  // Fails unless the whole log holds and, if one is given, extends the head `since`.
  Findings Verify(const std::optional<std::string>& since, Report& report);

  // Each entry's stored bytes, which hold nothing sealed.
  void ForEachEntry(EntryNumber last, const Out& out);
  // Returns how many sealed bodies it holds.
  uint32_t WriteArchive(bool with_sealed, const Out& out);
  // Fills a new campaign.
  void CopyInto(Campaign& copy, Report& report);

  std::vector<Guest> Invited();

 private:
  Campaign& campaign_;
};

}  // namespace muster
