#include "projections/views/public_strength.h"
#include "projections/views/status.h"
#include "rules/units/assaults.h"

namespace muster {

std::vector<Id> UnitsOf(View& view, Id party) {
  std::vector<Id> units = view.All(pb::Created::UNIT);
  std::erase_if(units, [&](Id id) { return view.Get(id).As<Unit>().party != party; });
  return units;
}

void ListUnits(View& view, const std::vector<Id>& units, const TableStyle& style, Report& report,
               std::string_view key) {
  report.Table({key, ""},
               {{"name", "Unit"},
                {"party", "Party"},
                {"tier", "Tier"},
                {"max", "Maximum"},
                {"ap", "Action points"}},
               style);
  for (const Id id : units) {
    const auto& unit = view.Get(id).As<Unit>();
    report.Row({view.lexicon().Name(id), view.lexicon().Name(unit.party), TierName(unit.tier),
                TierName(unit.max), unit.ap});
  }
}

void ShowUnit(View& view, const Subject& subject, Report& report) {
  const auto& unit = subject.As<Unit>();
  report.Field("tier", "Tier", TierName(unit.tier));
  report.Field("max", "Maximum", TierName(unit.max));
  report.Field("ap", "Action points", unit.ap);
  report.Field("party", LabelIf(unit.party != kWorld, "Party"), view.lexicon().Name(unit.party));
  report.Field("assault", LabelIf(unit.assault != kWorld, "Sent to"),
               view.lexicon().Name(unit.assault));
  report.Field("won", LabelIf(!unit.won.empty(), "How it was won"), unit.won);
  report.Table({"members", ""}, {{"name", "Member"}, {"dead", "Fate"}});
  for (const Member& member : unit.members) {
    report.Row({member.name, Cell::Truth(member.dead, "dead", "")});
  }
}

void ShowAssault(View& view, const Subject& subject, bool truth, Report& report) {
  const auto& assault = subject.As<Assault>();
  const char* state = subject.ended ? "closed" : "open";
  if (assault.won) state = *assault.won ? "won" : "lost";
  report.Field("state", "State", state);
  report.Field("party", LabelIf(assault.party != kWorld, "Party"),
               view.lexicon().Name(assault.party));
  report.Field("rests", LabelIf(!subject.ended, "Short rests under cover"), assault.rests);
  const std::vector<StrengthChange> secrets =
      truth ? view.StrengthChanges(subject.id) : std::vector<StrengthChange>();
  report.Table({"positions", ""},
               {{"name", "Position"},
                {"enemies", "Enemies"},
                {"points", "Points"},
                {"hidden", "Strength"},
                {"truth", "In truth"}},
               {.principal = true});
  for (const Position& position : assault.positions) {
    const Enemies real = Enemies::From(Uncover(position, secrets, view.moment().at).truth());
    const KnownStrength known = PublicStrength(view, subject.id, position);
    report.Row({position.name, known.enemies.ToString(), known.enemies.points(),
                Cell::Truth(known.believed, "believed", "known"),
                truth ? real.ToString() : Cell::Nothing()});
  }
  ListUnits(view, assault.sent, {}, report);
  if (!view.for_screen()) return;
  const bool anyones = assault.party == kWorld;
  ListUnits(view, anyones ? view.All(pb::Created::UNIT) : UnitsOf(view, assault.party), {}, report,
            "troops");
  report.Table({"givers", ""}, {{"name", ""}, {"ap", ""}});
  if (anyones) return;
  for (const Id id : view.Get(assault.party).As<Party>().members) {
    const auto& member = view.Get(id).As<Character>();
    if (member.standing == pb::CharacterChange::ACTIVE) {
      report.Row({view.lexicon().Name(id), member.ap});
    }
  }
}

// Only public notes, so that a referee can show this page to the table.
void ShowConsequences(View& view, const Subject& assault, Report& report) {
  report.Table({"consequences", ""}, {{"entry", "Entry"}, {"text", "Consequence"}});
  for (const EntryNumber number : view.history().Live(MentionsOf(assault.id), view.moment())) {
    const pb::Command command = view.history().Read(number, view.moment().as_of).body().command();
    if (command.has_note()) report.Row({Cell::Link(number), command.note().text()});
  }
}

}  // namespace muster
