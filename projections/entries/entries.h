// Reading entries from their stored bytes.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "projections/indexes/keys.h"
#include "proto/entry.proto.h"

namespace muster {

enum class EntryParts : uint8_t {
  kAll,
  kEvents,  // With the number and date. State is made from these alone, and they parse faster.
};

// Fails on damage, and on any command or event that this Muster does not know.
const pb::Entry& ParseEntry(std::string_view bytes, EntryNumber number, pb::Entry& entry,
                            EntryParts parts = EntryParts::kAll);
pb::Entry ParseEntry(std::string_view bytes, EntryNumber number);
// Puts a sealed entry's body in its place, after checking it against the entry's hash.
void Unseal(pb::Entry& entry, std::string_view body);

[[noreturn]] void BadEntry(EntryNumber number, std::string_view fault);
[[noreturn]] void FromNewerMuster(EntryNumber number);

inline Day DateOf(const pb::Entry& entry) {
  return entry.has_date() ? Day{entry.date()} : kFirstDay;
}
// Of a subject among its `uses`.
bool Changes(const pb::Entry& entry, Id subject);
inline bool HasKeys(const pb::Body& body) {
  return body.command().has_init() || body.command().has_adopt();
}
// The name of the subject that the entry created.
std::string FirstName(const pb::Entry& entry);
// All that it uses or mentions.
std::vector<Id> SubjectsOf(const pb::Body& body);

pb::EntryList ToEntryList(std::span<const EntryNumber> rising);
std::vector<EntryNumber> FromEntryList(const pb::EntryList& list);

}  // namespace muster
