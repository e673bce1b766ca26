#pragma once

#include <optional>

#include "projections/indexes/arrangements.h"
#include "projections/indexes/catalogue.h"
#include "projections/indexes/daily_use.h"
#include "projections/indexes/face_counts.h"
#include "projections/indexes/history.h"
#include "projections/indexes/imported_rows.h"
#include "projections/indexes/memos.h"
#include "projections/indexes/players.h"
#include "projections/indexes/subjects.h"
#include "projections/indexes/tallies.h"
#include "projections/indexes/void_rolls.h"
#include "rules/world.h"

namespace muster {

// How far the books have got.
struct Progress {
  uint32_t version = kDerivedVersion;
  EntryNumber entries = 0;
  EntryNumber committed_in = 0;  // The entry with the commitment that the next seed must answer.
  EntryNumber keyed_in = 0;      // The entry with the present key.
  EntryNumber rolled_in = 0;     // The latest that rolled in public.
  uint64_t draws = 0;
};

// Everything that is derived from the log. Writing a command, rebuilding, cloning and verifying
// all feed it in the same way, one entry after another, so they cannot disagree.
class Books : public World {
 public:
  Books(const Log& log, Store& derived);

  // `entry` is the next, and `size` the length of its stored bytes.
  void Absorb(const pb::Entry& entry, size_t size) { Absorb(entry, size, DiceOf(entry.body())); }
  void Absorb(const pb::Entry& entry, size_t size, std::span<const Die> dice);
  // Stages what is held in memory. It must come before a commit, and before a View is made.
  void Flush();
  // Flushes, and keeps the memory of a long run flat. Pointers to subjects do not outlive it.
  void Trim();
  // Drops what is held in memory, as after the store was rolled back.
  void Forget();

  const Progress& progress() const { return progress_; }
  const History& history() const { return history_; }
  const Directory& directory() const { return directory_; }
  Subjects& subjects() { return subjects_; }
  Tallies& tallies() { return tallies_; }
  const VoidRolls& void_rolls() const { return void_rolls_; }
  const FaceCounts& face_counts() const { return face_counts_; }
  ImportedRows& imported_rows() { return imported_rows_; }
  const DailyUse& daily_use() const { return daily_use_; }
  const Catalogue& catalogue() const { return catalogue_; }
  const Arrangements& arrangements() const { return arrangements_; }
  const Memos& memos() const { return memos_; }
  Day TodayAsOf(EntryNumber entry) const;
  // The latest live entry that set today: the founding, an advance or a rewind.
  pb::Entry LastTimeKept() const;
  // The last entry of the request that wrote `entry`.
  EntryNumber EndOfRequest(EntryNumber entry) const;
  // The last entry that the request with this id wrote of its own.
  std::optional<EntryNumber> Requested(std::string_view id) const;

  const Subject* Find(Id id) override { return subjects_.Find(id); }
  Subject At(Id id, Day date) override { return subjects_.Load(id, {.at = date}).value(); }
  Subject AsOf(Id id, EntryNumber entry) override {
    return subjects_.Load(id, {.as_of = entry}).value();
  }
  const Subject* Named(std::string_view name) override;
  Player PlayerNamed(std::string_view name) override { return players_.Named(name); }
  std::vector<Id> All(Kind kind) override { return directory_.Listed(kind, kLastDay, false); }
  std::vector<StrengthChange> Revealed(Id assault) override;
  Outlook OutlookOf(const Account& account, Day from) override;
  std::vector<std::string> TalliesOf(Id holder, const std::string& prefix) override {
    return tallies_.TalliesOf(holder, prefix);
  }
  std::optional<Item> ItemNamed(std::string_view name) override { return catalogue_.Find(name); }
  std::optional<Plan> PlanNamed(std::string_view name) override {
    return arrangements_.PlanNamed(name);
  }
  std::optional<Proposal> ProposalIn(EntryNumber entry) override {
    return arrangements_.ProposalIn(entry);
  }
  const Calendar& calendar() override;
  Day today() override;

 private:
  void AbsorbLogEvent(const pb::Event& event, EntryNumber number);
  void AbsorbReveal(EntryNumber sealed, EntryNumber by);
  void AbsorbMentionsAndDice(const pb::Entry& entry, std::span<const Die> dice, bool is_void);
  void SetVoid(const pb::EntryList& list, bool is_void, EntryNumber by);

  Store& derived_;
  Progress progress_;
  bool progress_changed_ = false;
  SeriesCache series_;
  History history_;
  Directory directory_;
  Subjects subjects_;
  Tallies tallies_;
  VoidRolls void_rolls_;
  FaceCounts face_counts_;
  ImportedRows imported_rows_;
  DailyUse daily_use_;
  Players players_;
  Filing filing_;
  Catalogue catalogue_;
  Arrangements arrangements_;
  Memos memos_;
  std::optional<Calendar> calendar_;
  std::optional<Day> today_;
};

}  // namespace muster
