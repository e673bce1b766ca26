#include "projections/views/games.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "ledger/crypto.h"
#include "proto/entry.pb.h"
#include "rules/people/plans.h"
#include "rules/text.h"

namespace muster {
namespace {

constexpr int64_t kWeek = int64_t{7} * 24 * 60 * 60;

// A seat outlasts any rewind, even one that takes its character away.
Cell NamesIn(View& view, std::span<const pb::Seat> seats) {
  std::vector<Cell> names;
  for (const pb::Seat& seat : seats) {
    const Subject* character = view.books().Find(seat.character());
    names.push_back(character == nullptr ? seat.name()
                                         : Cell::Name(character->id, character->name));
  }
  return Cell::List(names);
}

Cell SeatsOf(const Plan& plan) {
  return plan.terms.seats() == 0 ? Cell::Nothing() : Cell(plan.terms.seats());
}

// RFC 5545, sections 3.3.11 and 3.1: the text is escaped, and lines are folded between characters.
std::string CalendarLine(std::string_view name, std::string_view text) {
  constexpr size_t kLongestLine = 70;
  std::string line = fmt::format("{}:", name);
  size_t line_begins = 0;
  for (const char c : text) {
    const bool starts_character = (static_cast<uint8_t>(c) & 0xC0U) != 0x80U;
    if (starts_character && line.size() - line_begins >= kLongestLine) {
      line_begins = line.size() + 2;
      line += "\r\n ";
    }
    if (c == '\\' || c == ';' || c == ',' || c == '\n') line += '\\';
    if (c == '\n') line += 'n';
    if (static_cast<uint8_t>(c) >= ' ' && c != '\x7F') line += c;
  }
  return line + "\r\n";
}

std::string CalendarTime(int64_t seconds) {
  return fmt::format("{:%Y%m%dT%H%M%SZ}", fmt::gmtime(seconds));
}

}  // namespace

std::vector<Plan> GamesToCome(View& view, int64_t now) {
  std::vector<Plan> plans = view.books().arrangements().PlansFrom(now - kWeek);
  std::erase_if(plans, [&](const Plan& plan) {
    return plan.cancelled || SessionOf(view.books(), plan) != nullptr;
  });
  return plans;
}

void ShowPlan(View& view, const Plan& plan, Report& report) {
  const pb::PlanGame& terms = plan.terms;
  report.Heading("{}, a {} game", terms.game(), plan.cancelled ? "cancelled" : "planned");
  report.Field("name", "", terms.game());
  report.Field("kind", "", "planned game");
  report.Field("cancelled", "", Cell::Truth(plan.cancelled));
  report.Field("when", "When", TimeCell(terms.when()));
  report.Field("referee", "Run by", terms.referee());
  report.Field("levels", LabelIf(!terms.levels().empty(), "Levels"), terms.levels());
  report.Field("about", LabelIf(!terms.text().empty(), "About"), terms.text());
  report.Field("seats", LabelIf(terms.seats() > 0, "Seats"), SeatsOf(plan));
  report.Field("seated", LabelIf(!plan.seated().empty(), "Seated"), NamesIn(view, plan.seated()));
  report.Field("waiting", LabelIf(!plan.waiting().empty(), "Waiting"),
               NamesIn(view, plan.waiting()));
}

void ListGames(View& view, const std::vector<Plan>& plans, Report& report) {
  report.Table({"games", ""},
               {{"name", "Game"},
                {"when", "When"},
                {"referee", "Run by"},
                {"levels", "Levels"},
                {"seats", "Seats"},
                {"seated", "Seated"},
                {"waiting", "Waiting"},
                {"about", ""}},
               {.principal = true});
  for (const Plan& plan : plans) {
    const pb::PlanGame& terms = plan.terms;
    report.Row({terms.game(), TimeCell(terms.when()), terms.referee(), terms.levels(),
                SeatsOf(plan), NamesIn(view, plan.seated()), NamesIn(view, plan.waiting()),
                terms.text()});
  }
  if (plans.empty()) report.Say("No game is planned.");
}

void WriteCalendarFile(View& view, const std::vector<Plan>& plans, int64_t now, Report& report) {
  const std::string& campaign = view.Get(kCampaign).name;
  const std::string key = view.Read(kCampaign).body().command().init().keys().verifier();
  std::string file = "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//Muster//Muster//EN\r\n";
  for (const Plan& plan : plans) {
    const pb::PlanGame& terms = plan.terms;
    std::string about = fmt::format("Run by {}.", terms.referee());
    if (!terms.levels().empty()) about += fmt::format(" For levels {}.", terms.levels());
    if (!terms.text().empty()) about += "\n" + terms.text();
    file += "BEGIN:VEVENT\r\n";
    file +=
        fmt::format("UID:muster-{}-{}\r\n", Hex(Sha256({key}).view().substr(0, 8)), terms.plan());
    file +=
        fmt::format("DTSTAMP:{}\r\nDTSTART:{}\r\n", CalendarTime(now), CalendarTime(terms.when()));
    file += "DURATION:PT4H\r\n";
    file += CalendarLine("SUMMARY", fmt::format("{} ({})", terms.game(), campaign));
    file += CalendarLine("DESCRIPTION", about);
    file += "END:VEVENT\r\n";
  }
  report.Verbatim(file + "END:VCALENDAR\r\n");
}

}  // namespace muster
