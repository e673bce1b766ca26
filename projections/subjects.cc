#include "projections/subjects.h"

#include <algorithm>
#include <ranges>

#include "projections/scratch_arena.h"
#include "projections/snapshot.h"
#include "rules/text.h"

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

// Its value has a kind and an id for each subject that has borne the name, the latest first.
std::string NameKey(std::string_view name) { return Key(Index::kNames) + Fold(name); }
void ForEachBearer(std::string_view value, const auto& visit) {
  for (size_t at = 0; at < value.size(); at += 1 + sizeof(Id)) {
    visit(static_cast<Kind>(value[at]), ReadBigEndian<Id>(value, at + 1));
  }
}

// The directory sorts each kind by how long they lasted, and then by how lately they ended. Those
// under way on a date are then the open ones, and those that ended soon enough after it.
constexpr std::array<int64_t, 4> kLongestLives = {0, 7, 400, UINT32_MAX};
constexpr size_t kOpen = 0;

std::string DirectoryPrefix(Kind kind, size_t life) {
  return Key(Index::kDirectory) + static_cast<char>(kind) + static_cast<char>(life);
}

std::string DirectoryKey(const Subject& subject, std::optional<Day> ended) {
  size_t life = ended ? kOpen + 1 : kOpen;
  while (ended && int64_t{ended->number} - subject.born.number > kLongestLives.at(life)) ++life;
  return DirectoryPrefix(subject.kind(), life) + Descending(ended.value_or(kLastDay)) +
         BigEndian(subject.id);
}
std::string DirectoryKey(const Subject* subject) {
  return subject == nullptr ? "" : DirectoryKey(*subject, subject->ended);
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
      Evolve(loaded.subject, ParseEvents(bytes, trace.entry, scratch.Fresh()));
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

std::vector<Id> Subjects::EverNamed(std::string_view name) const {
  std::vector<Id> ids;
  ForEachBearer(derived_.Get(Store::kDerived, NameKey(name)).value_or(""),
                [&](Kind, Id id) { ids.push_back(id); });
  return ids;
}

std::set<Id> Subjects::EverOf(Kind kind) const {
  std::set<Id> ids;
  derived_.Scan(Store::kDerived, Key(Index::kNames), "", [&](auto, std::string_view bearers) {
    ForEachBearer(bearers, [&](Kind its_kind, Id id) {
      if (its_kind == kind) ids.insert(id);
    });
    return true;
  });
  return ids;
}

std::vector<Id> Subjects::Current() const {
  std::vector<Id> ids;
  for (int kind = pb::Created::CHARACTER; kind <= pb::Created::Kind_MAX; ++kind) {
    for (size_t life = kOpen; life < kLongestLives.size(); ++life) {
      int ended = 0;
      derived_.Scan(Store::kDerived, DirectoryPrefix(static_cast<Kind>(kind), life), "",
                    [&](auto key, auto) {
                      ids.push_back(ReadBigEndian<Id>(key, sizeof(Day)));
                      return life == kOpen || ++ended < 100;
                    });
    }
  }
  return ids;
}

std::optional<std::string> Subjects::OnlyName(Id id) const {
  return derived_.Get(Store::kDerived, Key(Index::kFirstNames, id));
}

std::vector<Id> Subjects::Listed(Kind kind, Day at, bool with_ended) const {
  std::vector<Id> ids;
  const size_t lives = with_ended || at != kLastDay ? kLongestLives.size() : kOpen + 1;
  for (size_t life = kOpen; life < lives; ++life) {
    const bool all = with_ended || life == kOpen;
    const Day latest{static_cast<int32_t>(
        std::min<int64_t>(at.number + kLongestLives.at(life), kLastDay.number))};
    derived_.Scan(Store::kDerived, DirectoryPrefix(kind, life), all ? "" : Descending(latest),
                  [&](auto key, auto born) {
                    if (!all && ReadDescendingDay(key) <= at) return false;
                    if (ReadDescendingDay(born) <= at)
                      ids.push_back(ReadBigEndian<Id>(key, sizeof(Day)));
                    return true;
                  });
  }
  std::ranges::sort(ids);
  return ids;
}

void Subjects::Absorb(Id id, const pb::Entry& entry, size_t entry_size) {
  const bool is_new = id == entry.number();
  Loaded* loaded = is_new ? &present_[id] : Present(id);
  if (loaded == nullptr) BadEntry(entry.number(), "it uses a subject that does not exist");
  Subject& subject = loaded->subject;
  const std::optional<Day> had_ended = subject.ended;
  const size_t names = subject.former_names.size();
  subject.id = id;
  if (const auto* army = subject.If<Army>()) NoteLeavers(id, *army, entry);
  Evolve(subject, entry);
  if (is_new || subject.ended != had_ended) {
    List(&subject, is_new ? "" : DirectoryKey(subject, had_ended));
  }
  if ((is_new || subject.former_names.size() != names) && id != kCampaign) Name(subject, is_new);

  Trace trace{.date = DateOf(entry),
              .entry = entry.number(),
              .changes = Changes(entry.body(), id),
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
  std::vector<std::string> were_under;
  for (const Id id : ids) {
    were_under.push_back(DirectoryKey(Find(id)));
    present_.erase(id);
  }
  change();
  for (size_t i = 0; i < ids.size(); ++i) {
    present_.erase(ids[i]);
    List(Find(ids[i]), were_under[i]);
  }
}

// A leaver's place is their number and then the entry, and its value the day that they joined.
void Subjects::NoteLeavers(Id id, const Army& army, const pb::Entry& entry) {
  for (const pb::Event& event : entry.body().events()) {
    if (event.subject() != id) continue;
    for (const uint32_t number : Leavers(event)) {
      series_.Edit(Key(Index::kLeavers, id))
          .Set((uint64_t{number} << 32U) | entry.number(), army.soldiers.at(number).joined.number);
    }
  }
}

std::optional<Service> Subjects::EndedService(Id army, uint32_t number,
                                              const Moment& moment) const {
  std::optional<Service> service;
  series_.Scan(Key(Index::kLeavers, army), (uint64_t{number} << 32U) | moment.as_of,
               [&](Series::Point leaver) {
                 if (leaver.place >> 32U != number) return false;
                 const auto entry = static_cast<EntryNumber>(leaver.place);
                 if (history_.VoidedBy(entry, moment.as_of)) return true;
                 const Day left = DateOf(history_.Read(entry));
                 if (left <= moment.at)
                   service = {.joined = {static_cast<int32_t>(leaver.value)}, .left = left};
                 return false;
               });
  return service;
}

void Subjects::Name(const Subject& subject, bool is_new) {
  const std::string key = NameKey(subject.name);
  const std::string others = derived_.Get(Store::kDerived, key).value_or("");
  bool borne_before = false;
  ForEachBearer(others, [&](Kind, Id id) { borne_before |= id == subject.id; });
  if (!borne_before) {
    derived_.Put(Store::kDerived, key,
                 static_cast<char>(subject.kind()) + BigEndian(subject.id) + others);
  }
  if (is_new) derived_.Put(Store::kDerived, Key(Index::kFirstNames, subject.id), subject.name);
  if (!is_new) derived_.Delete(Store::kDerived, Key(Index::kFirstNames, subject.id));
}

void Subjects::List(const Subject* subject, const std::string& was_under) {
  const std::string key = DirectoryKey(subject);
  if (key == was_under) return;
  if (!was_under.empty()) derived_.Retract(Store::kDerived, was_under);
  if (subject != nullptr) derived_.Put(Store::kDerived, key, Descending(subject->born));
}

}  // namespace muster
