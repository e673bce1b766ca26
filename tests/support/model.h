#pragma once

#include <map>
#include <string>
#include <vector>

#include "campaign/campaign.h"
#include "projections/view.h"

namespace muster {

// The books by the plainest means: every question replays the whole log, with no index, snapshot
// or cache. Each method gives the first fault that it finds, or "".
class Model {
 public:
  explicit Model(Campaign& campaign, EntryNumber as_of = kLastEntry);

  // The live entries must be a history that could have been played as it stands.
  std::string CheckHistory() const;
  std::string Compare(Day at) const;
  // Those who joined are the living, the dead and the departed, and nobody is in two clashes.
  std::string CheckArmies() const;
  // No unit is above its maximum, and the points given are those spent, held and lapsed.
  std::string CheckUnits() const;
  // No coin or item is made or lost, except by an entry whose command says so.
  std::string CheckHoldings() const;

  // No army is changed on the road or past something that is due, and each roll for recruits had
  // its general's level on its own date.
  std::string CheckClocks() const;
  // If the last entry voids others, they are those that it names and those built on them.
  std::string CheckCascade() const;

  // The dates of the live entries.
  std::vector<Day> Dates() const;

 private:
  struct State {
    std::map<Id, Subject> subjects;
    std::map<Account, Amount> balances;
  };
  State At(Day date, EntryNumber before = kLastEntry) const;
  static std::map<std::string, Item> ItemsIn(std::span<const pb::Entry> entries, Day at);
  std::string CompareItems(Day at) const;

  Campaign& campaign_;
  EntryNumber as_of_;
  std::vector<pb::Entry> live_;
  std::vector<Id> ever_;
  pb::Entry last_;
  std::map<std::pair<EntryNumber, std::string>, Amount> prices_;  // As each purchase found them.
};

}  // namespace muster
