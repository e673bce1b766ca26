#include <fmt/format.h>

#include "campaign/call.h"
#include "campaign/commands/taking_back.h"
#include "campaign/commands/topics.h"
#include "campaign/imports/earlier_rows.h"
#include "campaign/takeback/takeback.h"
#include "projections/story/story.h"
#include "projections/views/log_view.h"
#include "proto/entry.pb.h"
#include "rules/text.h"

namespace muster {

void TakeBack(Call& call, const pb::Command& command) {
  // A preview is for reading through, and a result only for recognising.
  const size_t usual = call.dry_run() ? 1'000 : 15;
  const size_t most = call.Has(shared::kAll) ? SIZE_MAX : usual;
  if (command.has_restore()) CheckNotImportedAgain(call.books(), command.restore().entry());
  const pb::Entry entry = call.Write({.command = command, .note = ""});
  for (const pb::Event& event : entry.body().events()) {
    const bool listed = command.has_restore() ? event.has_revived() : event.has_voided();
    if (!listed) continue;
    const std::vector<EntryNumber> entries =
        FromEntryList(event.has_voided() ? event.voided() : event.revived());
    call.report().Field(event.has_voided() ? "voided" : "revived", "", Cell::Entries(entries));
    ListEntries(call.view(), {call.view().for_screen() ? "affected" : "", ""},
                std::span(entries).last(std::min(most, entries.size())), {}, call.report());
    if (entries.size() > most) {
      call.report().Say("Those are the latest {} of {}. {} lists them all.", most, entries.size(),
                        Cell::Command(call.dry_run() ? "--all" : "muster log --void --all"));
    }
  }
  if (call.dry_run() || command.has_restore() || call.caller().role != Role::kReferee) return;
  call.report().Say("To take this back: {}",
                    Cell::Command(fmt::format("muster restore {}", entry.number())));
}

void CheckIsOwn(Call& call, const std::vector<EntryNumber>& latest) {
  constexpr EntryNumber kLookBack = 1'000;
  const std::string author = call.Author();
  const History& history = call.books().history();
  const auto is_own = [&](EntryNumber number) {
    return call.PlayerNamed(history.Read(number).author()).id == call.PlayerNamed(author).id;
  };
  if (is_own(latest.back())) return;
  const auto tell = [&](const std::vector<EntryNumber>& entries) {
    return fmt::format(
        "{} {} (\"{}\")", entries.size() == 1 ? "entry" : "entries", Shorten(Ranges(entries)),
        Shorten(Story(call.view().Read(entries.back()), call.view().lexicon()).Summary()));
  };
  std::vector<EntryNumber> own = LatestRequest(call.books(), latest.front() - 1);
  while (!own.empty() && !is_own(own.back())) {
    own = latest.front() - own.front() < kLookBack ? LatestRequest(call.books(), own.front() - 1)
                                                   : std::vector<EntryNumber>();
  }
  Refuse(
      fmt::format("The last command is not yours: {} wrote {}.{}",
                  history.Read(latest.back()).author(), tell(latest),
                  own.empty() ? "" : fmt::format(" Your own last is {}.", tell(own))),
      {own.empty() ? "If you mean that, name it." : "Name the one that you mean, such as your own.",
       AgainWith("entry", Ranges(own.empty() ? latest : own))},
      Code::kRule, "entry");
}

namespace {

struct AllEntriesParam : SwitchParam {
  explicit AllEntriesParam(Params* command)
      : SwitchParam(command, shared::kAll.synopsis, "List every entry, however many") {}
};

struct RewindTo : Params {
  DateParam date{this, "DATE", "The last day to keep"};
  SubjectParam<> only{this, "[--only NAME]",
                      "Void only what changed that subject, its members or their armies, and what "
                      "was built on that. Today stays"};
  TextParam reason{this, "--reason TEXT", "Why. It stays in the log"};
  AllEntriesParam all{this};

  void Run(Call& call) const {
    pb::Command command;
    command.mutable_rewind()->set_date(call[date].number);
    command.mutable_rewind()->set_only(call[only]);
    command.mutable_rewind()->set_reason(call[reason]);
    TakeBack(call, command);
  }
};

struct UndoEntry : Params {
  EntryParam entry{this, "[ENTRY]",
                   "One, or a list such as 4-9,12. Otherwise the last command that still stands, "
                   "if it is your own",
                   "last"};
  SwitchParam cascade{this, "[--cascade]", "Also void what was built on it"};
  TextParam reason{this, "[--reason TEXT]", "Why"};
  AllEntriesParam all{this};

  std::vector<EntryNumber> ChosenEntries(Call& call) const {
    if (call.Has(entry) && !call.Says(entry, "last")) {
      const std::string text = call.Typed(entry);
      return text.find_first_of(",-", 1) != std::string::npos ? ParseRanges(text)
                                                              : std::vector{call[entry]};
    }
    const pb::Entry last = call.view().Read(call.view().last_entry());
    if (const auto& renamed = last.body().command().people().rename_player();
        !renamed.name().empty()) {
      Refuse("The last command renamed a player, which no undo takes back.",
             {"Rename them again, or name the entry that you mean.",
              Try("player rename", {{"old", renamed.name()}, {"new", renamed.was()}})});
    }
    std::vector<EntryNumber> latest = LatestRequest(call.books(), call.books().progress().entries);
    if (latest.empty()) {
      Refuse("There is nothing to undo.",
             {"Look at what was undone already.", Try("log", {{"void", ""}})});
    }
    CheckIsOwn(call, latest);
    return latest;
  }

  void Run(Call& call) const {
    TakeBack(call, UndoCommand(call.books(), ChosenEntries(call), call[cascade], call[reason]));
  }
};

struct RestoreEntry : Params {
  EntryParam entry{this, "ENTRY", "The undo, rewind or correction"};
  TextParam reason{this, "[--reason TEXT]", "Why"};
  AllEntriesParam all{this};

  void Run(Call& call) const {
    pb::Command command;
    command.mutable_restore()->set_entry(call.Says(entry, "last") ? call.view().last_entry()
                                                                  : call[entry]);
    command.mutable_restore()->set_reason(call[reason]);
    TakeBack(call, command);
  }
};

}  // namespace

Topic TakebackTopic() {
  return {
      "Taking back",
      {
          Row<RewindTo>(
              "rewind", kRefereeWrites, "Void everything after a date, and go back to it",
              R"(rewind "30 Tarsakh 1492" --reason "the orcs never crossed")",
              "Voided entries can still be read and audited, and the dice afterwards are new."),
          Row<UndoEntry>("undo", {.needs = Access::kEntries, .players = Access::kTheirOwn},
                         "Void the last command, or one entry", "undo",
                         "To undo a rewind or a correction restores what it voided."),
          AmendRow(),
          Row<RestoreEntry>("restore", kRefereeWrites, "Cancel an undo, a rewind or a correction",
                            "restore 57", "It is refused if play since then is in the way."),
      }};
}

}  // namespace muster
