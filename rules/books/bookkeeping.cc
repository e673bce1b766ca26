#include "rules/books/bookkeeping.h"

#include <fmt/core.h>

#include "proto/dice.pb.h"
#include "proto/failure.h"
#include "rules/dice/expression.h"
#include "rules/kinds.h"
#include "rules/presets.h"
#include "rules/text.h"

namespace muster {
namespace {

// Stores the value as `muster rules` shows it.
void EmitRule(Step& step, HouseRules& rules, const pb::Rule& rule) {
  const RuleRow row = RuleNamed(Fold(rule.name()));
  row.read(rules, Fold(rule.value()));
  for (const std::string& word :
       row.name == "charisma" ? Split(row.show(rules)) : std::vector<std::string>()) {
    InRange(std::stoi(word), step.version().least_charisma(), step.version().most_charisma(),
            "Charisma");
  }
  pb::Rule& event = *step.Emit(kCampaign).mutable_rule();
  event.set_name(row.name);
  event.set_value(row.show(rules));
}

void EmitToday(Step& step, Day from, Day to) {
  pb::TodayMoved& moved = *step.Emit(kWorld).mutable_today();
  moved.set_from(from.number);
  moved.set_to(to.number);
}

void MoveAsTold(Step& step, const pb::Transfer& transfer) {
  if (transfer.tally() != kMoney && transfer.tally() != kXp) CheckName(transfer.tally());
  if (transfer.amount() == 0) Refuse("An amount of 0 changes nothing.", "Give another amount.");
  step.Move(transfer.tally(), transfer.from(), transfer.to(), {transfer.amount()});
}

}  // namespace

void SetBalance(Step& step, const Account& account, Amount wanted) {
  step.Move(account.tally, kWorld, account.holder, wanted - step.OutlookOf(account).in_the_end);
}

namespace {

void Init(Step& step, const pb::Init& init) {
  if (step.entry() != kCampaign) Refuse("A campaign is founded only once.", "Start another.");
  step.Create(pb::Created::CAMPAIGN, init.name());
  Calendar(init.calendar()).ToCivil({init.today()});
  HouseRules rules;
  for (const pb::Rule& rule : init.rules()) EmitRule(step, rules, rule);
  EmitToday(step, {init.today()}, {init.today()});
  *step.Emit(kWorld).mutable_keys() = init.keys();
}

void Adopt(Step& step, const pb::Adopt& adopt) {
  CheckNote(adopt.reason());
  *step.Emit(kWorld).mutable_keys() = adopt.keys();
}

void SetRule(Step& step, const pb::Rule& rule) {
  HouseRules rules = step.rules();
  if (Fold(rule.name()) != "tables") return EmitRule(step, rules, rule);
  std::vector<pb::Rule> tables = PresetTables(rule.value());
  // Another preset's table for every class goes with the rest of that preset.
  if (rules.xp_tables.contains("any") &&
      std::ranges::count(tables, "xp.any", &pb::Rule::name) == 0) {
    tables.emplace_back().set_name("xp.any");
    tables.back().set_value("none");
  }
  for (const pb::Rule& table : tables) EmitRule(step, rules, table);
}

void Advance(Step& step, const pb::Advance& /*command*/) {
  if (step.date() <= step.today()) {
    Refuse(fmt::format("Today is already {}, and advancing only moves it forward.",
                       step.DateText(step.today())),
           {"Give a later date. To go back, rewind.",
            Try("rewind", {{"date", step.DateText(step.date())}})});
  }
  EmitToday(step, step.today(), step.date());
}

void Roll(Step& step, const pb::Roll& roll) {
  if (roll.subject() != kWorld) step.Mention(roll.subject());
  *step.Emit(kWorld).mutable_rolled() =
      RollExpression(roll.expression(), step.dice(), step.version());
}

void Note(Step& step, const pb::Note& note) {
  CheckNote(note.text());
  if (note.subject() != kWorld) step.Mention(note.subject());
  step.Emit(kWorld).mutable_noted();
}

void Award(Step& step, const pb::Transfers& award) {
  if (!award.given().empty() && !step.version().has_group_awards()) {
    Refuse("These rules hand no award to a group's members.", "Name the characters themselves.");
  }
  for (const pb::Transfer& transfer : award.given()) step.Mention(transfer.to());
  for (const Id id : award.named()) step.Mention(id);
  for (const pb::Transfer& transfer : award.transfers()) MoveAsTold(step, transfer);
}

void Pay(Step& step, const pb::Transfers& payment) {
  for (const pb::Transfer& transfer : payment.transfers()) {
    if (transfer.amount() < 0) {
      Refuse("A payment cannot be negative.", "Name the one who pays first, or make an award.",
             Code::kRule, "amount");
    }
    if (transfer.from() == transfer.to()) {
      Refuse("Nobody can pay themselves.", "Name another payee, or none to pay the world.");
    }
    MoveAsTold(step, transfer);
  }
}

void ChangeRule(HouseRules& rules, const pb::Rule& rule) {
  RuleNamed(rule.name()).read(rules, rule.value());
}

void ListRolled(const pb::Rolled& rolled, DiceList& dice) {
  for (int i = 0; i < rolled.faces_size(); ++i) dice.Add(rolled.sides(i), rolled.faces(i));
}

bool RolledFits(const pb::Rolled& rolled) {
  return AllWithin(rolled.sides(), 1, kMaxSides) &&
         std::ranges::equal(rolled.faces(), rolled.sides(),
                            [](int face, int sides) { return face >= 1 && face <= sides; });
}

}  // namespace

constexpr CommandKind<pb::Init> kInitCommand{Init, "init", Timing::kUndated};
constexpr CommandKind<pb::Adopt> kAdoptCommand{Adopt, "adopt", Timing::kUndated};
constexpr CommandKind<pb::Rule> kSetRuleCommand{SetRule, "rules", Timing::kUndoable};
constexpr CommandKind<pb::Advance> kAdvanceCommand{Advance, "advance"};
constexpr CommandKind<pb::Roll> kRollCommand{Roll, "roll", Timing::kDated, Sealing::kMay};
constexpr CommandKind<pb::Note> kNoteCommand{Note, "note", Timing::kDated, Sealing::kMay};
constexpr CommandKind<pb::Transfers> kAwardCommand{Award, "award"};
constexpr CommandKind<pb::Transfers> kPayCommand{Pay, "pay"};
constexpr CommandKind<pb::Undo> kUndoCommand{kFromTheLog, "undo", Timing::kUndated};
constexpr CommandKind<pb::Rewind> kRewindCommand{kFromTheLog, "rewind", Timing::kUndated};
constexpr CommandKind<pb::Restore> kRestoreCommand{kFromTheLog, "restore", Timing::kUndated};
constexpr CommandKind<pb::Amend> kAmendCommand{kFromTheLog, "amend", Timing::kUndated};
constexpr CommandKind<pb::Reveal> kRevealCommand{kFromTheLog, "reveal", Timing::kUndated};

constexpr EventKind<pb::Rule> kRuleEvent{kBy<ChangeRule>, kNoDice};
constexpr EventKind<pb::Rolled> kRolledEvent{kNoChange, {kOneRoll, ListRolled}, RolledFits};
constexpr EventKind<pb::Transfer> kTransferEvent{kNoChange, kNoDice};
constexpr EventKind<pb::TodayMoved> kTodayEvent{kNoChange, kNoDice};
constexpr EventKind<pb::Keys> kKeysEvent{kNoChange, kNoDice};
constexpr EventKind<pb::EntryList> kVoidedEvent{kNoChange, kNoDice};
constexpr EventKind<pb::EntryList> kRevivedEvent{kNoChange, kNoDice};
constexpr EventKind<pb::Done> kNotedEvent{kNoChange, kNoDice};
constexpr EventKind<pb::Done> kRevealedEvent{kNoChange, kNoDice};

}  // namespace muster
