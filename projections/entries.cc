#include "projections/entries.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "ledger/crypto.h"
#include "ledger/store.h"
#include "projections/event_shape.h"
#include "proto/failure.h"

namespace muster {
namespace {

void CheckKnown(const pb::Body& body, EntryNumber number) {
  const auto unknown = [](const pb::Event& event) {
    return event.kind_case() == pb::Event::KIND_NOT_SET ||
           (event.has_created() && !pb::Created::Kind_IsValid(event.created().kind()));
  };
  if (body.command().kind_case() == pb::Command::KIND_NOT_SET ||
      std::ranges::any_of(body.events(), unknown)) {
    Damaged(fmt::format("Entry {} was written by a newer Muster.", number), "Upgrade Muster.");
  }
  if (!std::ranges::all_of(body.events(), IsWellFormed)) {
    BadEntry(number, "an event in it is malformed");
  }
}

}  // namespace

void BadEntry(EntryNumber number, std::string_view fault) {
  Damaged(fmt::format("Entry {} fails: {}.", number, fault),
          fmt::format("It was changed after it was written, or damaged. {}", kRestoreAdvice));
}

void ParseEntry(std::string_view bytes, EntryNumber number, pb::Entry& entry) {
  if (!entry.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    BadEntry(number, "it cannot be read");
  }
  if (entry.number() != number) {
    BadEntry(number, fmt::format("the entry in its place is numbered {}", entry.number()));
  }
  if (!entry.has_sealed()) CheckKnown(entry.body(), number);
}

pb::Entry ParseEntry(std::string_view bytes, EntryNumber number) {
  pb::Entry entry;
  ParseEntry(bytes, number, entry);
  return entry;
}

void Unseal(pb::Entry& entry, std::string_view body) {
  if (Sha256({body}).view() != entry.sealed()) {
    BadEntry(entry.number(), "the body given for it is not the one that was sealed");
  }
  if (!entry.mutable_body()->ParseFromArray(body.data(), static_cast<int>(body.size()))) {
    BadEntry(entry.number(), "its sealed body cannot be read");
  }
  CheckKnown(entry.body(), entry.number());
}

bool Changes(const pb::Body& body, Id subject) {
  return std::ranges::any_of(body.events(),
                             [&](const pb::Event& event) { return event.subject() == subject; });
}

std::string FirstName(const pb::Entry& entry) {
  return entry.body().events().empty() ? "" : entry.body().events(0).created().name();
}

std::vector<Id> SubjectsOf(const pb::Body& body) {
  std::vector<Id> ids(body.uses().begin(), body.uses().end());
  ids.insert(ids.end(), body.mentions().begin(), body.mentions().end());
  return ids;
}

pb::EntryList ToEntryList(std::span<const EntryNumber> rising) {
  pb::EntryList list;
  std::adjacent_difference(rising.begin(), rising.end(),
                           google::protobuf::RepeatedFieldBackInserter(list.mutable_steps()));
  return list;
}

std::vector<EntryNumber> FromEntryList(const pb::EntryList& list) {
  std::vector<EntryNumber> entries;
  std::partial_sum(list.steps().begin(), list.steps().end(), std::back_inserter(entries));
  return entries;
}

}  // namespace muster
