#include "projections/indexes/subjects.h"

#include <algorithm>
#include <ranges>

#include "projections/entries/scratch_arena.h"
#include "projections/indexes/snapshot.h"

namespace muster {
namespace {

// Costs are in bytes of entry to parse. Fetching an entry costs this much besides.
constexpr size_t kFetchCost = 1'000;

int HeadsIn(const Subject& subject) {
  if (const auto* army = subject.If<Army>()) return army->size();
  if (const auto* battle = subject.If<Battle>()) return battle->Standing(0) + battle->Standing(1);
  return 0;
}

// A snapshot is due when replaying would cost more than reading one, and some sixteen entries
// besides. So snapshots take room in proportion to the log, however large their subject is.
size_t SnapshotThreshold(size_t heads) { return (16 * kFetchCost) + (100 * heads); }

std::string SnapshotKey(Id id, EntryNumber entry) {
  return Key(Index::kSnapshots, id) + BigEndian(entry);
}

// A leaver's place in their army's series, whose value there is the day that they joined.
uint64_t LeaverPlace(uint32_t number, EntryNumber entry) {
  return (uint64_t{number} << 32U) | entry;
}

}  // namespace

std::optional<Subjects::Loaded> Subjects::Replay(Id id, const Moment& moment) const {
  std::vector<Trace> traces;
  history_.Scan(UsesOf(id), moment.at, [&](const Trace& trace) {
    if (!history_.Counts(trace, moment)) return true;
    traces.push_back(trace);
    return !trace.snapshot;
  });
  if (traces.empty()) return std::nullopt;
  Loaded loaded;
  loaded.subject.id = id;
  ScratchArena scratch;
  for (const Trace& trace : traces | std::views::reverse) {
    if (trace.snapshot) {
      loaded.subject =
          FromSnapshot(derived_.Get(Store::kDerived, SnapshotKey(id, trace.entry)).value_or(""));
    } else if (trace.changes) {
      const std::string bytes = history_.log().Read(trace.entry);
      Evolve(loaded.subject,
             ParseEntry(bytes, trace.entry, scratch.New<pb::Entry>(), EntryParts::kEvents));
      loaded.backlog += kFetchCost + bytes.size();
    } else {
      loaded.subject.clock = trace.date;
      loaded.subject.clock_entry = trace.entry;
      loaded.backlog += kFetchCost / 4;
    }
  }
  return loaded;
}

Subjects::Loaded* Subjects::Present(Id id) {
  if (const auto found = present_.find(id); found != present_.end()) return &found->second;
  std::optional<Loaded> loaded = Replay(id, {});
  return loaded ? &(present_[id] = *std::move(loaded)) : nullptr;
}

const Subject* Subjects::Find(Id id) {
  const Loaded* loaded = Present(id);
  return loaded == nullptr ? nullptr : &loaded->subject;
}

std::optional<Subject> Subjects::Load(Id id, const Moment& moment) const {
  std::optional<Loaded> loaded = Replay(id, moment);
  return loaded ? std::optional(std::move(loaded->subject)) : std::nullopt;
}

void Subjects::Absorb(Id id, const pb::Entry& entry, size_t entry_size) {
  const bool is_new = id == entry.number();
  Loaded* loaded = is_new ? &present_[id] : Present(id);
  if (loaded == nullptr) BadEntry(entry.number(), "it uses a subject that does not exist");
  Subject& subject = loaded->subject;
  const auto card = Directory::Card::Of(is_new ? nullptr : &subject);
  const size_t names = subject.former_names.size();
  subject.id = id;
  if (const auto* army = subject.If<Army>()) NoteLeavers(id, *army, entry);
  Evolve(subject, entry);
  directory_.Refile(card, Directory::Card::Of(&subject));
  if ((is_new || subject.former_names.size() != names) && id != kCampaign) {
    directory_.RecordName(subject, is_new);
  }

  Trace trace{.date = DateOf(entry),
              .entry = entry.number(),
              .changes = Changes(entry, id),
              .heads = HeadsIn(subject)};
  loaded->backlog += trace.changes ? kFetchCost + entry_size : kFetchCost / 4;
  // House rules can be undone in any order, so a snapshot of them would go stale.
  trace.snapshot = loaded->backlog >= SnapshotThreshold(trace.heads) && id != kCampaign;
  if (trace.snapshot) {
    derived_.Put(Store::kDerived, SnapshotKey(id, entry.number()), ToSnapshot(subject));
    loaded->backlog = 0;
  }
  history_.Record(UsesOf(id), trace);
}

void Subjects::Revise(std::span<const Id> ids, const std::function<void()>& change) {
  std::vector<std::optional<Directory::Card>> cards;
  for (const Id id : ids) {
    cards.push_back(Directory::Card::Of(Find(id)));
    present_.erase(id);
  }
  change();
  for (size_t i = 0; i < ids.size(); ++i) {
    present_.erase(ids[i]);
    directory_.Refile(cards[i], Directory::Card::Of(Find(ids[i])));
  }
}

void Subjects::NoteLeavers(Id id, const Army& army, const pb::Entry& entry) {
  for (const pb::Event& event : entry.body().events()) {
    if (event.subject() != id) continue;
    for (const uint32_t number : Leavers(event)) {
      series_.Edit(Key(Index::kLeavers, id))
          .Set(LeaverPlace(number, entry.number()), army.soldiers.at(number).joined.number);
    }
  }
}

std::optional<Service> Subjects::EndedService(Id army, uint32_t number,
                                              const Moment& moment) const {
  std::optional<Service> service;
  const auto find = [&](Series::Point leaver) {
    if (leaver.place < LeaverPlace(number, 0)) return false;
    const auto entry = static_cast<EntryNumber>(leaver.place);
    if (history_.VoidedBy(entry, moment.as_of)) return true;
    const Day left = DateOf(history_.Read(entry));
    if (left <= moment.at) service = {.joined = {static_cast<int32_t>(leaver.value)}, .left = left};
    return false;
  };
  series_.Scan(Key(Index::kLeavers, army), LeaverPlace(number, moment.as_of), find);
  return service;
}

}  // namespace muster
