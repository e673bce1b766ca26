#include <fmt/core.h>

#include "projections/entries/entries.h"
#include "projections/story/teller.h"
#include "rules/text.h"

namespace muster {
namespace {

std::string EntriesText(const pb::EntryList& list) {
  const std::vector<EntryNumber> entries = FromEntryList(list);
  if (entries.size() == 1) return fmt::format("entry {}", entries.front());
  if (entries.empty()) return "no entries";
  return fmt::format("{} entries ({})", Grouped(std::ssize(entries)), Shorten(Ranges(entries)));
}

std::string Because(const std::string& reason) { return reason.empty() ? "." : ": " + reason; }

// Kills, victories, corrections and the like are told with what brought them.
bool IsToldElsewhere(const pb::Command& command, const pb::Transfer& transfer) {
  return command.has_round() || command.has_scare() || command.has_kill() ||
         command.has_end_battle() || command.has_ruling() || command.has_engage() ||
         command.between().has_charge() || command.items().has_buy_item() ||
         IsHiddenTally(transfer.tally()) ||
         (command.has_close_session() && transfer.tally() != kMoney) ||
         (command.people().has_reshare() && transfer.tally() == kSessions);
}

}  // namespace

void TellTransfer(Teller& teller, const pb::Transfer& transfer) {
  if (!transfer.item().empty()) return TellItemMoved(teller, transfer);
  const pb::Command& command = teller.command();
  if (IsToldElsewhere(command, transfer)) return;
  const Lexicon& words = teller.words();
  const Cell amount = words.Tally({transfer.amount()}, transfer.tally());
  if (command.items().has_sell_item() && transfer.to() == command.items().sell_item().from()) {
    return;
  }
  if (command.has_close_session() || command.items().has_sell_item()) {
    return teller.Detail("{} takes {}.", words.Name(transfer.to()), amount);
  }
  if (command.between().has_repay() && IsDebtTally(transfer.tally())) {
    return teller.Say("{} pays off {} of debt.", words.Name(transfer.from()),
                      words.Tally({transfer.amount()}, OwedIn(transfer.tally())));
  }
  if (command.between().has_repay() && transfer.to() == kWorld) return;
  if (transfer.from() == kWorld) {
    return teller.Say("{} gains {}.", words.Name(transfer.to()), amount);
  }
  const Cell payer = words.Name(transfer.from());
  if (command.people().has_inherit()) {
    return teller.Say("{} goes {}{}.", amount, transfer.to() == kWorld ? "in tax" : "to ",
                      words.Name(transfer.to()));
  }
  if (transfer.to() != kWorld) {
    return teller.Say("{} pays {} to {}.", payer, amount, words.Name(transfer.to()));
  }
  if (command.has_award() || command.has_character() || command.people().has_reshare()) {
    return teller.Say("{} loses {}.", payer, amount);
  }
  const bool course = command.has_train() || command.has_training_month();
  teller.Say("{} {} {}{}.", payer, transfer.tally() == kMoney ? "pays" : "spends", amount,
             course ? " for the month ahead" : "");
}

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

void TellRolled(Teller& teller, const pb::Rolled& rolled) {
  const Id owner = teller.command().roll().subject();
  const std::string working = Shorten(rolled.working(), 200);
  if (owner == kWorld) {
    return teller.Say("{}: {} = {} (roll {}).", rolled.expression(), working, rolled.total(),
                      teller.Roll());
  }
  teller.Say("{} for {}: {} = {} (roll {}).", rolled.expression(), teller.words().Name(owner),
             working, rolled.total(), teller.Roll());
}

// What is created is told by the event after this one.
void TellCreated(Teller& teller, const pb::Created& created) {
  if (created.kind() == pb::Created::BATTLE) TellBattleBegins(teller);
}

void TellEnded(Teller& teller, const pb::Done& /*ended*/) {
  if (teller.command().has_disband()) teller.Say("{} is disbanded.", teller.subject());
  if (teller.command().between().has_end_upkeep()) teller.Say("{} is ended.", teller.subject());
  if (teller.command().between().has_call_upkeep()) {
    teller.Say("{} ends, because nobody is left to pay it or to be paid.", teller.subject());
  }
}

void TellRevealed(Teller& teller, const pb::Done& /*revealed*/) {
  teller.Say("Entry {} is revealed.", Cell::Link(teller.command().reveal().entry()));
}

void TellNoted(Teller& teller, const pb::Done& /*noted*/) {
  const pb::Command& command = teller.command();
  if (command.has_secret_enemies()) return TellSecretEnemies(teller, command.secret_enemies());
  if (command.note().subject() == kWorld) return teller.Say("Note: {}", command.note().text());
  teller.Say("Note on {}: {}", teller.words().Name(command.note().subject()),
             command.note().text());
}

void TellRevived(Teller& teller, const pb::EntryList& list) {
  const pb::Restore& restore = teller.command().restore();
  teller.Say("Entry {} is cancelled, which brings back {}{}", Cell::Link(restore.entry()),
             EntriesText(list), Because(restore.reason()));
}

void TellRule(Teller& teller, const pb::Rule& rule) {
  if (teller.command().has_init()) return;
  teller.Say("The house rule {} is now {}.", rule.name(), rule.value());
}

void TellToday(Teller& teller, const pb::TodayMoved& moved) {
  const pb::Command& command = teller.command();
  const Cell today = teller.words().Date({moved.to()});
  if (command.has_init()) return teller.Say("{} begins on {}.", command.init().name(), today);
  if (!command.has_advance()) return teller.Detail("Today is {}.", today);
  teller.Say("Today is {}, {} on.", today, Count(int64_t{moved.to()} - moved.from(), "day"));
}

}  // namespace muster
