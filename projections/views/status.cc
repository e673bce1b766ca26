#include "projections/views/status.h"

#include <fmt/core.h>

#include "projections/views/inventory.h"
#include "projections/views/notes.h"
#include "projections/views/session_report.h"
#include "projections/views/upkeep_view.h"
#include "rules/people/shares.h"
#include "rules/text.h"

namespace muster {
namespace {

void ShowCharacter(View& view, const Subject& subject, Report& report) {
  const auto& character = subject.As<Character>();
  const Lexicon& words = view.lexicon();
  const Amount xp = view.Balance({subject.id, kXp});
  const int modifier = view.rules().charisma_modifiers.at(character.charisma);
  const std::string due = LevelDue(character, xp, view.rules());
  report.Field("player", LabelIf(!character.player.empty(), "Player"),
               view.PlayerCell(character.player));
  report.Field("class", LabelIf(!character.class_name.empty(), "Class"), character.class_name);
  report.Field("level", "Level",
               Cell::Integer(character.level, fmt::format("{}{}", character.level,
                                                          due.empty() ? "" : " (" + due + ")")));
  report.Field("level_due", "", Cell::Truth(!due.empty()));
  report.Field(
      "cha", "Charisma",
      Cell::Integer(character.charisma, fmt::format("{} ({:+})", character.charisma, modifier)));
  report.Field("xp", "XP", Cell::Decimal(xp, FormatAmount(xp)));
  report.Field("level_xp", "", LevelXp(character, 0, view.rules()));
  report.Field("next_level_xp", "", LevelXp(character, 1, view.rules()));
  report.Field("money", "Money", words.Money(view.Balance({subject.id, kMoney})));
  report.Field("ap", "Action points", character.ap);
  const Taker taker = TakerFor(subject.id, character);
  report.Field("retainer_of", LabelIf(taker.retainer, "Retainer of"),
               words.Name(character.retainer_of));
  report.Field("share", LabelIf(taker.share != Amount::Whole(1), "Share"),
               Cell::Decimal(taker.share, FormatAmount(taker.share)));
  report.Field("heir", LabelIf(character.heir != kWorld, "Heir"), words.Name(character.heir));
  const std::string downtime = DowntimeText(view, character);
  report.Field("downtime", LabelIf(!downtime.empty(), "Now"), downtime);
  report.Field("party", LabelIf(character.party != kWorld, "Party"), words.Name(character.party));
  report.Field("session", LabelIf(character.session != kWorld, "Playing in"),
               words.Name(character.session));
  report.Field("army", LabelIf(character.army != kWorld, "Army"), words.Name(character.army));
  report.Field("standing", LabelIf(character.standing != pb::CharacterChange::ACTIVE, "Standing"),
               StandingText(character));
}

void ShowPlace(View& view, const Subject& subject, Report& report) {
  const auto& place = subject.As<Place>();
  const bool stronghold = place.owner != kWorld;
  report.Field("owner", LabelIf(stronghold, "Owner"), view.lexicon().Name(place.owner));
  report.Field("beds", LabelIf(stronghold, "Beds"),
               place.beds ? Cell(*place.beds) : Cell::Nothing("no limit"));
  report.Field("cleared", LabelIf(stronghold, "Cleared"), Cell::Truth(place.cleared));
  report.Field("lost", LabelIf(place.lost, "Lost"), Cell::Truth(place.lost));
  report.Field("cramped", "Cramped", Cell::Truth(place.cramped, "yes: no army can enter"));
  report.Field("about", LabelIf(!place.text.empty(), "About"), place.text);
  report.Field("url", LabelIf(!place.url.empty(), "Link"), place.url);
}

void ShowMembers(View& view, const std::vector<Id>& members, Report& report) {
  report.Table({"members", ""}, {{"name", "Character"},
                                 {"player", "Player"},
                                 {"level", "Level"},
                                 {"date", "Date"},
                                 {"standing", "Standing"}});
  for (const Id id : members) {
    const Subject& member = view.Get(id);
    const auto& character = member.As<Character>();
    report.Row({Cell::Name(id, member.name), view.PlayerCell(character.player), character.level,
                view.lexicon().Date(member.clock), StandingText(character)});
  }
}

void ShowParty(View& view, const Subject& subject, Report& report) {
  report.Field("money", "Purse", view.lexicon().Money(view.Balance({subject.id, kMoney})));
  ShowMembers(view, subject.As<Party>().members, report);
  ListUnits(view, UnitsOf(view, subject.id), {}, report);
}

void ShowSession(View& view, const Subject& subject, Report& report) {
  const auto& session = subject.As<Session>();
  const Lexicon& words = view.lexicon();
  const bool closed = subject.ended.has_value();
  report.Field("opened", "Opened", words.Date(subject.born));
  report.Field("ended", "Closed", Cell::Truth(closed));
  report.Field("days", "Days",
               subject.ended.value_or(view.ClockOf(subject)).number - subject.born.number);
  report.Field("referee", "Run by", session.referee);
  report.Field("played", "Played", RealTime(view.Read(subject.id).time()));
  report.Field("place", LabelIf(session.place != kWorld, "Place"), words.Name(session.place));
  const Sharing& sharing = session.sharing;
  report.Field("xp", LabelIf(closed, "XP each"),
               Cell::Decimal(sharing.xp, FormatAmount(sharing.xp)));
  report.Field("xp_pool", LabelIf(sharing.xp_pool != Amount{}, "XP divided"),
               Cell::Decimal(sharing.xp_pool, FormatAmount(sharing.xp_pool)));
  report.Field("loot", LabelIf(closed, "Loot"), words.Money(sharing.loot));
  report.Field("closed_in", LabelIf(closed, "Closed in entry"),
               closed ? Cell::Link(session.closed_in) : Cell::Nothing());
  report.Field("report", LabelIf(!session.report.empty(), "Report"), session.report);
  ShowMembers(view, session.members, report);
  ListShares(view, subject, report);
  if (!view.for_screen()) return;
  ListSessionsEntries(view, subject, report);
}

// Those that the subject's own fields do not show.
void ShowTallies(const Subject& subject, const Balances& balances, Report& report) {
  report.Table({"tallies", ""}, {{"tally", "Tally"}, {"balance", "Balance"}});
  for (const auto& [tally, balance] : balances) {
    const bool shown = (subject.If<Character>() != nullptr && (tally == kMoney || tally == kXp)) ||
                       (subject.If<Party>() != nullptr && tally == kMoney) ||
                       (subject.If<Army>() != nullptr && (tally == kKills || tally == kVictories));
    if (shown || !IsPlainTally(tally) || balance == Amount{}) continue;
    report.Row({tally, Cell::Decimal(balance, FormatAmount(balance))});
  }
}

void ShowHoldings(View& view, const Subject& subject, int preview, Report& report) {
  Balances balances = view.BalancesOf(subject.id);
  report.Field("debt", "", view.lexicon().Money(balances[kDebt]));
  ShowTallies(subject, balances, report);
  ShowDebts(view, subject.id, balances, report);
  const Amount worth =
      ListItems(view, balances, {.preview = view.for_screen() ? 0 : preview}, report);
  report.Field("items_worth", "", view.lexicon().Money(worth));
}

}  // namespace

void ShowSubject(View& view, const Subject& subject, const StatusOptions& options, Report& report) {
  const std::string noun = subject.Noun();
  report.Heading("{}, {}", view.lexicon().Name(subject.id), noun);
  report.Field("id", "", subject.id);
  report.Field("name", "", subject.name);
  report.Field("kind", "", noun.substr(noun.find(' ') + 1));
  report.Field("date", "Date", view.lexicon().Date(view.ClockOf(subject)));
  switch (subject.kind()) {
    case pb::Created::CHARACTER: ShowCharacter(view, subject, report); break;
    case pb::Created::PLACE: ShowPlace(view, subject, report); break;
    case pb::Created::ARMY: ShowArmy(view, subject, options.preview, report); break;
    case pb::Created::BATTLE: ShowBattle(view, subject, report); break;
    case pb::Created::PARTY: ShowParty(view, subject, report); break;
    case pb::Created::SESSION: ShowSession(view, subject, report); break;
    case pb::Created::UNIT: ShowUnit(view, subject, report); break;
    case pb::Created::ASSAULT: ShowAssault(view, subject, options.truth, report); break;
    case pb::Created::UPKEEP: ShowUpkeep(view, subject, report); break;
    default: break;
  }
  ShowHoldings(view, subject, options.preview, report);
  ListNotesAndReports(view, subject.id, options.sealed_notes, report);
  if (subject.If<Assault>() != nullptr) ShowConsequences(view, subject, report);
  report.Table({"rulings", ""}, {{"entry", "Entry"}, {"text", "Ruling"}});
  const size_t all = subject.rulings.size();
  const size_t shown = options.preview == 0 ? all : std::min<size_t>(all, options.preview);
  for (const EntryNumber ruling : std::span(subject.rulings).last(shown)) {
    report.Row({Cell::Link(ruling), view.Summary(view.Read(ruling))});
  }
  if (shown < all) {
    report.Say("These are the latest of {}. Add {} for the rest.", all, Cell::Command("--all"));
  }
}

std::map<uint64_t, Cast> CastByPlayer(View& view) {
  std::map<uint64_t, Cast> casts;
  for (const Id id : view.All(pb::Created::CHARACTER)) {
    const std::string& name = view.Get(id).As<Character>().player;
    if (name.empty()) continue;
    const Player player = view.books().PlayerNamed(name);
    casts.try_emplace(player.id, Cast{.player = player}).first->second.characters.push_back(id);
  }
  return casts;
}

void ShowPlayer(View& view, const Cast& cast, Report& report) {
  Amount sessions;
  for (const Id id : cast.characters) sessions += view.Balance({id, kSessions});

  const Cell name = Cell::Player(cast.player.id, cast.player.name);
  report.Heading("{}, a player", name);
  report.Field("name", "", name);
  report.Field("kind", "", "player");
  report.Field("sessions", "Game sessions", Cell::Decimal(sessions, FormatAmount(sessions)));
  ShowMembers(view, cast.characters, report);
}

std::string StandingText(const Character& character) {
  if (character.dead()) return "dead";
  return character.standing == pb::CharacterChange::RETIRED ? "retired" : "active";
}

std::string DowntimeText(View& view, const Character& character) {
  const std::optional<Downtime>& downtime = character.downtime;
  if (!downtime || (downtime->is_over && downtime->ends <= view.today())) return "";
  return fmt::format("in downtime until {} ({})", view.lexicon().Date(downtime->ends).text(),
                     Shorten(downtime->text));
}

std::string LevelDue(const Character& character, Amount xp, const HouseRules& rules) {
  const XpTable* table = rules.XpTableFor(character.class_name);
  if (table == nullptr || xp == Amount{}) return "";
  int level = character.level;
  while (table->For(level + 1) && xp >= table->For(level + 1)) ++level;
  return level > character.level ? fmt::format("level {} is due", level) : "";
}

Cell LevelXp(const Character& character, int levels_on, const HouseRules& rules) {
  const XpTable* table = rules.XpTableFor(character.class_name);
  const std::optional<Amount> xp =
      table == nullptr ? std::nullopt : table->For(character.level + levels_on);
  return xp ? Cell::Decimal(*xp, FormatAmount(*xp)) : Cell::Nothing();
}

}  // namespace muster
