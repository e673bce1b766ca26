#include "tests/support/parsers.h"

#include <fmt/core.h>

#include <sstream>

#include "campaign/calendars/calendar_file.h"
#include "campaign/files/text_file.h"
#include "campaign/imports/imports.h"
#include "campaign/proofs/verifier.h"
#include "campaign/sheets/numbers.h"
#include "cli/script.h"
#include "ledger/archive.h"
#include "ledger/receipt.h"
#include "projections/entries/scratch_arena.h"
#include "projections/view.h"
#include "projections/views/audit.h"
#include "rules/dice/expression.h"
#include "rules/step.h"
#include "rules/text.h"
#include "server/wire.h"
#include "tests/support/tour.h"

namespace muster {
namespace {

void Must(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

// Halfway through the tour, with a session and a battle under way. The lines are all of the tour's.
struct TableInPlay {
  Game game;
  std::vector<std::string> lines;

  TableInPlay() {
    bool playing = true;
    for (const std::string& line : TourLines()) {
      lines.push_back(TourLine(line, game, 0));
      playing &= !line.starts_with("battle fight");
      if (playing && !line.starts_with("completion")) game.Text(lines.back());
    }
    game.Play("assault open Raid\nunit add Levy0\nnote hidden --secret");
    game.Close();
  }
};

TableInPlay& TheTable() {
  static TableInPlay table;
  return table;
}

void ReadDate(const std::string& text) {
  for (const Calendar* calendar : {&Gregorian(), &TheTable().game.campaign().books().calendar()}) {
    for (const int month_days : {0, 30}) {
      const Day day = ParseDate(text, {*calendar, month_days}, {700'000});
      Must(ParseDate(calendar->Format(day), {*calendar}, {}) == day,
           "a date reads back as another");
    }
  }
}

void ReadDice(const std::string& text) {
  StandInDice dice;
  const pb::Rolled rolled = RollExpression(text, dice);
  Must(rolled.faces_size() == rolled.sides_size(), "a die has no face");
}

void ReadBand(const std::string& text) {
  const Tactics tactics = Tactics::From(ParseBand(text).tactics());
  Tactics again;
  if (!tactics.ToString().empty()) again.Set(tactics.ToString());
  Must(again.flags == tactics.flags, "tactics read back as others");
}

void ReadEnemies(const std::string& text) {
  const Enemies enemies = Enemies::Parse(text);
  Must(Enemies::Parse(enemies.ToString()) == enemies, "enemies read back as others");
}

void ReadAmount(const std::string& text) {
  const Amount amount =
      SheetAmount(text, {TheTable().game.campaign().books().rules().coins}).amount;
  Must(ParseAmount(FormatAmount(amount)) == amount, "an amount reads back as another");
  ParseAmount(text, TheTable().game.campaign().books().rules().coins);
}

// Plays the lines on a snapshot, which is never committed. Those that name files are left out.
void ReadScript(const std::string& text) {
  const std::unique_ptr<Campaign> campaign = TheTable().game.campaign().Snapshot();
  for (const std::string& line : Split(DecodeText(text, "utf-8"), "\n")) {
    const std::vector<std::string> words = SplitWords(line);
    const auto unwanted = [](const std::string& word) {
      return word == "import" || word == "odds" || word.starts_with("--roster") ||
             word.starts_with("--since");
    };
    if (std::ranges::any_of(words, unwanted)) continue;
    const Invocation invocation = ParseCommandLine(words);
    const Access& access = invocation.row->access;
    if (access.local || (!access.writes() && access.needs != Access::kMoment)) continue;
    HeldReport unheard;
    campaign->Stage(invocation.request, {}, unheard);
  }
}

void ReadSheet(const std::string& bytes) {
  static Game game("--date 1992-01-01");
  if (game.size() == 1) {
    game.Play("character add Ada --money 999 --on 1900-01-01\ncharacter add Bo --on 1900-01-01");
  }
  game.campaign().Commit();
  pb::Request request;
  request.set_command("import awards");
  AddArgument(request, "FILE", bytes);
  HeldReport unheard;
  game.campaign().Snapshot()->Stage(request, {}, unheard);
}

void ReadArchiveFile(const std::string& bytes) {
  static const DraftFolder folder(std::filesystem::temp_directory_path());
  static Store store(folder.path(), Store::Mode::kScratch);
  store.RollBack();
  Log log(store, store);
  std::istringstream file(bytes);
  ReadArchive(file, log, [] {});
}

// Checksums keep a fuzzer from the entries in an archive or a receipt, but not a forger.
void ReadEntry(const std::string& bytes) {
  pb::Entry entry;
  entry.ParseFromString(bytes);
  const EntryNumber number = entry.number();
  ParseEntry(bytes, number, entry);
  const std::unique_ptr<Campaign> campaign = TheTable().game.campaign().Snapshot();
  Books& books = campaign->books();
  const Lexicon words(books.calendar(), books.rules().coins, [](Id) { return "Somebody"; });
  ScratchArena scratch;
  const pb::Entry& quick = ParseEntry(bytes, number, scratch.New<pb::Entry>(), EntryParts::kEvents);
  Must(quick.date() == entry.date() && quick.body().events_size() == entry.body().events_size(),
       "the two readers disagree");
  entry.mutable_body()->clear_draw();
  HeldReport unheard;
  Report report(unheard);
  ShowAudit({.entry = entry}, words, 20, report);
  entry.set_number(books.progress().entries + 1);
  try {
    CheckDecision(entry, DiceOf(entry.body()), entry.body().SerializeAsString(),
                  [&](const Stamp& stamp, Dice& dice, pb::Body& again) {
                    DecideEntry(books, stamp, dice, again);
                  });
  } catch (const std::logic_error&) {
    BadEntry(number, "its events do not fit the books");  // As `verify` puts it.
  }
}

std::vector<std::string> FixtureEntries() {
  const std::unique_ptr<Game> game = Game::CloneOf(kFixtures / "referee.archive");
  std::vector<std::string> entries;
  game->campaign().ledger().log().ForEach(
      1, game->size(), [&](EntryNumber, auto bytes) { entries.emplace_back(bytes); });
  return entries;
}

std::string SmallArchive() {
  Game game;
  game.Play("roll d6\nroll d6 --secret\nexport archive -o " + game.Path("archive"));
  return ReadFile(game.Path("archive"));
}

constexpr const char* kSimpleCalendar = R"({"calendars": [{"name": "Two moons",
  "currentDate": {"year": 12, "month": 0, "day": 3}, "year": {"firstWeekday": 0},
  "leapYear": {"rule": "custom", "customMod": 4}, "weekdays": [{"name": "Work"}, {"name": "Rest"}],
  "months": [{"name": "Thaw", "numberOfDays": 40, "numberOfLeapYearDays": 41, "intercalary": false},
  {"name": "Feast", "numberOfDays": 1, "numberOfLeapYearDays": 1, "intercalary": true}]}]})";
constexpr const char* kFantasyCalendar = R"({"name": "Two moons",
  "dynamic_data": {"year": 12, "timespan": 0, "day": 3}, "static_data": {"settings": {}, "year_data": {
  "first_day": 1, "overflow": true, "global_week": ["Work", "Rest"],
  "timespans": [{"name": "Thaw", "type": "month", "length": 40, "interval": 1, "offset": 0}],
  "leap_days": [{"name": "Feast", "intercalary": true, "timespan": 0, "day": 9, "interval": "4", "offset": 0}]},
  "eras": [{"name": "New", "settings": {"restart": true}, "date": {"year": 9, "timespan": 0, "day": 5}}]}})";
constexpr const char* kCalendarium =
    R"({"name": "Two moons", "current": {"year": 12, "month": 0, "day": 3},
  "static": {"overflow": true, "weekdays": [{"name": "Work"}, {"name": "Rest"}],
  "months": [{"name": "Thaw", "length": 40}, {"name": "Odd", "length": 5, "interval": 2, "offset": 1}],
  "leapDays": [{"name": "Feast", "intercalary": true, "timespan": 1, "after": 2,
  "interval": [{"interval": 3}, {"interval": 9, "exclusive": true}]}]}})";

}  // namespace

bool Parser::Accepts(const std::string& input) const {
  try {
    read(input);
    return true;
  } catch (const Failure&) {
    return false;
  }
}

const std::vector<Parser>& Parsers() {
  Game& game = TheTable().game;
  static const std::vector<Parser> parsers = {
      {"dates",
       {"1492-03-01", "1 Ches 1492", "March 1st, 1492", "Shieldmeet 1492", "today", "+3d",
        "-2 months"},
       ReadDate},
      {"dice",
       {"4d6kh3 + 2", "d% * (2d8dl1 - 1)[fire]", "d20 + 2d66 cold adv + 4dF # why"},
       ReadDice},
      {"bands",
       {"8 Wolf Riders level 2 morale 9 mounted 3 target Van",
        "1,000 Dead level 0 fearless bonus -1"},
       ReadBand},
      {"enemies", {"2 elites, 1 standard, 6 minions", "none"}, ReadEnemies},
      {"amounts", {"1,200", "-1.5gp", "3 gp 5 sp", "1.200,50", "1.2e+03"}, ReadAmount},
      {"sheets",
       {"Spring\nDate;Name;XP;Gold (gp);Note\n25/03/92;Ada;1 200;(2,5);\"a; "
        "b\"\n;Ada;n/a;9;\nTotal;;1200;6,5\n",
        ReadFile(kSheets / "libreoffice.xlsx")},
       ReadSheet},
      {"calendars",
       {kSimpleCalendar, kFantasyCalendar, kCalendarium},
       [](const std::string& json) { ReadCalendarFile(json); }},
      {"requests",
       {R"({"command": "roll", "id": "a", "arguments": {"EXPRESSION": "d6", "--secret": true}})"},
       [](const std::string& body) { CheckRequest(DecodeRequest(body, Dialect::kJson)); }},
      {"scripts", TheTable().lines, ReadScript},
      {"archives", {SmallArchive()}, ReadArchiveFile},
      {"receipts",
       {game.Text("receipt last")},
       [key = game.campaign().PublicKey()](const std::string& text) { ReadReceipt(text, key); }},
      {"entries", FixtureEntries(), ReadEntry}};
  return parsers;
}

}  // namespace muster
