#include "projections/indexes/history.h"

#include <algorithm>

#include "projections/entries/scratch_arena.h"
#include "proto/books.pb.h"
#include "proto/failure.h"

namespace muster {
namespace {

enum TraceBit : uint8_t {
  kVoidBit = 1,
  kChangesBit = 2,
  kReadsBit = 4,
  kSnapshotBit = 8,
  kOneHead = 16
};

std::string PrefixOf(const Feed& feed) { return Key(feed.index, feed.subject); }
uint64_t PlaceOf(Day date, EntryNumber entry) { return (Ascending(date) << 32U) | entry; }

Trace TraceAt(Series::Point point) {
  return {.date = DayAt(point.place >> 32U),
          .entry = static_cast<EntryNumber>(point.place),
          .is_void = (point.value & kVoidBit) != 0,
          .changes = (point.value & kChangesBit) != 0,
          .reads = (point.value & kReadsBit) != 0,
          .snapshot = (point.value & kSnapshotBit) != 0,
          .heads = static_cast<int>(point.value / kOneHead)};
}

}  // namespace

pb::Entry History::Read(EntryNumber number, EntryNumber as_of) const {
  pb::Entry entry = ParseEntry(log_.Read(number), number);
  const std::optional<EntryNumber> reveal = entry.has_sealed() ? RevealOf(number) : std::nullopt;
  if (reveal && *reveal <= as_of) Unseal(entry, Read(*reveal).body().command().reveal().body());
  return entry;
}

void History::ForEach(std::span<const EntryNumber> rising,
                      const std::function<void(const pb::Entry&)>& visit) const {
  ScratchArena scratch;
  for (auto first = rising.begin(); first != rising.end();) {
    const auto gap = std::adjacent_find(first, rising.end(),
                                        [](EntryNumber a, EntryNumber b) { return a + 1 != b; });
    const auto last = gap == rising.end() ? gap - 1 : gap;
    log_.ForEach(*first, *last, [&](EntryNumber number, std::string_view bytes) {
      visit(ParseEntry(bytes, number, scratch.New<pb::Entry>()));
    });
    first = last + 1;
  }
}

bool History::Peek(pb::Entry& entry) const {
  const auto body = entry.has_sealed() ? log_.SealedBody(entry.number()) : std::nullopt;
  if (body) Unseal(entry, *body);
  return body.has_value();
}

std::optional<EntryNumber> History::RevealOf(EntryNumber sealed) const {
  const auto value = derived_.Get(Store::kDerived, Key(Index::kReveals, sealed));
  return value ? std::optional(ReadBigEndian<EntryNumber>(*value)) : std::nullopt;
}

void History::ScanSealed(const std::function<bool(EntryNumber)>& visit) const {
  derived_.Scan(Store::kDerived, Key(Index::kSealed), "",
                [&](auto key, auto) { return visit(ReadDescendingEntry(key)); });
}

// The value lists the entries that voided and revived it, turn about.
std::vector<EntryNumber> History::SealedMemos(Id about, EntryNumber as_of) const {
  std::vector<EntryNumber> entries;
  derived_.Scan(Store::kDerived, Key(Index::kSealedMemos, about), "", [&](auto key, auto) {
    const EntryNumber number = ReadDescendingEntry(key);
    if (number <= as_of && RevealOf(number).value_or(kLastEntry) > as_of &&
        !VoidedBy(number, as_of)) {
      entries.push_back(number);
    }
    return true;
  });
  return entries;
}

std::optional<EntryNumber> History::VoidedBy(EntryNumber entry, EntryNumber as_of) const {
  const std::string turns = derived_.Get(Store::kDerived, Key(Index::kVoids, entry)).value_or("");
  std::optional<EntryNumber> voided_by;
  for (size_t at = 0; at < turns.size(); at += sizeof(EntryNumber)) {
    const auto by = ReadBigEndian<EntryNumber>(turns, at);
    if (by <= as_of) voided_by = voided_by ? std::nullopt : std::optional(by);
  }
  return voided_by;
}

EntryNumber History::LiveSince(EntryNumber entry) const {
  const std::string turns = derived_.Get(Store::kDerived, Key(Index::kVoids, entry)).value_or("");
  const size_t pairs = turns.size() / (2 * sizeof(EntryNumber));
  return pairs == 0 ? entry
                    : ReadBigEndian<EntryNumber>(turns, ((2 * pairs) - 1) * sizeof(EntryNumber));
}

bool History::Counts(const Trace& trace, const Moment& moment) const {
  if (trace.date > moment.at || trace.entry > moment.as_of) return false;
  return moment.as_of == kLastEntry ? !trace.is_void : !VoidedBy(trace.entry, moment.as_of);
}

void History::Scan(const Feed& feed, Day from,
                   const std::function<bool(const Trace&)>& visit) const {
  series_.Scan(PrefixOf(feed), PlaceOf(from, kLastEntry),
               [&](Series::Point point) { return visit(TraceAt(point)); });
}

std::vector<EntryNumber> History::Live(const Feed& feed, const Moment& moment, Day from) const {
  std::vector<EntryNumber> entries;
  Scan(feed, moment.at, [&](const Trace& trace) {
    if (trace.date >= from && Counts(trace, moment)) entries.push_back(trace.entry);
    return trace.date >= from;
  });
  std::ranges::reverse(entries);
  return entries;
}

void History::Record(const Feed& feed, const Trace& trace) {
  const int64_t value = (trace.is_void ? kVoidBit : 0) + (trace.changes ? kChangesBit : 0) +
                        (trace.reads ? kReadsBit : 0) + (trace.snapshot ? kSnapshotBit : 0) +
                        (int64_t{trace.heads} * kOneHead);
  series_.Edit(PrefixOf(feed), /*is_new=*/feed.subject == trace.entry)
      .Set(PlaceOf(trace.date, trace.entry), value);
}

void History::RecordSealed(EntryNumber sealed) {
  derived_.Put(Store::kDerived, Key(Index::kSealed) + Descending(sealed), "");
  pb::Body body;
  if (!body.ParseFromString(log_.SealedBody(sealed).value_or(""))) return;
  const Id about = body.command().note().subject();
  if (about == kWorld && !body.command().between().has_remind()) return;
  derived_.Put(Store::kDerived, Key(Index::kSealedMemos, about) + Descending(sealed), "");
}

void History::RecordReveal(EntryNumber sealed, EntryNumber by) {
  derived_.Retract(Store::kDerived, Key(Index::kSealed) + Descending(sealed));
  derived_.Put(Store::kDerived, Key(Index::kReveals, sealed), BigEndian(by));
}

void History::SetVoid(const pb::Entry& entry, bool is_void, EntryNumber by) {
  const std::string key = Key(Index::kVoids, entry.number());
  derived_.Put(Store::kDerived, key,
               derived_.Get(Store::kDerived, key).value_or("") + BigEndian(by));
  const auto mark = [&](const Feed& feed) {
    Series& traces = series_.Edit(PrefixOf(feed));
    const uint64_t place = PlaceOf(DateOf(entry), entry.number());
    const std::optional<int64_t> value = traces.Find(place);
    if (!value) Damaged("An index of the log lacks an entry.", kRebuildAdvice);
    traces.Set(place, is_void ? *value | kVoidBit : *value & ~int64_t{kVoidBit});
  };
  for (const Id id : entry.body().uses()) mark(UsesOf(id));
  for (const Id id : entry.body().mentions()) mark(MentionsOf(id));
  if (entry.has_date()) mark(MentionsOf(kWorld));
}

}  // namespace muster
