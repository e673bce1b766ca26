#include <fmt/core.h>

#include "projections/entries/entries.h"
#include "projections/story/teller.h"
#include "rules/text.h"

namespace muster {
namespace {

void TellTransfer(Teller& teller, const pb::Transfer& transfer) {
  if (teller.command().has_round() || teller.command().has_scare() || teller.command().has_kill() ||
      teller.command().has_end_battle() || teller.command().has_ruling() ||
      teller.command().has_engage() ||
      (teller.command().has_close_session() && transfer.tally() != kMoney)) {
    return;  // Kills, victories and corrections are told with what brought them.
  }
  const Lexicon& words = teller.words();
  const Cell amount = words.Tally({transfer.amount()}, transfer.tally());
  if (teller.command().has_close_session()) {
    return teller.Detail("{} takes {}.", words.Name(transfer.to()), amount);
  }
  if (transfer.from() == kWorld) {
    return teller.Say("{} gains {}.", words.Name(transfer.to()), amount);
  }
  const Cell payer = words.Name(transfer.from());
  if (transfer.to() != kWorld) {
    return teller.Say("{} pays {} to {}.", payer, amount, words.Name(transfer.to()));
  }
  if (teller.command().has_award() || teller.command().has_character()) {
    return teller.Say("{} loses {}.", payer, amount);
  }
  const bool course = teller.command().has_train() || teller.command().has_training_month();
  teller.Say("{} {} {}{}.", payer, transfer.tally() == kMoney ? "pays" : "spends", amount,
             course ? " for the month ahead" : "");
}

void TellRoll(Teller& teller, const pb::Rolled& rolled) {
  const Id owner = teller.command().roll().subject();
  const std::string working = Shorten(rolled.working(), 200);
  if (owner == kWorld) {
    return teller.Say("{}: {} = {} (roll {}).", rolled.expression(), working, rolled.total(),
                      teller.Roll());
  }
  teller.Say("{} for {}: {} = {} (roll {}).", rolled.expression(), teller.words().Name(owner),
             working, rolled.total(), teller.Roll());
}

std::string EntriesText(const pb::EntryList& list) {
  const std::vector<EntryNumber> entries = FromEntryList(list);
  if (entries.size() == 1) return fmt::format("entry {}", entries.front());
  if (entries.empty()) return "no entries";
  return fmt::format("{} entries ({})", Grouped(std::ssize(entries)), Shorten(Ranges(entries)));
}

std::string Because(const std::string& reason) { return reason.empty() ? "." : ": " + reason; }

void TellVoided(Teller& teller, const pb::EntryList& list) {
  const pb::Command& command = teller.command();
  const std::string entries = EntriesText(list);
  if (command.has_undo()) teller.Say("Undo voids {}{}", entries, Because(command.undo().reason()));
  if (command.has_amend()) {
    teller.Say("A correction replaces {}{}", entries, Because(command.amend().reason()));
  }
  if (!command.has_rewind()) return;
  const pb::Rewind& rewind = command.rewind();
  teller.Say("A rewind {}{}{}to {} voids {}{}", rewind.only() == kWorld ? "" : "of ",
             teller.words().Name(rewind.only()), rewind.only() == kWorld ? "" : " ",
             teller.words().Date({rewind.date()}), entries, Because(rewind.reason()));
}

void TellKeys(Teller& teller, const pb::Keys& keys) {
  if (teller.command().has_adopt()) {
    teller.Say("The campaign goes on under a new key and new dice{}",
               Because(teller.command().adopt().reason()));
  }
  if (keys.chosen_seed()) teller.Say("Its seed was chosen: whoever knows it can foresee the dice.");
}

void TellRuled(Teller& teller, const pb::Ruled& ruled) {
  const pb::Ruling& ruling = teller.command().ruling();
  std::string whose = ruling.soldier() == 0 ? "" : fmt::format(", soldier {}", ruling.soldier());
  for (const pb::Event& event : teller.entry().body().events()) {
    if (event.has_group()) whose = ", " + event.group().name();
  }
  teller.Say("Ruling on {}{}: {} goes from {} to {}.", teller.subject(), whose, ruled.field(),
             ruled.from(), ruled.to());
  const bool last = ruling.fields().empty() || ruled.field() == ruling.fields().rbegin()->name();
  if (last) teller.Say("Reason: {}", ruling.reason());
}

}  // namespace

void TellBooks(Teller& teller) {
  const pb::Event& event = teller.event();
  const pb::Command& command = teller.command();
  const Lexicon& words = teller.words();
  switch (event.kind_case()) {
    case pb::Event::kTransfer: return TellTransfer(teller, event.transfer());
    case pb::Event::kRolled: return TellRoll(teller, event.rolled());
    case pb::Event::kVoided: return TellVoided(teller, event.voided());
    case pb::Event::kKeys: return TellKeys(teller, event.keys());
    case pb::Event::kRuled: return TellRuled(teller, event.ruled());
    case pb::Event::kRevealed:
      return teller.Say("Entry {} is revealed.", Cell::Link(command.reveal().entry()));
    case pb::Event::kNoted:
      if (!command.has_note()) return;
      if (command.note().subject() == kWorld) return teller.Say("Note: {}", command.note().text());
      return teller.Say("Note on {}: {}", words.Name(command.note().subject()),
                        command.note().text());
    case pb::Event::kRevived:
      return teller.Say("Entry {} is cancelled, which brings back {}{}",
                        Cell::Link(command.restore().entry()), EntriesText(event.revived()),
                        Because(command.restore().reason()));
    case pb::Event::kRule:
      if (command.has_init()) return;
      return teller.Say("The house rule {} is now {}.", event.rule().name(), event.rule().value());
    case pb::Event::kToday: {
      const Cell today = words.Date({event.today().to()});
      const int64_t days = int64_t{event.today().to()} - event.today().from();
      if (command.has_init()) return teller.Say("{} begins on {}.", command.init().name(), today);
      if (!command.has_advance()) return teller.Detail("Today is {}.", today);
      return teller.Say("Today is {}, {} on.", today, Count(days, "day"));
    }
    default: return;
  }
}

}  // namespace muster
