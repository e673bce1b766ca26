#include "projections/entries/entries.h"

#include <fmt/core.h>
#include <google/protobuf/wire_format_lite.h>

#include <algorithm>
#include <numeric>
#include <optional>

#include "ledger/crypto.h"
#include "ledger/store.h"
#include "projections/entries/wire_fields.h"
#include "proto/books.pb.h"
#include "proto/failure.h"
#include "rules/decide.h"
#include "rules/text.h"

namespace muster {
namespace {

using google::protobuf::internal::WireFormatLite;

// Protobuf would print its own line about damage, ahead of the one that says what to do.
const google::protobuf::LogSilencer silencer;

bool Parse(std::string_view bytes, google::protobuf::MessageLite& message) {
  return message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

void CheckEvents(const pb::Body& body, EntryNumber number) {
  for (const pb::Event& event : body.events()) {
    if (IsWellFormed(event)) continue;
    if (!IsKnown(event)) FromNewerMuster(number);
    BadEntry(number, "an event in it is malformed");
  }
}

// Checks a body that was just parsed, and mends any note that is not UTF-8.
void Admit(pb::Body& body, EntryNumber number) {
  if (!IsKnown(body.command())) FromNewerMuster(number);
  CheckEvents(body, number);
  if (!IsUtf8(body.note())) body.set_note(AsUtf8(body.note()));
  if (const std::string& text = body.command().note().text(); !IsUtf8(text)) {
    body.mutable_command()->mutable_note()->set_text(AsUtf8(text));
  }
}

// What can be had of an entry without parsing its body.
struct Outline {
  EntryNumber number = 0;
  std::optional<int32_t> date;
  std::string_view body;
};

// Nothing for damage, which includes a second body: protobuf would merge the two.
std::optional<Outline> OutlineOf(std::string_view entry) {
  Outline outline;
  int bodies = 0;
  const bool whole = ForEachField(entry, [&](const WireField& field) {
    if (field.IsVarint(pb::Entry::kNumberFieldNumber)) {
      outline.number = field.varint;
    } else if (field.IsVarint(pb::Entry::kDateFieldNumber)) {
      outline.date = WireFormatLite::ZigZagDecode32(field.varint);
    } else if (field.IsSized(pb::Entry::kBodyFieldNumber)) {
      outline.body = field.payload;
      ++bodies;
    } else if (field.IsSized(pb::Entry::kSealedFieldNumber)) {
      ++bodies;
    }
  });
  return whole && bodies <= 1 ? std::optional(outline) : std::nullopt;
}

bool ParseOnlyEvents(const Outline& outline, pb::Entry& entry) {
  entry.set_number(outline.number);
  if (outline.date) entry.set_date(*outline.date);
  std::string_view events;
  const bool whole = ForEachField(outline.body, [&](const WireField& field) {
    if (!field.IsSized(pb::Body::kEventsFieldNumber)) return;
    events = {events.empty() ? field.start : events.data(),
              field.payload.data() + field.payload.size()};
  });
  return whole && Parse(events, *entry.mutable_body());
}

}  // namespace

void BadEntry(EntryNumber number, std::string_view fault) {
  Damaged(fmt::format("Entry {} fails: {}.", number, fault),
          {"It was changed after it was written, or damaged. " + kRestoreAdvice.advice,
           kRestoreAdvice.next});
}

void FromNewerMuster(EntryNumber number) {
  Damaged(fmt::format("Entry {} was written by a newer Muster.", number), "Upgrade Muster.");
}

const pb::Entry& ParseEntry(std::string_view bytes, EntryNumber number, pb::Entry& entry,
                            EntryParts parts) {
  const std::optional<Outline> outline = OutlineOf(bytes);
  if (!outline ||
      !(parts == EntryParts::kAll ? Parse(bytes, entry) : ParseOnlyEvents(*outline, entry))) {
    BadEntry(number, "it cannot be read");
  }
  if (entry.number() != number) {
    BadEntry(number, fmt::format("the entry in its place is numbered {}", entry.number()));
  }
  if (parts == EntryParts::kEvents) {
    CheckEvents(entry.body(), number);
  } else if (!entry.has_sealed()) {
    Admit(*entry.mutable_body(), number);
  }
  return entry;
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
  if (!Parse(body, *entry.mutable_body())) {
    BadEntry(entry.number(), "its sealed body cannot be read");
  }
  Admit(*entry.mutable_body(), entry.number());
}

bool Changes(const pb::Entry& entry, Id subject) {
  return Stamp::Of(entry).version.has_own_clocks() ||
         std::ranges::any_of(entry.body().events(),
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
