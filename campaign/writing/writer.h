#pragma once

#include <memory>
#include <optional>
#include <string>

#include "campaign/writing/dice_sources.h"
#include "campaign/writing/read_back.h"
#include "campaign/writing/retries.h"
#include "ledger/ledger.h"
#include "projections/books.h"
#include "projections/entries/scratch_arena.h"
#include "rules/step.h"

namespace muster {

// Decides any command: the game's by the rules, and the rest from the log.
std::vector<Sequel> DecideEntry(Books& books, const Stamp& stamp, Dice& dice, pb::Body& body);

// What holds for all the entries of one request.
struct WriteContext {
  std::string author;
  int64_t time = 0;
  std::string note;
  std::string cut;
  RequestMark mark;
  std::unique_ptr<TableDice> table_dice;
  // Without secrets it is a dry run: stand-in dice, and entries that must be rolled back.
  const Secrets* secrets = nullptr;
};

enum class Secrecy : uint8_t { kPublic, kSealed };

// An entry that is yet to be decided.
struct Draft {
  pb::Command command;
  std::optional<Day> date;
  bool may_wait = false;  // For a later date, if a subject is further on.
  Secrecy secrecy = Secrecy::kPublic;
  std::optional<std::string> note;  // The first draft without one takes the request's.
  std::string import;
};

// Turns the commands of one request into staged entries.
class Writer {
 public:
  Writer(Log& log, Books& books, WriteContext context)
      : log_(log),
        books_(books),
        context_(std::move(context)),
        first_(log.size() + 1),
        read_back_(first_) {}

  // Writes what has fallen due before the command, then the command, and then its sequels. The
  // entry has its body, even if sealed, and lasts until the next call.
  const pb::Entry& Write(const Draft& draft);
  // Writes all that is due for these subjects by the date, in order.
  void WriteDue(const std::vector<Id>& subjects, Day until);
  // In place of the request's own, for the entries still to come.
  void TakeWords(std::string note, std::string cut);

  // Must come before the commit. It fails if table dice are left over, or if an entry cannot be
  // read back.
  void Finish();

  bool dry_run() const { return context_.secrets == nullptr; }
  EntryNumber first() const { return first_; }

  // For whom the latest command was put off, if it was.
  Id awaited() const { return awaited_; }
  // Whether what is staged may stand although the command is refused: it is only what
  // fell due, with no table dice in doubt.
  bool SurvivesRefusal();

 private:
  const pb::Entry& StageWhenReady(const Draft& draft);
  void StageSequels();
  const pb::Entry& Stage(const Draft& draft, std::optional<Day> date);
  void Decide(pb::Entry& entry, Secrecy secrecy);

  Log& log_;
  Books& books_;
  WriteContext context_;
  EntryNumber first_;
  ReadBack read_back_;
  bool wrote_own_ = false;
  Id awaited_ = kWorld;
  std::vector<Sequel> sequels_;  // Of the entry last staged.
  pb::Entry before_sequels_;
  // These hold one entry after another, to spare the allocator.
  ScratchArena scratch_;
  std::string bytes_;
};

}  // namespace muster
