#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "ledger/log.h"
#include "projections/entries/entries.h"
#include "projections/indexes/series.h"

namespace muster {

// A point of view on the log: `--at` and `--as-of`.
struct Moment {
  Day at = kLastDay;
  EntryNumber as_of = kLastEntry;

  bool is_present() const { return at == kLastDay && as_of == kLastEntry; }
};

// An entry's place in a subject's feed.
struct Trace {
  Day date;
  EntryNumber entry = 0;
  bool is_void = false;
  bool changes = false;   // Under rules version 1, an entry may only have moved its clock.
  bool reads = false;     // In a feed of mentions: it relied on the subject's state.
  bool snapshot = false;  // The subject as it left it is stored.
  int heads = 0;          // The soldiers that it left in an army, or the fighters in a battle.
};

// Each subject has two feeds: the entries that moved its clock, and the others that named it. Every
// entry with a date mentions the world.
struct Feed {
  Index index;
  Id subject;
};
inline Feed UsesOf(Id subject) { return {.index = Index::kUses, .subject = subject}; }
inline Feed MentionsOf(Id subject) { return {.index = Index::kMentions, .subject = subject}; }

// The log as entries: which touched each subject, which are void, and which were revealed.
class History {
 public:
  History(const Log& log, Store& derived, SeriesCache& series)
      : log_(log), derived_(derived), series_(series) {}

  const Log& log() const { return log_; }

  // With its body, unless that is sealed and was not revealed by `as_of`.
  pb::Entry Read(EntryNumber number, EntryNumber as_of = kLastEntry) const;
  // As they are stored. Entries that follow each other are read in one pass, which is far quicker.
  void ForEach(std::span<const EntryNumber> rising,
               const std::function<void(const pb::Entry&)>& visit) const;
  // For the referee alone: gives an entry that is still sealed its body, if this copy has it.
  bool Peek(pb::Entry& entry) const;
  std::optional<EntryNumber> RevealOf(EntryNumber sealed) const;
  // Visits the entries that are still sealed, latest first, for as long as `visit` says.
  void ScanSealed(const std::function<bool(EntryNumber)>& visit) const;
  // For the referee alone: the notes about a subject, or for the world the reminders, that were
  // live and sealed just after `as_of`. A copy without their bodies knows of none.
  std::vector<EntryNumber> SealedMemos(Id about, EntryNumber as_of) const;

  // The entry that voided it, if it was void just after `as_of`.
  std::optional<EntryNumber> VoidedBy(EntryNumber entry, EntryNumber as_of = kLastEntry) const;
  bool Counts(const Trace& trace, const Moment& moment) const;
  // The entry itself or, if it was brought back, the latest entry that did that.
  EntryNumber LiveSince(EntryNumber entry) const;

  // Visits a feed from the date `from` backwards, void entries too, for as long as `visit` says.
  void Scan(const Feed& feed, Day from, const std::function<bool(const Trace&)>& visit) const;
  // The entries of a feed that count at the moment, in the order of their dates.
  std::vector<EntryNumber> Live(const Feed& feed, const Moment& moment, Day from = kFirstDay) const;

  void Record(const Feed& feed, const Trace& trace);
  void RecordSealed(EntryNumber sealed);
  void RecordReveal(EntryNumber sealed, EntryNumber by);
  void SetVoid(const pb::Entry& entry, bool is_void, EntryNumber by);

 private:
  const Log& log_;
  Store& derived_;
  SeriesCache& series_;
};

}  // namespace muster
