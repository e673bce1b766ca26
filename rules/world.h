#pragma once

#include <string_view>

#include "proto/units.pb.h"
#include "rules/books/amount.h"
#include "rules/books/item.h"
#include "rules/calendar/date_text.h"
#include "rules/people/arrangements.h"
#include "rules/subject.h"

namespace muster {

// An account on one date, and from then on.
struct Outlook {
  Amount balance;
  Amount lowest;
  Day lowest_on;
  Amount highest;
  Amount in_the_end;
};

// A change to a position's true strength, once its seal is broken.
struct StrengthChange {
  Stamp stamp;
  pb::SecretEnemies change;
};

// What the live entries add up to. It is all that the rules can see.
class World {
 public:
  World() = default;
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  virtual ~World() = default;

  // Null if there is none. The subject stays put until the next entry is written.
  virtual const Subject* Find(Id id) = 0;
  // As it stood at the end of a date, by which it existed.
  virtual Subject At(Id id, Day /*date*/) { return Get(id); }
  // As the books had it just after an entry, by which it existed.
  virtual Subject AsOf(Id id, EntryNumber /*entry*/) { return Get(id); }
  virtual const Subject* Named(std::string_view name) = 0;
  // Every name is some player's, whether or not they have done anything yet.
  virtual Player PlayerNamed(std::string_view name) { return {.name = std::string(name)}; }
  // Those of a kind that have not ended, in order of creation.
  virtual std::vector<Id> All(Kind kind) = 0;
  // In the order that they were sealed.
  virtual std::vector<StrengthChange> Revealed(Id assault) = 0;
  virtual Outlook OutlookOf(const Account& account, Day from) = 0;
  // Those that begin so, in order. Some may have come to nothing.
  virtual std::vector<std::string> TalliesOf(Id /*holder*/, const std::string& /*prefix*/) {
    return {};
  }
  virtual std::optional<Item> ItemNamed(std::string_view /*name*/) { return std::nullopt; }
  // The latest of that name, even if it is cancelled or played.
  virtual std::optional<Plan> PlanNamed(std::string_view /*name*/) { return std::nullopt; }
  virtual std::optional<Proposal> ProposalIn(EntryNumber /*entry*/) { return std::nullopt; }
  virtual const Calendar& calendar() = 0;
  virtual Day today() = 0;

  // Refuses an id that is not there.
  const Subject& Get(Id id);
  // As it stood on a date, if it has gone on since.
  Subject On(Id id, Day date);
  const HouseRules& rules() { return Get(kCampaign).As<HouseRules>(); }
  Reckoning reckoning() { return {.calendar = calendar(), .month_days = rules().month_days}; }
};

// A party with its characters and units, a game session with its members, or else just the subject.
std::vector<Id> WithMembers(World& world, Id id);

}  // namespace muster
