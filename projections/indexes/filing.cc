#include "projections/indexes/filing.h"

#include <algorithm>

#include "proto/entry.pb.h"
#include "rules/text.h"

namespace muster {

std::string NamedKey(std::string key, std::string_view name) {
  return std::move(key) + Fold(name) + '\0';
}

// A stored value begins with the entry's date, and the entry from which it has been public.
void Filing::File(const std::string& key, const pb::Entry& entry, std::string_view value) {
  const EntryNumber number = entry.number();
  const EntryNumber known_in =
      entry.body().has_draw() ? history_.RevealOf(number).value_or(number) : number;
  derived_.Put(Store::kDerived, key + Descending(number),
               (Descending(DateOf(entry)) + BigEndian(known_in)).append(value));
}

void Filing::Scan(const std::string& prefix, const Moment& moment,
                  const std::function<bool(const Slip&)>& visit, std::string_view from) const {
  derived_.Scan(Store::kDerived, prefix, from, [&](std::string_view key, std::string_view value) {
    const size_t key_size = key.size() - sizeof(EntryNumber);
    const Slip slip{.key = key.substr(0, key_size),
                    .entry = ReadDescendingEntry(key, key_size),
                    .value = value.substr(sizeof(Day) + sizeof(EntryNumber))};
    const bool counts = ReadDescendingDay(value) <= moment.at &&
                        ReadBigEndian<EntryNumber>(value, sizeof(Day)) <= moment.as_of &&
                        !history_.VoidedBy(slip.entry, moment.as_of);
    return !counts || visit(slip);
  });
}

std::optional<std::pair<EntryNumber, std::string>> Filing::Latest(const std::string& key,
                                                                  const Moment& moment) const {
  std::optional<std::pair<EntryNumber, std::string>> latest;
  Scan(key, moment, [&](const Slip& slip) {
    latest.emplace(slip.entry, slip.value);
    return false;
  });
  return latest;
}

EntryNumber Filing::LastFiled(const std::string& key, EntryNumber as_of) const {
  EntryNumber last = 0;
  derived_.Scan(Store::kDerived, key, Descending(as_of), [&](std::string_view rest, auto) {
    last = ReadDescendingEntry(rest);
    return false;
  });
  return last;
}

std::vector<EntryNumber> Filing::Entries(const std::string& key, const Moment& moment,
                                         size_t most) const {
  std::vector<EntryNumber> entries;
  Scan(key, moment, [&](const Slip& slip) {
    entries.push_back(slip.entry);
    return entries.size() != most;
  });
  std::ranges::reverse(entries);
  return entries;
}

}  // namespace muster
