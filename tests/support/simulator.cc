#include "tests/support/simulator.h"

#include <fmt/core.h>

#include "campaign/lines/words.h"
#include "rules/text.h"

namespace muster {
namespace {

// Repeats make a command more likely.
const std::vector<std::string> kArmyPatterns = Split(R"(
    battle start <new> --army <army> --led --foe <band> --foe <band> --front <1-6>
    battle start <new> --army <army> --ally <band> --foe <band>
    battle start <new> --army <army> --foe-army <army>
    battle start <new> --army <army>/Van --foe <band> --no-room
    battle round <battle>
    battle round <battle>
    battle round <battle>
    battle volley <battle>
    battle fight <battle>
    battle order <battle> --group <group> --set "<tactics>"
    battle order <battle> --group <group> --set "target <group>" --unset reserve
    battle scare <battle> --group <group> --reason fire
    battle kill <battle> --group <group> --count <1-3>
    battle join <battle> --foe <band>
    battle join <battle> --army <army>
    battle withdraw <battle> --group <group>
    battle end <battle> --significant
    battle end <battle> --significant --notable
    train <army> --to <1-4>
    train <army> --soldiers <1-4>-<4-9> --commander
    train <army> --cancel
    advance <1-40> days
    advance 1 month
    recruit <army>
    character set <character> --level <2-9>
    group form <army> Van --soldiers <1-3>-<4-9>
    group command <army> Van --hireling <new> --level <1-5>
    group command <army> Van --soldier <1-9>
    soldier dismiss <army> <1-9>
    march <army> --days <1-9>
    march <army> --days <1-9> --to <place>
    army experience <army>
    ruling <army> rerolls=2 --reason earned
    recruit <army>
    ruling <army> size=<9-20> --reason muster)",
                                                     "\n");

const std::vector<std::string> kBookPatterns = Split(R"(
    character add <new> --level <1-6> --money <0-900>
    stronghold add <new> --owner <character> --cleared --beds <5-30>
    army raise <new> --general <character> --stronghold <place>
    army transfer <army> --general <character>
    army disband <army>
    character retire <character>
    character die <character>
    character set <character> --active --money <0-9000>
    party join <party> <character>
    party leave <character>
    rename <character> <new>
    rename <army> <new>
    session open <new> --with <party>
    session open <new> --with <character>,<character>
    session close <session> --days <0-9> --xp <0-500> --loot <0-999>
    session close <session> --loot 100
    award <character> --money <1-9000> --tally rations=<1-400>
    award <party> --money <1-500>
    award <character> --xp -<1-100>
    pay <character> <1-40000>
    pay <character> <character> <1-40000>
    pay <party> <character> <1-300>
    roll <1-4>d6 --for <character>
    roll d20 --secret --for <character>
    note rumour --secret --about <army>
    note news --about <character>
    reveal <entry>
    rules set gang-loss <all|one>
    rules set month-days <0|20|40>
    unit add <new> --tier <green|seasoned> --max veteran --party <party>
    unit transfer <unit> <party>
    assault open <new> --party <party>
    assault post <Gate|Wall> --enemy <enemies> --assault <assault>
    assault post <Gate|Wall> --enemy <enemies> --believed <enemies> --assault <assault>
    assault thin <Gate|Wall> --enemy "1 minion" --assault <assault>
    assault engage <Gate|Wall> <unit> <unit> --prevent <best|always|never> --assault <assault>
    assault engage <Gate|Wall> <unit> --assault <assault>
    assault cover --surges <1-4> --assault <assault>
    assault close <assault>
    ap give <character> <unit>
    ap give <character> <unit>
    ap spend <unit> <raise|heal>
    ap <rest|milestone|milestone|use> <character>)",
                                                     "\n");

const std::vector<std::string> kTablePatterns = Split(R"(
    character add <new> --retainer-of <character> --money <0-90>
    character set <character> --share <0|0.5|2|usual>
    character die <character> --heir <character> --tax <0|10|33.3>
    character set <character> --active
    session open <new> --with <party>
    session open <new> --with <character>,<character>
    session open <game> --with <character>
    session join <session> <character>
    session leave <session> <character>
    session close <session> --days <0-9> --xp-pool <0-500> --loot <0-999>.<0-9> --report Done
    session close <session> --loot <1-999> --share <character>=<0-3>
    amend <close> --loot <0-999> --xp <0-90> --reason slip
    amend <close> --with <character>,<character> --reason slip
    amend <sale> --amount <0-900> --reason slip
    amend <entry> --for <character> --xp <1-90> --reason slip
    award <haul> --money <1-99> --xp <1-9>
    award <party> --xp <1-99>
    rename <haul> <new> --on <date>
    rules set xp-for-treasure <0|1|0.5>
    item add <item> --to <character> --count <1-5> --value <1-90>
    item add <item> --to <haul> --count <1-5>
    item add <item> --to <haul> --truly Cursed
    item add <item> --price <1-50>
    item set <item> --price <none|7|0.5>
    item give <item> <haul> <character>
    item sell <item> <haul> <1-999>
    item sell <item> <haul> <1-999>
    item sell <item> <character> <0-99>
    item identify <item>
    upkeep add <new> --every <5-20>d --amount <1-90000> --from <character>,<character>
    award <character> --money <1-9000> --on <date>
    repay <debtor> <1-900>
    repay <debtor> <1-9>
    upkeep add <new> --every 1m --amount <1-900> --from <character> --to <character>
    upkeep add <new> --every <9-20>d --amount <1-9> --to <party> --per-head <army>
    upkeep set <upkeep> --amount <1-900>
    upkeep end <upkeep>
    award <character> --tally debt=-<1-90>
    advance <1-20> days
    advance <1-20> days
    downtime <character> Resting --days <1-9> --cost <0-90>
    remind +<20-40>d Fair --secret
    remind +<20-40>d Fair --about <character>
    session plan <game> --when 2099-01-0<1-9>T19:00Z --seats <1-2>
    session plan <game> --when 2099-01-09T19:00Z
    session cancel <game>
    approve <proposal>
    approve <proposal>
    decline <proposal> --reason no)",
                                                      "\n");

// Each is given by one of the players, who names their own character as often as not.
const std::vector<std::string> kPlayerPatterns = Split(R"(
    item buy <item> <own> --count <1-3>
    item buy <item> <own>
    item give <item> <own> <character>
    item use <item> <own>
    pay <own> <character> <1-40000>
    repay <own> <1-9>
    repay <own> <1-90>
    session signup <game> <own>
    session signup <game> <own>
    session withdraw <game> <own>
    session withdraw <game> <own>
    propose award <own> --xp <1-90>
    propose item sell <item> <own> <1-99>
    propose downtime <own> Resting --days <1-9>
    propose undo <entry> --cascade
    undo
    undo <entry>)",
                                                       "\n");

const std::vector<std::string> kTakebackPatterns = Split(R"(
    undo
    undo <entry>
    undo <entry> --cascade
    undo <entry> --cascade
    restore <takeback>
    restore <takeback>
    restore <takeback>
    amend <entry> --money <1-9000> --reason slip
    amend <entry> --on <date> --reason slip
    rewind <date> --reason again
    rewind <date> --only <party> --reason again
    rewind <date> --only <character> --reason again
    rewind <date> --only <army> --reason again)",
                                                         "\n");

}  // namespace

std::string Simulator::Some(Kind kind) {
  Books& books = game_.campaign().books();
  const std::vector<Id> ids = books.All(kind);
  return ids.empty() ? "nobody" : books.Get(ids[Between(0, static_cast<int>(ids.size()) - 1)]).name;
}

std::string Simulator::SomeTactics() {
  std::string tactics;
  for (const char* tactic :
       {"spears", "swarm", "flanked", "poles", "defended", "mounted 3", "merciful", "ranged",
        "reserve", "out-of-sight", "uncatchable", "bonus 1", "morale-bonus -1"}) {
    if (OneIn(6)) tactics += fmt::format(" {}", tactic);
  }
  return tactics;
}

std::string Simulator::Band() {
  return Expand(
      "\"<1-12> <Orcs|Wolves|Goblins> level <0-2> <morale 5|morale 8|fearless><tactics>\"");
}
std::string Simulator::SomeEnemies() { return Expand("\"<0-2> elites, <1-6> minions\""); }

std::string Simulator::Group(const std::string& battle) {
  const Subject* subject = game_.campaign().books().Named(battle);
  if (subject == nullptr) return "nobody";
  const auto& groups = subject->As<Battle>().groups;
  const std::string name = groups[Between(0, static_cast<int>(groups.size()) - 1)].name;
  return name.find(' ') == std::string::npos ? name : "Orcs";
}

std::string Simulator::Entry() {
  const auto size = static_cast<int>(game_.size());
  return std::to_string(Between(OneIn(4) ? 1 : std::max(1, size - 12), size));
}

std::string Simulator::OfSomeSession(bool its_close) {
  Books& books = game_.campaign().books();
  const std::vector<Id> ids =
      books.directory().Listed(pb::Created::SESSION, kLastDay, /*with_ended=*/true);
  if (ids.empty()) return its_close ? "1" : "nobody";
  const Subject& session = books.Get(ids[std::max<int>(0, std::ssize(ids) - Between(1, 2))]);
  return its_close ? std::to_string(std::max(session.As<Session>().closed_in, kCampaign))
                   : session.name;
}

// They have just been given something to pay with.
std::string Simulator::SomeDebtor() {
  const Json debts = game_.Do("upkeep")["debts"];
  if (debts.empty()) return "nobody";
  std::string name = debts[Between(0, static_cast<int>(debts.size()) - 1)]["name"];
  game_.Play(fmt::format("award {} --money 500", name));
  return name;
}

std::string Simulator::SomeProposal() {
  const std::vector<EntryNumber> open = game_.campaign().books().arrangements().OpenProposals();
  return open.empty() ? "1" : std::to_string(open[Between(0, static_cast<int>(open.size()) - 1)]);
}

std::string Simulator::Value(std::string_view placeholder) {
  static const std::map<std::string_view, Kind> kinds = {
      {"character", pb::Created::CHARACTER}, {"place", pb::Created::PLACE},
      {"army", pb::Created::ARMY},           {"party", pb::Created::PARTY},
      {"session", pb::Created::SESSION},     {"unit", pb::Created::UNIT},
      {"assault", pb::Created::ASSAULT},     {"upkeep", pb::Created::UPKEEP}};
  if (kinds.contains(placeholder)) return Some(kinds.at(placeholder));
  if (placeholder == "battle") return battle_ = Some(pb::Created::BATTLE);
  if (placeholder == "group") return Group(battle_);
  if (placeholder == "new") return Fresh("N");
  if (placeholder == "band") return Band();
  if (placeholder == "tactics") return SomeTactics();
  if (placeholder == "enemies") return SomeEnemies();
  if (placeholder == "entry") return Entry();
  if (placeholder == "item") return Any({"Gem", "gem", "Torch", "Ring"});
  if (placeholder == "game") return fmt::format("Game{}", names_ / 15);
  if (placeholder == "own") return OneIn(4) ? Some(pb::Created::CHARACTER) : own_;
  if (placeholder == "haul" || placeholder == "close") return OfSomeSession(placeholder == "close");
  if (placeholder == "debtor") return SomeDebtor();
  if (placeholder == "proposal") return SomeProposal();
  if (placeholder == "date") return fmt::format("{:+}d", Between(-25, 15));
  if (placeholder == "takeback" || placeholder == "sale") {
    const auto found = JsonLines(game_.Text(
        placeholder == "sale" ? "log --kind sale" : "log --kind undo,rewind,amend", Format::kJson));
    return found.empty()
               ? "1"
               : found[std::max(0, static_cast<int>(found.size()) - Between(1, 3))]["entry"].dump();
  }
  if (placeholder.find('|') != std::string_view::npos) return Any(Split(placeholder, "|"));
  const std::vector<std::string> bounds = Split(placeholder, "-");
  return std::to_string(Between(std::stoi(bounds.at(0)), std::stoi(bounds.at(1))));
}

std::string Simulator::Expand(std::string_view pattern) {
  std::string line;
  for (size_t open = 0; (open = pattern.find('<')) != std::string_view::npos;) {
    const size_t close = pattern.find('>');
    line += pattern.substr(0, open);
    line += Value(pattern.substr(open + 1, close - open - 1));
    pattern.remove_prefix(close + 1);
  }
  return line.append(pattern);
}

bool Simulator::Try(const std::string& line) {
  line_ = Expand(line);
  const std::string refusal = game_.Refusal(line_);
  const bool dated = line_.find("--on ") != std::string::npos || line_.starts_with("amend");
  if (refusal.starts_with("This is on") && !dated) {
    throw std::logic_error("It could have waited. " + refusal);
  }
  const bool done = refusal.empty();
  accepted_ += done ? 1 : 0;
  if (done) commands_.insert(std::string(ParseWords(SplitWords(line_)).row->words));
  return done;
}

void Simulator::Populate(int generals) {
  for (int i = 0; i < generals; ++i, ++generals_) {
    const int party = generals_ / 3;
    if (generals_ % 3 == 0) {
      Try(fmt::format("party add Party{}", party));
      Try(fmt::format("unit add Unit{0} --tier veteran --party Party{0}", party));
    }
    Try(fmt::format(
        "character add General{0} --level <4-10> --cha <9-18> --money 60000 --player Player{0}",
        generals_));
    Try(fmt::format("party join Party{} General{}", party, generals_));
    Try(fmt::format("stronghold add Keep{0} --owner General{0} --cleared", generals_));
    Try(fmt::format("army raise Army{0} --general General{0} --stronghold Keep{0}", generals_));
    Try(fmt::format("award General{} --tally rations=2000", generals_));
  }
}

void Simulator::Skirmish() { Try(Any(kArmyPatterns)); }

void Simulator::Meddle() {
  if (OneIn(5)) {
    Try(Any(kTakebackPatterns));
    return;
  }
  const std::string pattern = Any(OneIn(3) ? kArmyPatterns : kBookPatterns);
  const bool dated = !pattern.starts_with("rules") && !pattern.starts_with("reveal") &&
                     !pattern.starts_with("advance");
  Try(dated && OneIn(4) ? pattern + " --on <date>" : pattern);
}

void Simulator::KeepTheBooks() {
  if (OneIn(6)) return void(Try(Any(kTakebackPatterns)));
  if (OneIn(3)) {
    const int player = Between(0, generals_ - 1);
    own_ = fmt::format("General{}", player);
    const Caller referee = std::exchange(
        game_.caller, {.role = Role::kPlayer, .guest = fmt::format("Player{}", player)});
    Try(Any(kPlayerPatterns));
    game_.caller = referee;
    return;
  }
  const std::string pattern = Any(kTablePatterns);
  const bool dated = pattern.starts_with("item") || pattern.starts_with("character") ||
                     pattern.starts_with("upkeep");
  Try(dated && OneIn(5) ? pattern + " --on <date>" : pattern);
}

void Simulator::FightBattle(const std::string& army) {
  const std::string name = Fresh("Battle");
  if (!Try(fmt::format("battle start {} --army {} --led --foe <band> --foe <band>", name, army))) {
    return;
  }
  Try("battle fight " + name);
  if (!Try(fmt::format("battle end {} --significant --notable", name))) Try("battle end " + name);
}

void Simulator::MountAssault(const std::string& party) {
  Try(fmt::format("assault open {} --party Party{}", Fresh("Assault"), party));
  Try("assault post Gate --enemy <enemies> --believed <enemies>");
  if (!Try("assault engage Gate Unit" + party)) {
    Try(fmt::format("ruling Unit{} tier=veteran --reason rebuilt", party));
  }
  Try("assault close --won");
}

void Simulator::PlayEvening() {
  const int general = Between(0, generals_ - 1);
  const std::string who = fmt::format("General{}", general);
  const std::string army = fmt::format("Army{}", general);
  Try(fmt::format("session open {} --with Party{}", Fresh("Session"), general / 3));
  for (int i = Between(2, 6); i > 0; --i) Try("roll <d20|2d6|4d6kh3|d100>+<0-5> --for " + who);
  if (!Try("recruit " + army) && OneIn(3)) Try(fmt::format("character set {} --level <7-10>", who));
  if (OneIn(4)) {
    MountAssault(std::to_string(general / 3));
  } else {
    FightBattle(army);
  }
  Try(fmt::format("pay {} <1-200>", who));
  if (OneIn(10)) Try("undo");
  Try("session close --days <1-5> --xp <100-900> --loot <9000-30000>");
  if (OneIn(2)) Try(fmt::format("train {} --to <1-2>", army));
  if (OneIn(8)) Try("advance <5-12> days");
  if (!OneIn(500) || !Try("rewind -3d --reason again")) return;
  // A rewind can leave these open.
  for (const char* line :
       {"battle end <battle>", "assault close <assault>", "session close <session>"}) {
    for (bool more = true; more;) more = Try(line);
  }
}

}  // namespace muster
