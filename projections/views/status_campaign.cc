#include <fmt/core.h>

#include <algorithm>

#include "projections/views/agenda.h"
#include "projections/views/status.h"
#include "rules/armies/orders.h"
#include "rules/text.h"

namespace muster {
namespace {

// The campaign at a glance.
class Glance {
 public:
  Glance(View& view, int preview, Report& report)
      : view_(view), words_(view.lexicon()), style_{.preview = preview}, report_(report) {}

  void Show() {
    const std::string& name = view_.Get(kCampaign).name;
    report_.Heading("{}, {}", name, words_.Date(view_.today()));
    report_.Field("name", "", name);
    report_.Field("today", "", words_.Date(view_.today()));
    Parties();
    Characters();
    Armies();
    ListUnits(view_, view_.All(pb::Created::UNIT), style_, report_);
    Places();
    Open();
    ListAppointments(view_, NextOfEach(view_), {"due", "Falls due"}, style_, report_);
    if (empty_ && view_.All(pb::Created::UNIT).empty()) {
      report_.Say("Nobody is here yet. Begin with {}.",
                  Cell::Command("muster character add NAME --class fighter --level 4"));
    }
  }

 private:
  void Each(Kind kind, const auto& visit) {
    for (const Id id : view_.All(kind)) {
      empty_ = false;
      visit(view_.Get(id));
    }
  }

  static Cell NameCell(const Subject& subject) { return Cell::Name(subject.id, subject.name); }

  void Parties() {
    report_.Table({"parties", ""},
                  {{"name", "Party"}, {"date", "Date"}, {"money", "Purse"}, {"members", "Members"}},
                  style_);
    Each(pb::Created::PARTY, [&](const Subject& subject) {
      std::vector<Cell> members;
      for (const Id id : subject.As<Party>().members) members.push_back(words_.Name(id));
      report_.Row({NameCell(subject), words_.Date(view_.ClockOf(subject)),
                   words_.Money(view_.Balance({subject.id, kMoney})), Cell::List(members)});
    });
  }

  void Characters() {
    std::vector<Label> columns = {{"name", "Character"}, {"player", "Player"}, {"class", "Class"},
                                  {"level", "Level"},    {"xp", "XP"},         {"money", "Money"},
                                  {"date", "Date"},      {"doing", "Now"}};
    if (view_.for_screen()) {
      columns.insert(columns.end(), {{"standing", ""},
                                     {"party", ""},
                                     {"level_xp", ""},
                                     {"next_level_xp", ""},
                                     {"retainer_of", ""},
                                     {"debt", ""}});
    }
    report_.Table({"characters", ""}, columns, style_);
    std::vector<const Subject*> characters;
    Each(pb::Created::CHARACTER, [&](const Subject& subject) { characters.push_back(&subject); });
    std::ranges::stable_sort(characters, {},
                             [](const Subject* one) { return one->As<Character>().standing; });
    for (const Subject* subject : characters) {
      const auto& character = subject->As<Character>();
      const Amount xp = view_.Balance({subject->id, kXp});
      std::vector<Cell> row = {NameCell(*subject),
                               view_.PlayerCell(character.player),
                               character.class_name,
                               character.level,
                               Cell::Decimal(xp, FormatAmount(xp)),
                               words_.Money(view_.Balance({subject->id, kMoney})),
                               words_.Date(subject->clock),
                               Doing(*subject, xp)};
      if (view_.for_screen()) {
        row.insert(row.end(),
                   {StandingText(character), words_.Name(character.party),
                    LevelXp(character, 0, view_.rules()), LevelXp(character, 1, view_.rules()),
                    words_.Name(character.retainer_of),
                    words_.Money(view_.Balance({subject->id, kDebt}))});
      }
      report_.Row(row);
    }
  }

  std::string Doing(const Subject& subject, Amount xp) {
    const auto& character = subject.As<Character>();
    if (character.standing != pb::CharacterChange::ACTIVE) return StandingText(character);
    std::vector<std::string> doings;
    if (character.session != kWorld) {
      const Id place = view_.Get(character.session).As<Session>().place;
      doings.push_back("in " + view_.NameOf(character.session) +
                       (place == kWorld ? "" : " at " + view_.NameOf(place)));
    }
    const std::string downtime = DowntimeText(view_, character);
    if (!downtime.empty()) doings.push_back(downtime);
    if (subject.clock > view_.today() &&
        (downtime.empty() || subject.clock > character.downtime->ends)) {
      doings.push_back("away until " + words_.Date(subject.clock).text());
    }
    if (const std::string due = LevelDue(character, xp, view_.rules()); !due.empty()) {
      doings.push_back(due);
    }
    return Listed(doings);
  }

  void Armies() {
    report_.Table({"armies", ""},
                  {{"name", "Army"},
                   {"general", "General"},
                   {"size", "Soldiers"},
                   {"morale", "Morale"},
                   {"date", "Date"},
                   {"doing", "Now"}},
                  style_);
    Each(pb::Created::ARMY, [&](const Subject& subject) {
      const auto& army = subject.As<Army>();
      const Leadership leadership = view_.LeadershipOf(subject);
      report_.Row({NameCell(subject), words_.Name(army.general), army.size(),
                   MoraleCell(ArmyMorale(leadership, Leader::kNobody, 0, view_.rules()), false),
                   words_.Date(subject.clock), Activity(view_, army, view_.today())});
    });
  }

  void Places() {
    report_.Table(
        {"places", ""},
        {{"name", "Place"}, {"owner", "Stronghold of"}, {"beds", "Beds"}, {"state", "State"}},
        style_);
    Each(pb::Created::PLACE, [&](const Subject& subject) {
      const auto& place = subject.As<Place>();
      std::vector<std::string> state;
      if (place.owner != kWorld && !place.cleared) state.emplace_back("not cleared");
      if (place.lost) state.emplace_back("lost");
      if (place.cramped) state.emplace_back("cramped");
      report_.Row({NameCell(subject), words_.Name(place.owner),
                   place.beds ? *place.beds : Cell::Nothing(), Listed(state)});
    });
  }

  void Open() {
    report_.Table({"open", ""},
                  {{"name", "Under way"}, {"kind", ""}, {"date", "Date"}, {"state", "State"}},
                  style_);
    Each(pb::Created::BATTLE, [&](const Subject& subject) {
      const auto& battle = subject.As<Battle>();
      report_.Row({NameCell(subject), "battle", words_.Date(subject.clock),
                   fmt::format("a battle of {} against {}, after {}", Grouped(battle.Standing(0)),
                               Grouped(battle.Standing(1)), Count(battle.round, "round"))});
    });
    Each(pb::Created::ASSAULT, [&](const Subject& subject) {
      report_.Row(
          {NameCell(subject), "assault", words_.Date(subject.clock),
           "an assault on " + Count(std::ssize(subject.As<Assault>().positions), "position")});
    });
    Each(pb::Created::SESSION, [&](const Subject& subject) {
      report_.Row({NameCell(subject), "session", words_.Date(view_.ClockOf(subject)),
                   "a game session run by " + subject.As<Session>().referee});
    });
  }

  View& view_;
  const Lexicon& words_;
  TableStyle style_;
  Report& report_;
  bool empty_ = true;
};

}  // namespace

void ShowCampaign(View& view, int preview, Report& report) { Glance(view, preview, report).Show(); }

}  // namespace muster
