#pragma once

#include <climits>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "proto/between.pb.h"
#include "proto/entry.proto.h"
#include "rules/calendar/date_text.h"
#include "rules/types.h"

namespace muster {

struct Subject;

// The dead and the retired neither pay nor are paid, and nor does an army that is no more.
bool TakesPartInUpkeep(const Subject& subject);

// A payment that comes round. Each time, one entry moves it on, and each payer's follows that.
struct Upkeep {
  static constexpr const char* kNoun = "an upkeep";

  int every = 0;
  std::string unit;
  std::string tally;
  Amount amount;
  std::vector<Id> payers;
  Id to = kWorld;
  Id per_head = kWorld;

  // Periods are counted from one date, so that a short month does not shift those after it.
  Day since;
  int periods = 0;
  std::optional<Day> next;

  // Moves `next` on by a period.
  void Advance(const Reckoning& reckoning);
  pb::UpkeepTerms Terms() const;
  // Without the payers who take no part. There are none if nobody is left to pay or to be paid.
  std::optional<pb::UpkeepTerms> TermsAmong(const std::function<bool(Id)>& takes_part,
                                            int most_payers = INT_MAX) const;

  std::optional<Due> NextDue() const {
    return next ? std::optional(Due{.date = *next}) : std::nullopt;
  }
  static pb::Command DueCommand(Id id);
  int64_t EntriesDueBy(Day date, const Reckoning& reckoning) const;

  void serialize(auto& archive) {
    archive(every, unit, tally, amount, payers, to, per_head, since, periods, next);
  }
};

}  // namespace muster
