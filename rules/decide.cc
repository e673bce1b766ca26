#include "rules/decide.h"

#include <stdexcept>

#include "proto/failure.h"
#include "rules/armies/experience.h"
#include "rules/armies/groups.h"
#include "rules/armies/raising.h"
#include "rules/armies/training.h"
#include "rules/books/bookkeeping.h"
#include "rules/books/ruling.h"
#include "rules/people/people_edits.h"
#include "rules/people/sessions.h"
#include "rules/skirmish/deploying.h"
#include "rules/skirmish/ending.h"
#include "rules/skirmish/fighting.h"
#include "rules/step.h"
#include "rules/units/assaults.h"
#include "rules/units/unit_orders.h"

namespace muster {
namespace {

void Dispatch(Step& step, const pb::Command& command) {
  using Command = pb::Command;
  switch (command.kind_case()) {
    case Command::kInit: return Init(step, command.init());
    case Command::kSetRule: return SetRule(step, command.set_rule());
    case Command::kRoll: return Roll(step, command.roll());
    case Command::kNote: return Note(step, command.note());
    case Command::kAdopt: return Adopt(step, command.adopt());
    case Command::kAward: return Award(step, command.award());
    case Command::kPay: return Pay(step, command.pay());
    case Command::kAdvance: return Advance(step);
    case Command::kRuling: return Rule(step, command.ruling());

    case Command::kCharacter: return SetCharacter(step, command.character());
    case Command::kPlace: return SetPlace(step, command.place());
    case Command::kParty: return ChangeParty(step, command.party());
    case Command::kRename: return Rename(step, command.rename());
    case Command::kOpenSession: return OpenSession(step, command.open_session());
    case Command::kCloseSession: return CloseSession(step, command.close_session());

    case Command::kRaise: return RaiseArmy(step, command.raise());
    case Command::kRecruit: return Recruit(step, command.recruit().army());
    case Command::kTransferArmy: return TransferArmy(step, command.transfer_army());
    case Command::kDisband: return Disband(step, command.disband().army());
    case Command::kMarch: return March(step, command.march());
    case Command::kTrain: return Train(step, command.train());
    case Command::kTrainingMonth: return FinishMonth(step, command.training_month().army());
    case Command::kCancelTraining: return CancelTraining(step, command.cancel_training());
    case Command::kFormGroup: return FormGroup(step, command.form_group());
    case Command::kAppoint: return Appoint(step, command.appoint());
    case Command::kNameSoldier: return NameSoldier(step, command.name_soldier());
    case Command::kDismiss: return Dismiss(step, command.dismiss());

    case Command::kDeploy: return Deploy(step, command.deploy());
    case Command::kOrder: return OrderGroups(step, command.order());
    case Command::kWithdraw: return Withdraw(step, command.withdraw());
    case Command::kRound: return FightRound(step, command.round());
    case Command::kScare: return Scare(step, command.scare());
    case Command::kKill: return KillFighters(step, command.kill());
    case Command::kEndBattle: return EndBattle(step, command.end_battle());

    case Command::kUnit: return SetUnit(step, command.unit());
    case Command::kActionPoints: return MoveActionPoints(step, command.action_points());
    case Command::kOpenAssault: return OpenAssault(step, command.open_assault());
    case Command::kPost: return PostEnemies(step, command.post());
    case Command::kSecretEnemies: return KeepSecret(step, command.secret_enemies());
    case Command::kEngage: return Engage(step, command.engage());
    case Command::kCover: return TakeCover(step, command.cover());
    case Command::kCloseAssault: return CloseAssault(step, command.close_assault());

    // These are decided from the log, which the rules cannot see.
    case Command::kUndo:
    case Command::kRewind:
    case Command::kRestore:
    case Command::kAmend:
    case Command::kReveal:
    case Command::KIND_NOT_SET: break;
  }
  throw std::logic_error("not a command of the game");
}

}  // namespace

void Decide(World& world, const Stamp& stamp, Dice& dice, pb::Body& body) {
  Step step(world, stamp, dice, body);
  try {
    Dispatch(step, body.command());
  } catch (const Failure& failure) {
    if (failure.kind() == Failure::Kind::kRefused) step.CheckClocks();
    throw;
  }
  step.Finish();
}

bool IsDated(const pb::Command& command) {
  switch (command.kind_case()) {
    case pb::Command::kInit:
    case pb::Command::kSetRule:
    case pb::Command::kAmend:
    case pb::Command::kAdopt:
    case pb::Command::kReveal:
    case pb::Command::kUndo:
    case pb::Command::kRewind:
    case pb::Command::kRestore: return false;
    default: return true;
  }
}

}  // namespace muster
