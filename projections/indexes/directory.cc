#include "projections/indexes/directory.h"

#include <algorithm>

#include "projections/indexes/keys.h"
#include "rules/text.h"

namespace muster {
namespace {

// Its value has a kind and an id for each subject that has borne the name, the latest first.
std::string NameKey(std::string_view name) { return Key(Index::kNames) + Fold(name); }
void ForEachBearer(std::string_view value, const auto& visit) {
  for (size_t at = 0; at < value.size(); at += 1 + sizeof(Id)) {
    visit(static_cast<Kind>(value[at]), ReadBigEndian<Id>(value, at + 1));
  }
}

// Each kind has a drawer for those still open, and others for those that lasted at most so many
// days, with the latest to end in front. Those under way on a date then lie together in each.
constexpr uint32_t kOpen = 0;
constexpr std::array<uint32_t, 3> kMostDays = {7, 400, UINT32_MAX};

std::string DrawerKey(Kind kind, uint32_t drawer) {
  return Key(Index::kDirectory) + static_cast<char>(kind) + BigEndian(drawer);
}

std::string CardKey(const Directory::Card& card) {
  const uint32_t drawer =
      card.ended
          ? *std::ranges::lower_bound(kMostDays, int64_t{card.ended->number} - card.born.number)
          : kOpen;
  return DrawerKey(card.kind, drawer) + Descending(card.ended.value_or(kLastDay)) +
         BigEndian(card.id);
}

std::string DueKey(const Directory::Card& card) {
  return Key(Index::kDue, Ascending(card.due->date)) + BigEndian(card.id);
}

// Visits the cards of those that ended on `latest` or before, for as long as `visit` says.
void ScanDrawer(const Store& derived, Kind kind, uint32_t drawer, Day latest, const auto& visit) {
  derived.Scan(
      Store::kDerived, DrawerKey(kind, drawer), Descending(latest), [&](auto key, auto born) {
        return visit(Directory::Card{
            .id = ReadBigEndian<Id>(key, sizeof(Day)),
            .kind = kind,
            .born = ReadDescendingDay(born),
            .ended = drawer == kOpen ? std::nullopt : std::optional(ReadDescendingDay(key))});
      });
}

}  // namespace

std::optional<Directory::Card> Directory::Card::Of(const Subject* subject) {
  if (subject == nullptr) return std::nullopt;
  return Card{.id = subject->id,
              .kind = subject->kind(),
              .born = subject->born,
              .ended = subject->ended,
              .due = subject->NextDue()};
}

std::vector<Id> Directory::EverNamed(std::string_view name) const {
  std::vector<Id> ids;
  ForEachBearer(derived_.Get(Store::kDerived, NameKey(name)).value_or(""),
                [&](Kind, Id id) { ids.push_back(id); });
  return ids;
}

std::set<Id> Directory::EverOf(Kind kind) const {
  std::set<Id> ids;
  derived_.Scan(Store::kDerived, Key(Index::kNames), "", [&](auto, std::string_view bearers) {
    ForEachBearer(bearers, [&](Kind its_kind, Id id) {
      if (its_kind == kind) ids.insert(id);
    });
    return true;
  });
  return ids;
}

std::optional<std::string> Directory::OnlyName(Id id) const {
  return derived_.Get(Store::kDerived, Key(Index::kFirstNames, id));
}

std::vector<Id> Directory::Listed(Kind kind, Day at, bool with_ended) const {
  std::vector<Id> ids;
  const auto take = [&](const Card& card) {
    if (!with_ended && card.ended && *card.ended <= at) return false;
    if (card.born <= at) ids.push_back(card.id);
    return true;
  };
  ScanDrawer(derived_, kind, kOpen, kLastDay, take);
  if (with_ended || at != kLastDay) {
    for (const uint32_t days : kMostDays) {
      const int64_t latest = std::min<int64_t>(int64_t{at.number} + days, kLastDay.number);
      ScanDrawer(derived_, kind, days, {static_cast<int32_t>(latest)}, take);
    }
  }
  std::ranges::sort(ids);
  return ids;
}

std::vector<Id> Directory::Current() const {
  constexpr size_t kEndedFromEachDrawer = 100;
  std::vector<Id> ids;
  for (int number = pb::Created::CHARACTER; number <= pb::Created::Kind_MAX; ++number) {
    const auto kind = static_cast<Kind>(number);
    std::ranges::copy(Listed(kind, kLastDay, /*with_ended=*/false), std::back_inserter(ids));
    for (const uint32_t days : kMostDays) {
      ScanDrawer(derived_, kind, days, kLastDay,
                 [&, enough = ids.size() + kEndedFromEachDrawer](const Card& card) {
                   ids.push_back(card.id);
                   return ids.size() < enough;
                 });
    }
  }
  return ids;
}

std::vector<Id> Directory::DueBy(Day date) const {
  std::vector<Id> ids;
  derived_.Scan(Store::kDerived, Key(Index::kDue), "", [&](std::string_view key, auto) {
    if (DayAt(ReadBigEndian<uint32_t>(key)) > date) return false;
    ids.push_back(ReadBigEndian<Id>(key, sizeof(Day)));
    return true;
  });
  return ids;
}

void Directory::RecordName(const Subject& subject, bool is_new) {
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

void Directory::Refile(const std::optional<Card>& before, const std::optional<Card>& after) {
  if (before == after) return;
  if (before) derived_.Retract(Store::kDerived, CardKey(*before));
  if (before && before->due) derived_.Retract(Store::kDerived, DueKey(*before));
  if (after && after->due) derived_.Put(Store::kDerived, DueKey(*after), "");
  if (after) derived_.Put(Store::kDerived, CardKey(*after), Descending(after->born));
}

}  // namespace muster
