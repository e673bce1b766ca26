#include "projections/indexes/arrangements.h"

#include <ranges>
#include <set>

#include "proto/entry.pb.h"

namespace muster {
namespace {

const pb::PlayersEvent& EventOf(const pb::Entry& entry) { return entry.body().events(0).players(); }

// 0 if the event is not of a plan.
EntryNumber PlanOf(const pb::PlayersEvent& event) {
  return std::max({event.game_planned().plan(), event.seat_taken().plan(),
                   event.seat_given_up().plan(), event.game_cancelled().plan()});
}

bool IsArrangement(const pb::Entry& entry) {
  return entry.body().command().has_players() && !entry.body().events().empty();
}

std::string VerdictKey(EntryNumber proposal) { return Key(Index::kVerdicts, proposal); }

}  // namespace

void Arrangements::Absorb(const pb::Entry& entry) {
  if (!IsArrangement(entry)) return;
  const pb::PlayersEvent& event = EventOf(entry);
  if (const EntryNumber plan = PlanOf(event); plan != 0) {
    filing_.File(Key(Index::kPlanEvents, plan), entry, event.SerializeAsString());
  }
  if (const pb::PlanGame& planned = event.game_planned(); event.has_game_planned()) {
    if (planned.plan() == entry.number()) {
      filing_.File(NamedKey(Key(Index::kPlanNames), planned.game()), entry);
    }
    filing_.File(Key(Index::kPlanTimes) + BigEndian(planned.when()), entry,
                 BigEndian(planned.plan()));
  }
  if (event.has_answered()) {
    filing_.File(VerdictKey(event.answered().proposal()), entry);
    filing_.File(VerdictKey(0), entry);
  }
  Refile(entry);
}

void Arrangements::Refile(const pb::Entry& entry) {
  if (!IsArrangement(entry) || PlanOf(EventOf(entry)) != 0) return;
  const pb::PlayersEvent& event = EventOf(entry);
  const EntryNumber number = event.has_answered() ? event.answered().proposal() : entry.number();
  const std::string key = Key(Index::kOpenProposals, number);
  if (history_.VoidedBy(number) || filing_.Latest(VerdictKey(number))) {
    derived_.Delete(Store::kDerived, key);
  } else {
    derived_.Put(Store::kDerived, key, "");
  }
}

Plan Arrangements::Replay(EntryNumber plan, EntryNumber as_of) const {
  std::vector<pb::PlayersEvent> events;
  filing_.Scan(Key(Index::kPlanEvents, plan), {.as_of = as_of}, [&](const Filing::Slip& slip) {
    return events.emplace_back().ParseFromString(std::string(slip.value));
  });
  Plan state;
  for (const pb::PlayersEvent& event : events | std::views::reverse) state.Apply(event);
  state.KeepThoseWhoCanPlay(world_);
  return state;
}

std::optional<Plan> Arrangements::PlanNamed(std::string_view name, EntryNumber as_of) const {
  const auto first = filing_.Latest(NamedKey(Key(Index::kPlanNames), name), {.as_of = as_of});
  return first ? std::optional(Replay(first->first, as_of)) : std::nullopt;
}

std::vector<Plan> Arrangements::PlansFrom(int64_t time) const {
  std::vector<Plan> plans;
  std::set<EntryNumber> listed;
  const auto take = [&](const Filing::Slip& slip) {
    const auto first = ReadBigEndian<EntryNumber>(slip.value);
    Plan plan = Replay(first, kLastEntry);
    // It is also filed under any time from which it was moved.
    if (plan.terms.when() == ReadBigEndian<int64_t>(slip.key) && !history_.VoidedBy(first) &&
        listed.insert(first).second) {
      plans.push_back(std::move(plan));
    }
    return true;
  };
  filing_.Scan(Key(Index::kPlanTimes), {}, take, BigEndian(std::max<int64_t>(time, 0)));
  return plans;
}

std::optional<Proposal> Arrangements::ProposalIn(EntryNumber entry) const {
  if (entry == 0 || entry > history_.log().size() || history_.VoidedBy(entry)) return std::nullopt;
  const pb::Entry asked = history_.Read(entry);
  const pb::PlayersCommand& command = asked.body().command().players();
  if (!command.has_propose()) return std::nullopt;
  Proposal proposal{.entry = entry, .asker = asked.author(), .request = command.propose()};
  if (const auto verdict = filing_.Latest(VerdictKey(entry))) proposal.answered_in = verdict->first;
  return proposal;
}

std::vector<EntryNumber> Arrangements::OpenProposals() const {
  std::vector<EntryNumber> entries;
  derived_.Scan(Store::kDerived, Key(Index::kOpenProposals), "", [&](std::string_view key, auto) {
    entries.push_back(ReadBigEndian<EntryNumber>(key));
    return true;
  });
  return entries;
}

std::vector<EntryNumber> Arrangements::Verdicts(size_t most) const {
  return filing_.Entries(VerdictKey(0), {}, most);
}

}  // namespace muster
