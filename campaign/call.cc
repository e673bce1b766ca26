#include "campaign/call.h"

#include "campaign/access/permission.h"
#include "campaign/campaign.h"
#include "projections/indexes/strength_changes.h"
#include "projections/story/teller.h"
#include "rules/decide.h"

namespace muster {

std::vector<StrengthChange> Call::StrengthChanges(Id assault) {
  books().Flush();
  return StrengthChangesIn(books().history(), assault, {}, caller().role == Role::kReferee);
}

Day Call::DateForAll(const std::vector<Id>& subjects) {
  if (Has(shared::kOn)) return (*this)[shared::kOn];
  View present(books(), {}, /*sees_sealed=*/false);
  Day date = today();
  for (const Id id : subjects) {
    if (id != kWorld) date = std::max(date, present.ClockOf(books().Get(id)));
  }
  return date;
}

const pb::Entry& Call::Write(pb::Command command, Id first_subject) {
  const std::optional<Day> date =
      IsDated(command) ? std::optional(DateFor(first_subject)) : std::nullopt;
  const pb::Entry& entry =
      Write({.command = std::move(command),
             .date = date,
             .may_wait = !Has(shared::kOn),
             .secrecy = Has(shared::kSecret) ? Secrecy::kSealed : Secrecy::kPublic});
  if (!Has(shared::kOn) && date > today()) SayWhoWaits(entry, first_subject);
  return entry;
}

const pb::Entry& Call::Write(const Draft& draft) {
  Permit(*this, &draft);
  const pb::Entry& entry = writer_.Write(draft);
  if (writer_.awaited() != kWorld) SayWhoWaits(entry, writer_.awaited());
  return entry;
}

// Those wait whom the entry takes past both today and their own clocks.
void Call::SayWhoWaits(const pb::Entry& entry, Id awaited) {
  const Day date = DateOf(entry);
  google::protobuf::RepeatedField<Id> waiting;
  for (const Id id : entry.body().uses()) {
    books().history().Scan(UsesOf(id), date, [&](const Trace& trace) {
      if (trace.is_void || trace.entry >= entry.number()) return true;
      if (id != awaited && trace.date < date) waiting.Add(id);
      return false;
    });
  }
  if ((waiting.empty() && writer_.awaited() == kWorld) || std::exchange(said_who_waits_, true)) {
    return;
  }

  const Lexicon& words = view().lexicon();
  report().Field("waited_for", "", words.Name(awaited));
  report().Say("{} {} for {}, until {}.", waiting.empty() ? "This" : NamesOf(words, waiting),
               waiting.size() > 1 ? "wait" : "waits", words.Name(awaited), words.Date(date));
}

void Call::CarryOut(pb::Request other) {
  const CommandRow& row = CommandNamed(other.command());
  for (const Param* param : CommandNamed(request().command()).SharedParams()) {
    if (Has(*param)) SetArgument(other, param->name, Find(*param)->value());
  }
  other.set_author(request().author());
  other.set_for_screen(request().for_screen());
  other.set_players_view(request().players_view());
  CheckRequest(other);

  Call call(other, caller(), *campaign(), writer_, report().sink());
  writer_.TakeWords(call[shared::kNote], call[shared::kCut]);
  std::get<void (*)(Call&)>(row.handler)(call);
}

void Call::RehearseAsPlayer(pb::Request other, Sink& sink) {
  AddArgument(other, shared::kDryRun.name, "");
  other.set_for_screen(true);
  campaign()->Stage(
      other, {.role = Role::kPlayer, .guest = Author(), .now = caller().now, .wants_odds = false},
      sink);
}

void Call::WriteDue(Day until, Id subject) {
  writer_.WriteDue(subject == kWorld ? books().directory().DueBy(until) : std::vector{subject},
                   until);
}

}  // namespace muster
