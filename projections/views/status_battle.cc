#include <fmt/core.h>

#include "projections/views/audit.h"
#include "projections/views/odds.h"
#include "projections/views/status.h"
#include "rules/skirmish/fighting.h"
#include "rules/text.h"

namespace muster {
namespace {

std::string StateOfBattle(const Subject& subject) {
  const auto& battle = subject.As<Battle>();
  const std::optional<uint32_t> winner = subject.ended ? battle.winner : battle.LastStanding();
  const char* side = winner == 0U ? "our side" : "the foe";
  if (subject.ended) {
    return winner ? fmt::format("ended, won by {}", side) : "ended, with no winner";
  }
  if (winner) return fmt::format("{} holds the field", side);
  if (battle.Decided()) return "nobody holds the field";
  return FindStandOff(battle, /*volley_only=*/false) ? "a stand-off" : "under way";
}

// Its entries, for a replay, and the dice of the latest.
void ShowSteps(View& view, const Subject& subject, Report& report) {
  constexpr int kRollsShown = 40;
  const std::vector<EntryNumber> steps = view.history().Live(UsesOf(subject.id), view.moment());
  report.Field("steps", "", Cell::Entries(steps));
  const pb::Entry latest = view.Read(steps.back());
  report.Field("step", "", view.Summary(latest));
  ListRolls(latest, view.lexicon(), kRollsShown, report);
}

}  // namespace

void ShowBattle(View& view, const Subject& subject, Report& report) {
  const auto& battle = subject.As<Battle>();
  report.Field("state", "State", StateOfBattle(subject));
  report.Field("ended", "", Cell::Truth(subject.ended.has_value()));
  report.Field("round", "Rounds", battle.round);
  report.Field("front", LabelIf(battle.front > 0, "Front"), battle.front);
  report.Field("no_room", LabelIf(battle.no_room, "No room"),
               Cell::Truth(battle.no_room, "mounts add nothing"));

  const Field field = FieldIn(view, battle);
  std::vector<pb::Cells> reasons;
  report.Table({"groups", ""},
               {{"name", "Group"},
                {"side", "Side"},
                {"standing", "Standing"},
                {"dead", "Dead"},
                {"fled", "Fled"},
                {"withdrawn", "Withdrawn"},
                {"morale", "Morale"},
                {"chance_to_hold", "Holds"},
                {"deaths_until_check", "Checks after"},
                {"tactics", "Tactics"},
                {"tactic_list", ""},
                {"army", ""},
                {"strength", ""},
                {"morale_parts", ""}},
               {.principal = true});
  for (const GroupIndex index : battle.GroupOrder()) {
    const Group& group = battle.groups[index];
    const bool on_field = group.standing() > 0 && !subject.ended;
    const std::optional<Score> morale =
        on_field ? MoraleOf(field, index, view.rules()) : std::nullopt;
    const int until = on_field ? DeathsUntilCheck(group).value_or(0) : 0;
    const int withdrawn = group.CountIf(Group::Posture::kWithdrawn);
    const std::vector<std::string> tactics = group.tactics.Each();
    report.Row({group.name, Cell::Integer(group.side + 1, group.side == 0 ? "ours" : "foe"),
                group.standing(), group.dead(), group.CountIf(Group::Posture::kFled),
                withdrawn > 0 ? withdrawn : Cell::Integer(0, ""),
                morale ? morale->total() : Cell::Nothing(on_field ? "fearless" : ""),
                morale ? ChanceToHold(morale->total()) : Cell::Nothing(),
                until > 0 ? Cell::Integer(until, Count(until, "death")) : Cell::Nothing(),
                group.tactics.ToString(), Cell::List({tactics.begin(), tactics.end()}),
                view.lexicon().Name(group.army), group.strength,
                morale ? MoraleCell(*morale, true).text() : ""});
    if (morale) {
      reasons.push_back(Sentence("Morale of {} is {}.", {group.name, MoraleCell(*morale, true)}));
    }
  }
  for (const pb::Cells& reason : reasons) report.Say(reason);
  report.Field("decided", "", Cell::Truth(battle.Decided()));
  if (view.for_screen()) ShowSteps(view, subject, report);
}

}  // namespace muster
