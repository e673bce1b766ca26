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

namespace muster {

// Decides any command: the game's by the rules, and the rest from the log.
void DecideEntry(Books& books, const Stamp& stamp, Dice& dice, pb::Body& body);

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

  // Writes the training months that must come first, and then the command. The entry has its
  // body, even if sealed, and lasts until the next call.
  const pb::Entry& Write(const Draft& draft);
  // Writes every month of these armies that is due by the date, in order of date and then of the
  // orders given.
  void WriteMonths(const std::vector<Id>& armies, Day until);
  // Must come before the commit. It fails if table dice are left over, or if an entry cannot be
  // read back.
  void Finish();

  bool dry_run() const { return context_.secrets == nullptr; }
  EntryNumber first() const { return first_; }
  // Whether what is staged may stand although the command is refused: it is only months that
  // fell due, with no table dice in doubt.
  bool SurvivesRefusal();

 private:
  const pb::Entry& Stage(const Draft& draft);
  void Decide(pb::Entry& entry, Secrecy secrecy);

  Log& log_;
  Books& books_;
  WriteContext context_;
  EntryNumber first_;
  ReadBack read_back_;
  bool wrote_own_ = false;
  // These hold one entry after another, to spare the allocator.
  ScratchArena scratch_;
  std::string bytes_;
};

}  // namespace muster
