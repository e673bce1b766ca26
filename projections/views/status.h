// How things stand. Nothing here may show when or how the view was made, so that a past date
// reads exactly as it did then.
#pragma once

#include <string>

#include "projections/report/report.h"
#include "projections/view.h"
#include "projections/views/service_records.h"

namespace muster {

struct StatusOptions {
  int preview = 0;  // How many rows of a long table people are shown; 0 is all.
  bool sealed_notes = false;
  bool truth = false;  // Shows hidden strengths, where the view can see them.
};

void ShowCampaign(View& view, int preview, Report& report);
void ShowSubject(View& view, const Subject& subject, const StatusOptions& options, Report& report);

// A player and their characters.
struct Cast {
  Player player;
  std::vector<Id> characters;
};

// By the player's id, for all who have a character.
std::map<uint64_t, Cast> CastByPlayer(View& view);
void ShowPlayer(View& view, const Cast& cast, Report& report);

void ShowSoldier(View& view, const Subject& army, uint32_t number, Report& report);
void ShowRecord(View& view, const Subject& army, uint32_t number, const ServiceRecord& record,
                Report& report);
// Those who died, deserted or were sent away.
void ShowFallen(View& view, const Subject& army, int preview, Report& report);

// The parts of ShowSubject.
void ShowArmy(View& view, const Subject& subject, int preview, Report& report);
void ShowBattle(View& view, const Subject& subject, Report& report);
void ShowUnit(View& view, const Subject& subject, Report& report);
void ShowAssault(View& view, const Subject& subject, bool truth, Report& report);
void ShowConsequences(View& view, const Subject& assault, Report& report);
std::vector<Id> UnitsOf(View& view, Id party);
void ListUnits(View& view, const std::vector<Id>& units, const TableStyle& style, Report& report,
               std::string_view key = "units");
// What an army is busy with, in a few words. Under a `date` before its latest march ends, it is not
// there yet.
std::string Activity(View& view, const Army& army, Day date);
std::string StandingText(const Character& character);
// Empty unless it is still to end.
std::string DowntimeText(View& view, const Character& character);
// "Level 10 is due", if their XP has reached it.
std::string LevelDue(const Character& character, Amount xp, const HouseRules& rules);

// The XP at which their level, or one so many on, begins. Nothing, if no table has it.
Cell LevelXp(const Character& character, int levels_on, const HouseRules& rules);

}  // namespace muster
