#include <fmt/core.h>

#include <algorithm>

#include "projections/story/explain.h"
#include "projections/story/teller.h"
#include "rules/armies/orders.h"
#include "rules/text.h"

namespace muster {
namespace {

std::string SomeSoldiers(const pb::Soldiers& soldiers) {
  std::vector<std::string> labels;
  labels.reserve(soldiers.numbers_size());
  for (int i = 0; i < soldiers.numbers_size(); ++i) {
    labels.push_back(SoldierLabel(soldiers.names(i), soldiers.numbers(i)));
  }
  return Some(labels);
}

std::string NumbersText(const google::protobuf::RepeatedField<uint32_t>& numbers) {
  return fmt::format("{} ({} {})", Count(numbers.size(), "soldier"),
                     numbers.size() == 1 ? "number" : "numbers", Shorten(Ranges(Numbers(numbers))));
}

void TellMarch(Teller& teller, Id place) {
  teller.Say("{} marches for {}{}{}.", teller.subject(),
             Count(teller.command().march().days(), "day"), place == kWorld ? "" : " to ",
             teller.words().Name(place));
  teller.Detail("An army is noisy: whatever lives along the way has heard it coming.");
}

}  // namespace

void TellArmy(Teller& teller, const pb::ArmyChange& change) {
  const pb::Command& command = teller.command();
  const Lexicon& words = teller.words();
  if (command.has_raise()) {
    teller.Say("{} raises {} at {}.", words.Name(change.general()), teller.subject(),
               words.Name(change.stronghold()));
  } else if (command.has_march()) {
    TellMarch(teller, change.place());
  } else if (command.has_transfer_army()) {
    if (change.has_general()) {
      teller.Say("{} passes to {}.", teller.subject(), words.Name(change.general()));
    }
    if (change.has_stronghold()) {
      teller.Say("{} now recruits at {}.", teller.subject(), words.Name(change.stronghold()));
    }
  } else if (command.has_recruit()) {
    teller.Say("{} uses a roll for replacements{}.", teller.subject(),
               change.rerolls() == 0 ? "" : fmt::format(", and has {} more", change.rerolls()));
  } else if (command.armies().has_earn_rerolls()) {
    teller.Say("On {}, its general's new level leaves {} with {} for replacements.", teller.date(),
               teller.subject(), Count(change.rerolls(), "roll"));
  } else if (!command.has_ruling()) {
    teller.Say("{} now has {} for replacements.", teller.subject(),
               Count(change.rerolls(), "roll"));
  }
}

void TellTrainingStopped(Teller& teller, const pb::TrainingStopped& stopped) {
  if (stopped.unpaid() == 0) {
    return teller.Say("{} takes {} out of training, with no level and no refund.", teller.subject(),
                      NumbersText(stopped.soldiers()));
  }
  teller.Say("The course stops here: the next month costs {}, and the general's purse lacks it.",
             teller.words().Money({stopped.unpaid()}));
}

void TellJoined(Teller& teller, const pb::Joined& joined) {
  const pb::Soldiers& soldiers = joined.soldiers();
  if (teller.command().has_appoint()) return;
  if (teller.command().raise().has_roster()) {
    teller.Say("{} on its roster.", Count(soldiers.numbers_size(), "soldier is", "soldiers are"));
  }
  teller.Detail("They are {}.", SomeSoldiers(soldiers));
}

void TellLeft(Teller& teller, const pb::Left& left) {
  if (left.fate() == pb::Left::KILLED) {
    teller.Detail("{} loses {}.", teller.subject(), SomeSoldiers(left.soldiers()));
  } else if (left.fate() == pb::Left::DISMISSED) {
    teller.Say("{} dismisses {}.", teller.subject(), SomeSoldiers(left.soldiers()));
  } else {
    teller.Say("{} home.", Count(left.soldiers().numbers_size(), "goes", "go"));
  }
}

void TellCourse(Teller& teller, const pb::CourseBegan& course) {
  teller.Say("{} starts to train {}{}{}: {}, until {}, for {} in all.", teller.subject(),
             NumbersText(course.soldiers()),
             course.target() == 0 ? "" : fmt::format(" to level {}", course.target()),
             course.commander() ? " at a commander's price" : "", Count(course.months(), "month"),
             teller.words().Date({course.ends()}), teller.words().Money({course.price()}));
}

// Tells a whole run of checks.
void TellDesertions(Teller& teller) {
  const Cell first = teller.Roll();
  const int score = SumOf(teller.event().morale().parts());
  std::vector<std::string> deserters;
  int checks = 0;
  do {
    const pb::MoraleRoll& check = teller.event().morale();
    ++checks;
    if (check.held()) continue;
    deserters.push_back(fmt::format("{} on {} (roll {})", SoldierLabel(check.name(), check.who()),
                                    check.faces(0) + check.faces(1), teller.Roll().text()));
  } while (teller.NextIsAlike());
  teller.Detail(checks == 1 ? "{} for desertion against morale {}, which holds {} (roll {}{}{})."
                            : "{} for desertion against morale {}, which holds {} (rolls {}{}{}).",
                Count(checks, "soldier checks", "soldiers check"), score, ChanceToHold(score),
                first, checks == 1 ? "" : " to ", checks == 1 ? Cell("") : teller.Roll());
  teller.Say("{}.", deserters.empty() ? "Nobody deserts"
                                      : Count(std::ssize(deserters), "deserts", "desert"));
  if (!deserters.empty()) teller.Detail("Gone: {}.", Some(deserters, 5));
}

void TellExperience(Teller& teller, const pb::Experience& experience) {
  teller.Say("{} rolls for experience: {} of {} gain a level (rolls {} to {}).", teller.subject(),
             std::ranges::count(experience.gained(), true), experience.gained_size(), teller.Roll(),
             teller.Roll(experience.gained_size() - 1));
}

void TellAppointed(Teller& teller, const pb::Appointed& appointed) {
  if (appointed.soldier() == 0) {
    return teller.Say("{} now has no commander.", appointed.group_name());
  }
  teller.Say("{} takes command of {}.", SoldierLabel(appointed.name(), appointed.soldier()),
             appointed.group_name());
}

void TellRecruitment(Teller& teller, const pb::Recruitment& recruitment) {
  teller.Detail("Recruits: {} (roll {}).", RecruitmentWorking(recruitment), teller.Roll());
  teller.Say("{}.", RecruitmentOutcome(recruitment));
}

void TellTrainingMonth(Teller& teller, const pb::TrainingMonth& month) {
  teller.Say("{} finishes month {} of its training on {}: {} a level.", teller.subject(),
             month.month(), teller.date(),
             Count(month.soldiers_size(), "soldier gains", "soldiers gain"));
}

void TellGrouped(Teller& teller, const pb::Grouped& grouped) {
  teller.Say("{} puts {} in the group {}.", teller.subject(), NumbersText(grouped.soldiers()),
             grouped.name());
}

void TellSoldier(Teller& teller, const pb::SoldierChange& change) {
  if (!change.has_name()) return;
  teller.Say("Soldier {} of {} is now called {}.", change.soldier(), teller.subject(),
             change.name());
}

void TellDeployed(Teller& teller, const pb::Deployed& deployed) {
  if (!deployed.owed_experience()) return;
  teller.Detail("The survivors of {} will roll for experience when the game session closes.",
                teller.subject());
}

// They are told with the clashes.
void TellKills(Teller& /*teller*/, const pb::Kills& /*kills*/) {}

void TellDeparted(Teller& teller, const pb::Departed& departed) {
  TellMarch(teller, departed.place());
}

void TellReached(Teller& teller, const pb::Reached& reached) {
  teller.Say("{} {}{} on {}.", teller.subject(),
             reached.place() == kWorld ? "ends its march" : "reaches ",
             teller.words().Name(reached.place()), teller.date());
}

}  // namespace muster
