#include "campaign/writing/writer.h"

#include <fmt/core.h>

#include <tuple>

#include "campaign/proofs/sealed.h"
#include "campaign/takeback/takeback.h"
#include "proto/entry.pb.h"
#include "rules/decide.h"
#include "rules/step.h"
#include "rules/text.h"

namespace muster {

std::vector<Sequel> DecideEntry(Books& books, const Stamp& stamp, Dice& dice, pb::Body& body) {
  const pb::Command& command = body.command();
  switch (command.kind_case()) {
    case pb::Command::kUndo: DecideUndo(books, command.undo(), body); break;
    case pb::Command::kRewind: DecideRewind(books, stamp.version, command.rewind(), body); break;
    case pb::Command::kAmend: DecideAmend(books, command.amend(), body); break;
    case pb::Command::kRestore: DecideRestore(books, command.restore(), body); break;
    case pb::Command::kReveal: DecideReveal(books, command.reveal(), body); break;
    default: return Decide(books, stamp, dice, body);
  }
  return {};
}

const pb::Entry& Writer::Write(const Draft& draft) {
  awaited_ = kWorld;
  const pb::Entry& entry = StageWhenReady(draft);
  wrote_own_ = true;
  if (!draft.note) context_.note.clear();
  if (sequels_.empty()) return entry;

  pb::Entry own = entry;
  StageSequels();
  return before_sequels_ = std::move(own);
}

void Writer::StageSequels() {
  for (Sequel& sequel : std::exchange(sequels_, {})) {
    StageWhenReady({.command = std::move(sequel.command), .date = sequel.date, .note = ""});
  }
}

void Writer::TakeWords(std::string note, std::string cut) {
  context_.note = std::move(note);
  context_.cut = std::move(cut);
}

const pb::Entry& Writer::StageWhenReady(const Draft& draft) {
  for (std::optional<Day> date = draft.date;;) {
    try {
      return Stage(draft, date);
    } catch (const FallsDueFirst& due) {
      WriteDue(due.subjects, due.by);
    } catch (const TooEarly& early) {
      if (!draft.may_wait) throw;
      date = early.until;
      awaited_ = early.awaited;
    }
  }
}

void Writer::WriteDue(const std::vector<Id>& subjects, Day until) {
  constexpr int64_t kMostDue = 500'000;
  int64_t entries = 0;
  for (const Id id : subjects) entries += books_.Get(id).EntriesDueBy(until, books_.reckoning());
  if (entries > kMostDue) {
    Refuse(
        fmt::format("About {} entries would fall due by then, and the limit for one command is {}.",
                    Grouped(entries), Grouped(kMostDue)),
        "Check the date. If it is right, go there in shorter steps.", Code::kLimit);
  }

  while (true) {
    std::optional<std::pair<Due, Id>> next;
    for (const Id id : subjects) {
      const std::optional<Due> due = books_.Get(id).NextDue();
      if (due && due->date <= until && (!next || std::pair(*due, id) < *next)) next = {*due, id};
    }
    if (!next) return;
    Stage({.command = books_.Get(next->second).DueCommand(), .note = ""}, next->first.date);
    StageSequels();
  }
}

const pb::Entry& Writer::Stage(const Draft& draft, std::optional<Day> date) {
  const auto& [command, first_date, may_wait, secrecy, note, import] = draft;
  auto& entry = scratch_.New<pb::Entry>();
  entry.set_number(log_.size() + 1);
  entry.set_time(context_.time);
  entry.set_author(context_.author);
  if (date) entry.set_date(date->number);
  entry.set_rules_version(kRulesVersion);
  entry.set_step(entry.number() - first_);
  if (!context_.mark.id.empty() && !FallsDue(command)) {
    entry.set_request_id(context_.mark.id);
    entry.set_request_digest(context_.mark.digest);
  }
  *entry.mutable_body()->mutable_command() = command;
  if (note || !context_.note.empty()) entry.mutable_body()->set_note(note.value_or(context_.note));
  if (!import.empty()) entry.mutable_body()->set_import(import);
  Decide(entry, secrecy);
  entry.SerializeToString(&bytes_);
  read_back_.Add(bytes_);

  pb::Entry sealed;
  if (secrecy == Secrecy::kSealed) {
    const std::string body = entry.body().SerializeAsString();
    sealed = entry;
    sealed.set_sealed(Sha256({body}).string());
    sealed.SerializeToString(&bytes_);
    log_.PutSealedBody(entry.number(), body);
  }
  log_.Append(bytes_);
  books_.Absorb(secrecy == Secrecy::kSealed ? sealed : entry, bytes_.size());
  return entry;
}

void Writer::Decide(pb::Entry& entry, Secrecy secrecy) {
  pb::Body& body = *entry.mutable_body();
  const Stamp stamp = Stamp::Of(entry);
  if (dry_run()) {
    StandInDice dice;
    sequels_ = DecideEntry(books_, stamp, dice, body);
    return;
  }
  uint64_t draws = books_.progress().draws;
  bool draws_seed = secrecy == Secrecy::kSealed;
  const auto seed = [&] {
    draws_seed = true;
    return SeedOf(context_.secrets->dice, draws);
  };
  SeededDice seeded(seed, context_.cut);
  sequels_ = DecideEntry(
      books_, stamp, context_.table_dice ? *context_.table_dice : static_cast<Dice&>(seeded), body);
  body.set_table_dice(context_.table_dice && !DiceOf(body).empty());
  if (draws_seed) {
    pb::Draw& draw = *body.mutable_draw();
    draw.set_seed(seed().string());
    draw.set_number(draws++);
    draw.set_committed_in(books_.progress().committed_in);
    draw.set_cut(context_.cut);
  }
  if (draws_seed || HasKeys(body)) {
    entry.set_commitment(CommitmentTo(SeedOf(context_.secrets->dice, draws)).string());
  }
}

void Writer::Finish() {
  if (context_.table_dice) context_.table_dice->CheckAllUsed();
  if (read_back_.AllParse()) return;
  Refuse("That would make an entry that Muster could not read back.",
         "Check that its text is UTF-8. If it is, this is a fault in Muster: please report it.");
}

bool Writer::SurvivesRefusal() {
  return !dry_run() && !wrote_own_ && log_.size() >= first_ &&
         (!context_.table_dice || context_.table_dice->all_used()) && read_back_.AllParse();
}

}  // namespace muster
