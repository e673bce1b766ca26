#include "campaign/writing/writer.h"

#include <tuple>

#include "campaign/proofs/sealed.h"
#include "campaign/takeback/takeback.h"
#include "rules/decide.h"
#include "rules/step.h"

namespace muster {

void DecideEntry(Books& books, const Stamp& stamp, Dice& dice, pb::Body& body) {
  const pb::Command& command = body.command();
  switch (command.kind_case()) {
    case pb::Command::kUndo: return DecideUndo(books, command.undo(), body);
    case pb::Command::kRewind: return DecideRewind(books, command.rewind(), body);
    case pb::Command::kAmend: return DecideAmend(books, command.amend(), body);
    case pb::Command::kRestore: return DecideRestore(books, command.restore(), body);
    case pb::Command::kReveal: return DecideReveal(books, command.reveal(), body);
    default: return Decide(books, stamp, dice, body);
  }
}

const pb::Entry& Writer::Write(const Draft& draft) {
  while (true) {
    try {
      const pb::Entry& entry = Stage(draft);
      wrote_own_ = true;
      if (!draft.note) context_.note.clear();
      return entry;
    } catch (const TrainingDue& due) {
      WriteMonths(due.armies, due.by);
    }
  }
}

void Writer::WriteMonths(const std::vector<Id>& armies, Day until) {
  while (true) {
    std::optional<std::tuple<Day, EntryNumber, Id>> next;
    for (const Id army : armies) {
      const Course* course = books_.Get(army).As<Army>().NextDue();
      if (course == nullptr || course->due > until) continue;
      const std::tuple month(course->due, course->id, army);
      next = std::min(month, next.value_or(month));
    }
    if (!next) return;
    Draft month{.date = std::get<Day>(*next), .note = ""};
    month.command.mutable_training_month()->set_army(std::get<2>(*next));
    Stage(month);
  }
}

const pb::Entry& Writer::Stage(const Draft& draft) {
  const auto& [command, date, secrecy, note, import] = draft;
  auto& entry = scratch_.New<pb::Entry>();
  entry.set_number(log_.size() + 1);
  entry.set_time(context_.time);
  entry.set_author(context_.author);
  if (date) entry.set_date(date->number);
  entry.set_rules_version(kRulesVersion);
  entry.set_step(entry.number() - first_);
  if (!context_.mark.id.empty() && !command.has_training_month()) {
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
    return DecideEntry(books_, stamp, dice, body);
  }
  uint64_t draws = books_.progress().draws;
  bool draws_seed = secrecy == Secrecy::kSealed;
  const auto seed = [&] {
    draws_seed = true;
    return SeedOf(context_.secrets->dice, draws);
  };
  SeededDice seeded(seed, context_.cut);
  DecideEntry(books_, stamp,
              context_.table_dice ? *context_.table_dice : static_cast<Dice&>(seeded), body);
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
