#include <fmt/core.h>

#include "campaign/campaign.h"
#include "campaign/commands/awards.h"
#include "campaign/commands/topics.h"
#include "campaign/imports/earlier_rows.h"
#include "campaign/takeback/takeback.h"
#include "projections/story/story.h"
#include "projections/views/log_view.h"
#include "rules/books/bookkeeping.h"
#include "rules/text.h"

namespace muster {
namespace {

// Writes an entry that takes things back, and says which and how to take that back.
void TakeBack(Call& call, const pb::Command& command) {
  // A preview is for reading through, and a result only for recognising.
  const size_t usual = call.dry_run() ? 1'000 : 15;
  const size_t most = call.Has("--all") ? SIZE_MAX : usual;
  if (command.has_restore()) CheckNotImportedAgain(call.books(), command.restore().entry());
  const pb::Entry entry = call.Write({.command = command, .note = ""});
  for (const pb::Event& event : entry.body().events()) {
    const bool listed = command.has_restore() ? event.has_revived() : event.has_voided();
    if (!listed) continue;
    const std::vector<EntryNumber> entries =
        FromEntryList(event.has_voided() ? event.voided() : event.revived());
    call.report().Field(event.has_voided() ? "voided" : "revived", "", Cell::Entries(entries));
    ListEntries(call.view(), {"", ""}, std::span(entries).last(std::min(most, entries.size())), {},
                call.report());
    if (entries.size() > most) {
      call.report().Say("Those are the latest {} of {}. {} lists them all.", most, entries.size(),
                        Cell::Command(call.dry_run() ? "--all" : "muster log --void --all"));
    }
  }
  if (call.dry_run() || command.has_restore()) return;
  call.report().Say("To take this back: {}",
                    Cell::Command(fmt::format("muster restore {}", entry.number())));
}

void RewindTo(Call& call) {
  pb::Command command;
  command.mutable_rewind()->set_date(call.Date("DATE").number);
  command.mutable_rewind()->set_only(call.Named("--only"));
  command.mutable_rewind()->set_reason(call.Text("--reason"));
  TakeBack(call, command);
}

// Another's entry may have come in, unseen, since the one that the author has in mind.
void CheckIsOwn(Call& call, const std::vector<EntryNumber>& latest) {
  constexpr EntryNumber kLookBack = 1'000;
  const std::string author = AuthorOf(call.request(), call.caller());
  const History& history = call.books().history();
  const auto is_own = [&](EntryNumber number) {
    return Fold(history.Read(number).author()) == Fold(author);
  };
  if (is_own(latest.back())) return;
  const auto tell = [&](const std::vector<EntryNumber>& entries) {
    return fmt::format(
        "{} {} (\"{}\")", entries.size() == 1 ? "entry" : "entries", Shorten(Ranges(entries)),
        Shorten(Story(call.view().Read(entries.back()), call.view().lexicon()).Summary()));
  };
  const auto command_for = [&](const std::vector<EntryNumber>& entries) {
    return fmt::format("`muster {} {}`", call.request().command(), Ranges(entries));
  };
  std::vector<EntryNumber> own = LatestRequest(call.books(), latest.front() - 1);
  while (!own.empty() && !is_own(own.back())) {
    own = latest.front() - own.front() < kLookBack ? LatestRequest(call.books(), own.front() - 1)
                                                   : std::vector<EntryNumber>();
  }
  Refuse(fmt::format("The last command is not yours: {} wrote {}.{}",
                     history.Read(latest.back()).author(), tell(latest),
                     own.empty() ? "" : fmt::format(" Your own last is {}.", tell(own))),
         own.empty() ? fmt::format("If you mean that, name it: {}.", command_for(latest))
                     : fmt::format("Name the one that you mean: {} for yours, or {} for theirs.",
                                   command_for(own), command_for(latest)));
}

std::vector<EntryNumber> ChosenEntries(Call& call) {
  if (Fold(call.Text("ENTRY", "last")) != "last") {
    const std::string text = call.Text("ENTRY");
    return text.find_first_of(",-", 1) != std::string::npos ? ParseRanges(text)
                                                            : std::vector{call.Entry("ENTRY")};
  }
  std::vector<EntryNumber> latest = LatestRequest(call.books(), call.books().progress().entries);
  if (latest.empty()) {
    Refuse("There is nothing to undo.", "`muster log --void` shows what was undone already.");
  }
  CheckIsOwn(call, latest);
  return latest;
}

void UndoEntry(Call& call) {
  TakeBack(call, UndoCommand(call.books(), ChosenEntries(call), call.Has("--cascade"),
                             call.Text("--reason")));
}

void RestoreEntry(Call& call) {
  pb::Command command;
  command.mutable_restore()->set_entry(call.Entry("ENTRY"));
  command.mutable_restore()->set_reason(call.Text("--reason"));
  TakeBack(call, command);
}

// Everyone in the entry gets the amounts that are given, and keeps the rest.
pb::Transfers Corrected(Call& call, const pb::Command& command) {
  const auto& original = TransfersGiven(command);
  const bool is_payment = command.has_pay();
  Balances amounts = AwardedAmounts(call);
  pb::Transfers corrected;
  std::vector<std::pair<Id, Id>> parties;
  for (const pb::Transfer& transfer : original) {
    if (is_payment && call.Has("--amount")) {
      amounts[transfer.tally()] = call.AmountFrom(call.Text("--amount"), transfer.tally());
    }
    if (!amounts.contains(transfer.tally())) *corrected.add_transfers() = transfer;
    const std::pair who(transfer.from(), call.Has("--to") ? call.Named("--to") : transfer.to());
    if (std::ranges::count(parties, who) == 0) parties.push_back(who);
  }
  if (call.Has("--to") &&
      std::ranges::count(original, original[0].to(), &pb::Transfer::to) != original.size()) {
    Refuse("That award went to several, so --to cannot say whose to move.",
           "Undo it, and award again.");
  }
  for (const auto& [from, to] : parties) {
    for (const auto& [tally, amount] : amounts) {
      if (amount != Amount{}) *corrected.add_transfers() = MakeTransfer(tally, from, to, amount);
    }
  }
  for (pb::Transfer& transfer : *corrected.mutable_transfers()) {
    if (call.Has("--to")) transfer.set_to(parties.front().second);
  }
  if (corrected.transfers().empty()) {
    Refuse("That would leave nothing of the entry.", "Use `muster undo` instead.");
  }
  return corrected;
}

void AmendEntry(Call& call) {
  call.NeedAny({"--money", "--xp", "--tally", "--amount", "--to", "--text", "--on", "--note"});
  // Elsewhere `last` is the latest roll, which can never be amended.
  const bool last = Fold(call.Text("ENTRY")) == "last";
  const pb::Entry entry =
      ReadLive(call.books(), last ? LatestInPlay(call.books()) : call.Entry("ENTRY"));
  if (last && entry.has_date()) CheckIsOwn(call, {entry.number()});
  Draft draft{.command = entry.body().command(),
              .date = call.Has("--on") ? call.Date("--on") : DateOf(entry),
              .note = call.Text("--note", entry.body().note())};
  pb::Command& corrected = draft.command;
  const bool amounts = call.Has("--money") || call.Has("--xp") || call.Has("--tally") ||
                       call.Has("--amount") || call.Has("--to");
  if ((corrected.has_note() && amounts) ||
      ((corrected.has_award() || corrected.has_pay()) && call.Has("--text")) ||
      (corrected.has_award() && call.Has("--amount"))) {
    Refuse(fmt::format("Entry {} has nothing of that kind to correct.", entry.number()),
           "A note has --text, an award --money, --xp and --tally, and a payment --amount.");
  }
  if (corrected.has_note() && call.Has("--text")) {
    corrected.mutable_note()->set_text(call.Text("--text"));
  }
  if (corrected.has_pay()) *corrected.mutable_pay() = Corrected(call, corrected);
  if (corrected.has_award()) {
    *corrected.mutable_award() = Corrected(call, corrected);
    HandToMembers(call.books(), *draft.date, *corrected.mutable_award());
  }

  pb::Command command;
  pb::Amend& amend = *command.mutable_amend();
  amend.set_entry(entry.number());
  amend.set_reason(call.Text("--reason"));
  amend.set_date(draft.date.value_or(Day{}).number);
  *amend.mutable_transfers() = TransfersOf(corrected).transfers();
  call.WriteMonthsBefore(draft);
  TakeBack(call, command);
  call.Write(draft);
}

}  // namespace

Topic TakebackTopic() {
  const Param why{"--reason TEXT", "Why. It stays in the log"};
  const Param why_if_wished{"[--reason TEXT]", "Why"};
  const Param all{"[--all]", "List every entry, however many"};
  return {
      "Taking back",
      {
          {"rewind",
           kRefereeWrites,
           "Void everything after a date, and go back to it",
           {{"DATE", "The last day to keep"},
            {"[--only NAME]",
             "Void only what used that subject or its members, and what was built on that. Today "
             "stays"},
            why,
            all},
           R"(rewind "30 Tarsakh 1492" --reason "the orcs never crossed")",
           RewindTo,
           "Voided entries can still be read and audited, and the dice afterwards are new."},
          {"undo",
           kRefereeWrites,
           "Void the last command, or one entry",
           {{"[ENTRY]",
             "One, or a list such as 4-9,12. Otherwise the last command that still stands, if it "
             "is your own"},
            {"[--cascade]", "Also void what was built on it"},
            why_if_wished,
            all},
           "undo",
           UndoEntry,
           "To undo a rewind or a correction restores what it voided."},
          {"amend",
           kRefereePlays,
           "Correct a payment, an award or a note, and keep all later play",
           {{"ENTRY", "The entry"},
            {"[--money AMOUNT]", "The right money"},
            {"[--xp N]", "The right XP"},
            {"[--tally NAME=N]...", "The right amount of a tally"},
            {"[--amount AMOUNT]", "The right amount of a payment"},
            {"[--to NAME]", "Who should have had it"},
            {"[--text TEXT]", "The right words of a note"},
            why},
           R"(amend 42 --money 120 --reason "misread the sheet")",
           AmendEntry,
           "It keeps its date unless --on gives another."},
          {"restore",
           kRefereeWrites,
           "Cancel an undo, a rewind or a correction",
           {{"ENTRY", "The undo, rewind or correction"}, why_if_wished, all},
           "restore 57",
           RestoreEntry,
           "It is refused if play since then is in the way."},
      }};
}

}  // namespace muster
