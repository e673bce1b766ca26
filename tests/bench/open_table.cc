// The books of an open table, when they are new and after ten years.
#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <list>

#include "rules/text.h"
#include "tests/bench/measure.h"
#include "tests/bench/parts.h"

namespace muster {
namespace {

constexpr int kTimesRound = 15;

// These work in this order, again and again.
const std::vector<std::string> kRound = Split(R"(
    item add Ring<n> --to P1 --truly Cursed
    item identify Ring<n>
    item set Ring<n> --price 5
    item buy Ring<n> P2
    item give Ring<n> P2 P3
    item use Ring<n> P3
    item show Ring<n>
    inventory P3
    shop --search ring1
    session plan Game<n> --when 2099-01-09T19:00Z --seats 3
    session signup Game<n> P4
    session signup Game<n> P5
    session withdraw Game<n> P5
    games
    session open Game<n>
    session join Game<n> P6 P7
    session leave Game<n> P7
    item add Gem<n> --to Game<n>
    session close Game<n> --xp-pool 90 --loot 100 --share P6=2 --report Fine
    amend <last> --loot 200 --reason slip
    item sell Gem<n> Game<n> 30
    status Game<n>
    propose award P8 --xp 1
    proposals
    approve <last>
    downtime P9 Resting --days 1
    remind +3d Fair
    due --to +30d
    upkeep add Dues<n> --every 1y --amount 1 --from P1
    upkeep end Dues<n>
    upkeep
    repay P0 0.1
    character add Old<n> --retainer-of P1 --money 9
    character die Old<n> --heir P1 --tax 10
    status P3)",
                                              "\n");

// P0 is in debt. Every character holds some of the items, and pays for their lodging each week.
void Furnish(Game& game, int characters, int kinds, int weeks) {
  std::vector<std::string> names;
  for (int i = 0; i < characters; ++i) {
    names.push_back(fmt::format("P{}", i));
    game.Play(
        fmt::format("character add P{0} --player Player{0} --money {1}", i, i == 0 ? 0 : 90'000));
  }
  game.Play(
      fmt::format("upkeep add Lodging --every 7d --amount 10 --from {}", fmt::join(names, ",")));
  for (int week = 0, kind = 0; week < weeks; ++week) {
    for (; kind * weeks < kinds * (week + 1); ++kind) {
      game.Play(fmt::format("item add Thing{0} --to P{1} --value 9 {2}", kind, kind % characters,
                            kind % 10 == 0 ? "--price 20" : ""));
    }
    game.Play("advance 7 days");
    game.campaign().Commit();
  }
  game.Play("award P0 --money 100");
  game.Close();
}

std::string Numbered(std::string line, Game& game, int round) {
  boost::algorithm::replace_all(line, "<n>", std::to_string(round));
  return boost::algorithm::replace_all_copy(
      line, "<last>", std::to_string(Ledger::SizeOf(game.folder() / kLedgerFolder)));
}

void RaceRounds(std::span<Game> games, int first_round,
                const std::function<Work(size_t game, const std::string& line)>& work) {
  std::vector<std::vector<Figures>> times(kRound.size(), std::vector<Figures>(games.size()));
  for (int round = first_round; round < first_round + kTimesRound; ++round) {
    for (size_t line = 0; line < kRound.size(); ++line) {
      for (size_t i = 0; i < games.size(); ++i) {
        times[line][i].push_back(Milliseconds(work(i, Numbered(kRound[line], games[i], round))));
      }
    }
  }
  GrowthRows(kRound, times);
}

}  // namespace

void TimeOpenTable(int years) {
  std::array<Game, 2> games;
  Furnish(games[0], 10, 10, 1);
  Furnish(games[1], 200, 2'000, 52 * years);
  const std::string old = fmt::format("200 characters, 2,000 items and {}", Count(years, "year"));

  Table({"An open table's commands, whole", "A new campaign", old, "Ratio"});
  RaceRounds(games, 0, [&](size_t i, const std::string& line) { return Process(games[i], line); });
  Table({"The same, through the server", "A new campaign", old, "Ratio"});
  {
    std::list<Hosted> hosts;
    for (Game& game : games) hosts.emplace_back(game);
    RaceRounds(games, kTimesRound, [&](size_t i, const std::string& line) {
      return std::next(hosts.begin(), i)->Asking({line});
    });
  }
  Table({"With weekly upkeep for each character", "A new campaign", old, "Ratio"});
  RatioRow("`advance 1 year`",
           Race(5, {Process(games[0], "advance 1 year"), Process(games[1], "advance 1 year")}));
}

}  // namespace muster
