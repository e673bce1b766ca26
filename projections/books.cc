#include "projections/books.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "projections/indexes/strength_changes.h"
#include "proto/entry.pb.h"
#include "rules/text.h"

namespace muster {
namespace {

constexpr size_t kMostCachedSubjects = 5'000;
constexpr size_t kMostCachedSeries = 10'000;

Progress ReadProgress(const Store& derived) {
  const auto value = derived.Get(Store::kDerived, Key(Index::kProgress));
  if (!value) return {};
  return {.version = ReadBigEndian<uint32_t>(*value),
          .entries = ReadBigEndian<EntryNumber>(*value, 4),
          .committed_in = ReadBigEndian<EntryNumber>(*value, 8),
          .keyed_in = ReadBigEndian<EntryNumber>(*value, 12),
          .rolled_in = ReadBigEndian<EntryNumber>(*value, 16),
          .draws = ReadBigEndian<uint64_t>(*value, 20)};
}

}  // namespace

Books::Books(const Log& log, Store& derived)
    : derived_(derived),
      progress_(ReadProgress(derived)),
      series_(derived),
      history_(log, derived, series_),
      directory_(derived),
      subjects_(history_, directory_, derived, series_),
      tallies_(derived, series_),
      void_rolls_(history_, derived),
      face_counts_(derived),
      imported_rows_(derived),
      daily_use_(derived),
      players_(derived),
      filing_(history_, derived),
      catalogue_(filing_, derived),
      arrangements_(*this, history_, filing_, derived),
      memos_(filing_) {}

void Books::Absorb(const pb::Entry& entry, size_t size, std::span<const Die> dice) {
  const EntryNumber number = entry.number();
  const pb::Body& body = entry.body();
  progress_changed_ = true;
  progress_.entries = number;
  if (!entry.commitment().empty()) progress_.committed_in = number;
  if (entry.has_sealed() || body.has_draw()) ++progress_.draws;
  if (entry.has_sealed()) history_.RecordSealed(number);
  if (!entry.request_id().empty()) {
    derived_.Put(Store::kDerived, Key(Index::kRequests) + entry.request_id(), BigEndian(number));
  }
  imported_rows_.Absorb(entry);
  // All that a player can write.
  if (const pb::Command& command = body.command();
      command.has_roll() || command.has_note() || command.has_pay() ||
      command.has_action_points() || command.has_undo() || command.has_items() ||
      command.has_players() || command.between().has_repay()) {
    daily_use_.Add(entry, size);
  }
  if (entry.has_date()) {
    history_.Record(MentionsOf(kWorld), {.date = DateOf(entry), .entry = number});
  }

  for (const Id id : body.uses()) subjects_.Absorb(id, entry, size);
  AbsorbMentionsAndDice(entry, dice, /*is_void=*/false);
  arrangements_.Absorb(entry);
  if (body.command().has_reveal()) AbsorbReveal(body.command().reveal().entry(), number);
  for (const pb::Event& event : body.events()) AbsorbLogEvent(event, number);
}

// All that a sealed body can hold, and so all that its reveal adds.
void Books::AbsorbMentionsAndDice(const pb::Entry& entry, std::span<const Die> dice, bool is_void) {
  for (const Id id : entry.body().mentions()) {
    history_.Record(MentionsOf(id),
                    {.date = DateOf(entry),
                     .entry = entry.number(),
                     .is_void = is_void,
                     .reads = std::ranges::binary_search(entry.body().reads(), id)});
  }
  face_counts_.Add(entry.body(), dice);
  catalogue_.Absorb(entry);
  memos_.Absorb(entry);
  if (RollCount(entry.body()) > 0) {
    progress_.rolled_in = std::max(progress_.rolled_in, entry.number());
  }
  if (is_void) {
    void_rolls_.Set(entry, true);
  } else {
    ForEachPosting(entry.body(), dice, [&](const Account& account, Amount amount) {
      tallies_.Post(account, DateOf(entry), amount);
    });
  }
}

void Books::AbsorbReveal(EntryNumber sealed, EntryNumber by) {
  history_.RecordReveal(sealed, by);
  const pb::Entry entry = history_.Read(sealed);
  AbsorbMentionsAndDice(entry, DiceOf(entry.body()), history_.VoidedBy(sealed).has_value());
}

void Books::AbsorbLogEvent(const pb::Event& event, EntryNumber number) {
  switch (event.kind_case()) {
    case pb::Event::kVoided: return SetVoid(event.voided(), true, number);
    case pb::Event::kRevived: return SetVoid(event.revived(), false, number);
    case pb::Event::kPeople:
      if (event.people().has_player_renamed()) players_.Rename(event.people().player_renamed());
      return;
    case pb::Event::kKeys: progress_.keyed_in = number; return;
    case pb::Event::kToday:
      today_ = Day{event.today().to()};
      return derived_.Put(Store::kDerived, Key(Index::kToday) + Descending(number),
                          Descending(*today_));
    default: return;
  }
}

void Books::SetVoid(const pb::EntryList& list, bool is_void, EntryNumber by) {
  const std::vector<EntryNumber> numbers = FromEntryList(list);
  std::set<Id> used;
  for (const EntryNumber number : numbers) {
    const pb::Entry entry = history_.Read(number);
    used.insert(entry.body().uses().begin(), entry.body().uses().end());
  }
  std::map<Account, Postings> postings;
  subjects_.Revise(std::vector(used.begin(), used.end()), [&] {
    for (const EntryNumber number : numbers) {
      const pb::Entry entry = history_.Read(number);
      history_.SetVoid(entry, is_void, by);
      void_rolls_.Set(entry, is_void);
      arrangements_.Refile(entry);
      AddPostings(entry, is_void ? -1 : 1, postings);
    }
  });
  // A posting costs the dates after it, so the latest go first and come back last.
  for (const auto& [account, by_date] : postings) {
    const auto post = [&](const auto& one) { tallies_.Post(account, one.first, one.second); };
    if (is_void) std::ranges::for_each(by_date | std::views::reverse, post);
    if (!is_void) std::ranges::for_each(by_date, post);
  }
}

void Books::Trim() {
  Flush();
  if (subjects_.cached() > kMostCachedSubjects) subjects_.Forget();
  if (series_.size() > kMostCachedSeries) series_.Forget();
}

void Books::Flush() {
  series_.Flush();
  if (!std::exchange(progress_changed_, false)) return;
  face_counts_.Flush();
  imported_rows_.Flush();
  daily_use_.Flush();
  derived_.Put(Store::kDerived, Key(Index::kProgress),
               BigEndian(progress_.version) + BigEndian(progress_.entries) +
                   BigEndian(progress_.committed_in) + BigEndian(progress_.keyed_in) +
                   BigEndian(progress_.rolled_in) + BigEndian(progress_.draws));
}

void Books::Forget() {
  progress_ = ReadProgress(derived_);
  progress_changed_ = false;
  subjects_.Forget();
  series_.Forget();
  void_rolls_.Forget();
  face_counts_.Forget();
  imported_rows_.Forget();
  daily_use_.Forget();
  today_.reset();
}

Day Books::TodayAsOf(EntryNumber entry) const {
  Day day;
  derived_.Scan(Store::kDerived, Key(Index::kToday), Descending(entry), [&](auto, auto value) {
    day = ReadDescendingDay(value);
    return false;
  });
  return day;
}

pb::Entry Books::LastTimeKept() const {
  pb::Entry entry;
  derived_.Scan(Store::kDerived, Key(Index::kToday), "", [&](auto key, auto) {
    entry = history_.Read(ReadDescendingEntry(key));
    const pb::Command& command = entry.body().command();
    return command.has_undo() || command.has_restore() ||
           history_.VoidedBy(entry.number()).has_value();
  });
  return entry;
}

EntryNumber Books::EndOfRequest(EntryNumber entry) const {
  while (entry < progress_.entries && history_.Read(entry + 1).step() > 0) ++entry;
  return entry;
}

std::optional<EntryNumber> Books::Requested(std::string_view id) const {
  const auto value = derived_.Get(Store::kDerived, Key(Index::kRequests).append(id));
  return value ? std::optional(ReadBigEndian<EntryNumber>(*value)) : std::nullopt;
}

std::vector<StrengthChange> Books::Revealed(Id assault) {
  return StrengthChangesIn(history_, assault, {}, /*sees_sealed=*/false);
}

const Subject* Books::Named(std::string_view name) {
  return directory_.Named(name, [&](Id id) { return Find(id); });
}

Outlook Books::OutlookOf(const Account& account, Day from) {
  return tallies_.OutlookOf(account, from);
}

const Calendar& Books::calendar() {
  if (!calendar_) calendar_.emplace(history_.Read(kCampaign).body().command().init().calendar());
  return *calendar_;
}

Day Books::today() {
  if (!today_) today_ = TodayAsOf(kLastEntry);
  return *today_;
}

}  // namespace muster
