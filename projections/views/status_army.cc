#include <fmt/core.h>

#include <set>

#include "projections/views/service_records.h"
#include "projections/views/status.h"
#include "proto/failure.h"
#include "rules/armies/groups.h"
#include "rules/armies/orders.h"
#include "rules/armies/raising.h"
#include "rules/text.h"

namespace muster {
namespace {

// "12 of level 2, 30 of level 0".
std::string LevelsText(const std::map<int, int, std::greater<>>& levels) {
  std::string text;
  for (const auto& [level, count] : levels) {
    text += fmt::format("{}{} of level {}", text.empty() ? "" : ", ", Grouped(count), level);
  }
  return text;
}

void ShowGroups(View& view, const Subject& subject, const Leadership& leadership, Report& report) {
  const auto& army = subject.As<Army>();
  struct Muster {
    std::vector<uint32_t> numbers;
    std::map<int, int, std::greater<>> levels;
  };
  std::vector<Muster> musters(army.groups.size());
  for (const auto& [number, soldier] : army.soldiers) {
    if (number == army.groups[soldier.group].commander) continue;
    musters[soldier.group].numbers.push_back(number);
    ++musters[soldier.group].levels[soldier.level];
  }
  report.Table({"groups", ""}, {{"name", "Group"},
                                {"size", "Size"},
                                {"levels", "Levels"},
                                {"numbers", "Numbers"},
                                {"morale", "Morale"},
                                {"commander", "Commander"}});
  for (uint32_t group = 0; group < musters.size(); ++group) {
    const Muster& muster = musters[group];
    const uint32_t number = army.groups[group].commander;
    if (muster.numbers.empty() && number == 0) continue;
    std::string commander;
    bool holds = false;
    if (number != 0) {
      const Soldier& soldier = army.soldiers.at(number);
      holds = CommandHolds(soldier.level, static_cast<int>(muster.numbers.size()),
                           muster.levels.empty() ? 0 : muster.levels.begin()->first);
      commander = fmt::format("{}, level {}{}", SoldierLabel(soldier.name, number), soldier.level,
                              holds ? "" : "; the +1 rests");
    }
    const Score morale =
        ArmyMorale(leadership, holds ? Leader::kCommander : Leader::kNobody, 0, view.rules());
    report.Row({GroupName(subject, group), muster.numbers.size(), LevelsText(muster.levels),
                Shorten(Ranges(muster.numbers), 30), MoraleCell(morale, false), commander});
  }
}

// Soldiers of one group and level, so that any number of them can be chosen at once.
void ShowRanks(const Subject& subject, Report& report) {
  std::map<std::pair<uint32_t, int>, std::vector<uint32_t>> ranks;
  for (const auto& [number, soldier] : subject.As<Army>().soldiers) {
    if (!IsHireling(number)) ranks[{soldier.group, -soldier.level}].push_back(number);
  }
  report.Table({"ranks", ""}, {{"group", ""}, {"level", ""}, {"size", ""}, {"numbers", ""}});
  for (const auto& [rank, numbers] : ranks) {
    report.Row({GroupName(subject, rank.first), -rank.second, numbers.size(), Ranges(numbers)});
  }
}

// The latest first.
void ShowBattlesFought(View& view, const Subject& subject, int most, Report& report) {
  report.Table({"battles", ""}, {{"name", ""}, {"date", ""}});
  std::set<Id> listed;
  view.history().Scan(UsesOf(subject.id), view.moment().at, [&](const Trace& trace) {
    if (!view.history().Counts(trace, view.moment())) return true;
    const pb::Entry entry = view.history().Read(trace.entry);
    for (const pb::Event& event : entry.body().events()) {
      const Id battle = event.deployed().battle();
      if (event.subject() == subject.id && battle != kWorld && listed.insert(battle).second) {
        report.Row({view.lexicon().Name(battle), view.lexicon().Date(trace.date)});
      }
    }
    return most == 0 || std::ssize(listed) < most;
  });
}

void ShowCourses(View& view, const Army& army, Report& report) {
  report.Table({"courses", ""}, {{"entry", "Course"},
                                 {"trainees", "Trainees"},
                                 {"target", "To level"},
                                 {"due", "Next month due"},
                                 {"ends", "Ends"}});
  for (const Course& course : army.courses) {
    report.Row({Cell::Link(course.id), course.trainees,
                course.target == 0 ? Cell::Nothing("one up") : course.target,
                view.lexicon().Date(course.due), view.lexicon().Date(course.ends)});
  }
}

void ShowSoldiers(View& view, const Subject& subject, int preview, Report& report) {
  const auto& army = subject.As<Army>();
  report.Table({"soldiers", ""},
               {{"number", "No."},
                {"name", "Name"},
                {"level", "Level"},
                {"group", LabelIf(army.groups.size() > 1, "Group")},
                {"battles", "Battles"},
                {"kills", "Kills"},
                {"joined", "Joined"},
                {"doing", "Now"}},
               {.preview = preview, .principal = true});
  for (const auto& [number, soldier] : army.soldiers) {
    if (IsHireling(number)) break;
    const char* doing = soldier.course != 0 ? "training" : "";
    if (soldier.battle != kWorld) doing = "in battle";
    report.Row({Cell::Integer(number, std::to_string(number)), soldier.name, soldier.level,
                GroupName(subject, soldier.group), soldier.battles, soldier.kills,
                view.lexicon().Date(soldier.joined), doing});
  }
}

}  // namespace

std::string Activity(View& view, const Army& army, Day date) {
  std::vector<std::string> doings;
  if (army.on_the_road()) {
    doings.push_back(fmt::format("on the road{} until {}",
                                 army.road->to == kWorld ? "" : " to " + view.NameOf(army.road->to),
                                 view.lexicon().Date(army.road->ends).text()));
  }
  const auto fighting = std::ranges::find_if(
      army.soldiers, [](const auto& one) { return one.second.battle != kWorld; });
  if (fighting != army.soldiers.end()) {
    doings.push_back("fighting at " + view.NameOf(fighting->second.battle));
  }
  if (!army.courses.empty()) {
    const Day ends = std::ranges::max(army.courses, {}, &Course::ends).ends;
    doings.push_back("training until " + view.lexicon().Date(ends).text());
  }
  if (!doings.empty()) return Listed(doings);
  std::string where = army.place == kWorld ? "in the field" : "at " + view.NameOf(army.place);
  if (!army.road || army.road->ends <= date) return where;
  return fmt::format("marching, to be {} on {}", where,
                     view.lexicon().Date(army.road->ends).text());
}

void ShowArmy(View& view, const Subject& subject, int preview, Report& report) {
  const auto& army = subject.As<Army>();
  const Lexicon& words = view.lexicon();
  const Leadership leadership = view.LeadershipOf(subject);
  report.Field("general", "General", words.Name(army.general));
  report.Field("stronghold", "Stronghold", words.Name(army.stronghold));
  report.Field("doing", "Now", subject.ended ? "disbanded" : Activity(view, army, subject.clock));
  report.Field("place", "", army.place == kWorld ? Cell("") : words.Name(army.place));
  const Id goal = army.on_the_road() ? army.road->to : kWorld;
  report.Field("marching_to", "", goal == kWorld ? Cell("") : words.Name(goal));
  report.Field(
      "size", "Soldiers",
      Cell::Integer(army.size(), fmt::format("{} living, of {} who joined: {} dead, {} gone",
                                             Grouped(army.size()), Grouped(army.joined),
                                             Grouped(army.dead), Grouped(army.departed))));
  report.Field("joined", "", army.joined);
  report.Field("dead", "", army.dead);
  report.Field("departed", "", army.departed);
  report.Field("morale", "Morale",
               MoraleCell(ArmyMorale(leadership, Leader::kNobody, 0, view.rules()), true));
  report.Field("morale_led", LabelIf(leadership.general_lives, "When led"),
               MoraleCell(ArmyMorale(leadership, Leader::kGeneral, 0, view.rules()), false));
  const int rerolls = RerollsOf(army, view.GeneralOf(subject));
  report.Field("rerolls", LabelIf(rerolls > 0, "Replacements"),
               Cell::Integer(rerolls, Count(rerolls, "roll") + " to use with `muster recruit`"));
  for (const auto& [tally, label] : {std::pair{kKills, "Kills"}, {kVictories, "Victories"}}) {
    const Amount count = view.Balance({subject.id, tally});
    report.Field(tally, LabelIf(count != Amount{}, label),
                 Cell::Decimal(count, FormatAmount(count)));
  }
  ShowGroups(view, subject, leadership, report);
  ShowCourses(view, army, report);
  ShowSoldiers(view, subject, preview, report);
  if (!view.for_screen()) return;
  ShowRanks(subject, report);
  ShowBattlesFought(view, subject, preview / 4, report);
}

void ShowSoldier(View& view, const Subject& army, uint32_t number, Report& report) {
  const std::optional<ServiceRecord> found = ServiceRecordOf(view, army.id, number);
  if (!found) {
    Refuse(fmt::format("{} has never had a soldier number {}.", army.name, number),
           fmt::format("Its numbers run to {}.", army.As<Army>().joined), Code::kUnknown,
           "soldier");
  }
  ShowRecord(view, army, number, *found, report);
}

void ShowRecord(View& view, const Subject& army, uint32_t number, const ServiceRecord& record,
                Report& report) {
  const Lexicon& words = view.lexicon();
  report.Heading("{} of {}", SoldierLabel(record.soldier.name, number), words.Name(army.id));
  report.Field("name", "", record.soldier.name);
  report.Field("number", "", number);
  report.Field("army", "", words.Name(army.id));
  report.Field("level", "Level", record.soldier.level);
  report.Field("joined", "Joined", words.Date(record.soldier.joined));
  report.Field(
      "months_trained", "Trained",
      Cell::Integer(record.soldier.months_trained, Count(record.soldier.months_trained, "month")));
  report.Field("battles", LabelIf(!record.battles.empty(), "Battles"), Cell::List(record.battles));
  report.Field("kills", "Kills", record.soldier.kills);
  report.Field("fate", "Fate", record.left ? record.fate : "serving");
  report.Field("left", LabelIf(record.left.has_value(), "On"),
               record.left ? words.Date(*record.left) : Cell::Nothing());
  report.Field("entry", LabelIf(record.left.has_value(), "Entry"),
               record.left ? Cell::Link(record.left_in) : Cell::Nothing());
}

void ShowFallen(View& view, const Subject& army, int preview, Report& report) {
  const auto& state = army.As<Army>();
  const Lexicon& words = view.lexicon();
  report.Heading("{} has lost {} dead and {} gone", words.Name(army.id), state.dead,
                 state.departed);
  report.Table({"fallen", ""},
               {{"number", "No."},
                {"name", "Name"},
                {"level", "Level"},
                {"joined", "Joined"},
                {"months_trained", ""},
                {"battles", "Battles"},
                {"kills", "Kills"},
                {"left", "Left"},
                {"entry", "Entry"},
                {"fate", "Fate"}},
               {.preview = preview, .principal = true});
  for (const auto& [number, record] : ServiceRecords(view, army.id)) {
    if (!record.left) continue;
    const Soldier& soldier = record.soldier;
    report.Row({IsHireling(number) ? Cell::Nothing("hired") : number, soldier.name, soldier.level,
                words.Date(soldier.joined), soldier.months_trained, soldier.battles, soldier.kills,
                words.Date(*record.left), Cell::Link(record.left_in), record.fate});
  }
}

}  // namespace muster
