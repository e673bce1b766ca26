#pragma once

#include "projections/indexes/filing.h"
#include "rules/people/arrangements.h"

namespace muster {

// Games to come, and proposals.
class Arrangements {
 public:
  Arrangements(World& world, const History& history, Filing& filing, Store& derived)
      : world_(world), history_(history), filing_(filing), derived_(derived) {}

  void Absorb(const pb::Entry& entry);
  // After an entry has been voided or brought back.
  void Refile(const pb::Entry& entry);

  std::optional<Plan> PlanNamed(std::string_view name, EntryNumber as_of = kLastEntry) const;
  // Those for a time or later, the soonest first. Some may be cancelled or played.
  std::vector<Plan> PlansFrom(int64_t time) const;

  std::optional<Proposal> ProposalIn(EntryNumber entry) const;
  std::vector<EntryNumber> OpenProposals() const;
  // The entries that answered the latest ones, oldest first. 0 is all.
  std::vector<EntryNumber> Verdicts(size_t most) const;

 private:
  Plan Replay(EntryNumber plan, EntryNumber as_of) const;

  World& world_;
  const History& history_;
  Filing& filing_;
  Store& derived_;
};

}  // namespace muster
