#include "projections/views/leaderboard.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "projections/views/inventory.h"
#include "projections/views/service_records.h"
#include "proto/failure.h"
#include "rules/text.h"

namespace muster {
namespace {

struct Contender {
  Cell name;
  Amount value;
  std::string note;
};
using Contenders = std::vector<Contender>;

std::vector<Id> AllOf(View& view, std::initializer_list<Kind> kinds) {
  std::vector<Id> ids;
  for (const Kind kind : kinds) {
    std::ranges::copy(view.All(kind, /*with_ended=*/true), std::back_inserter(ids));
  }
  return ids;
}

Contenders ByTally(View& view, const std::string& tally, std::initializer_list<Kind> kinds) {
  Contenders contenders;
  for (const Id id : AllOf(view, kinds)) {
    contenders.push_back({.name = view.lexicon().Name(id), .value = view.Balance({id, tally})});
  }
  return contenders;
}

// Whoever holds a tally that the referee named, or else an item.
Contenders ByOwnTally(View& view, const std::string& tally) {
  Contenders contenders;
  std::set<std::string> known(kLeaderboards.begin(), kLeaderboards.end());
  for (const Id id : AllOf(view, {pb::Created::CHARACTER, pb::Created::PARTY, pb::Created::ARMY,
                                  pb::Created::UNIT, pb::Created::PLACE})) {
    for (const auto& [name, balance] : view.BalancesOf(id, kNoItems)) {
      if (IsPlainTally(name)) known.insert(name);
      if (name == tally && balance != Amount{}) {
        contenders.push_back({.name = view.lexicon().Name(id), .value = balance});
      }
    }
  }
  if (known.contains(tally)) return contenders;
  if (view.books().catalogue().Find(tally, view.moment())) {
    for (const auto& [id, count] : HoldersOf(view, tally)) {
      contenders.push_back({.name = view.lexicon().Name(id), .value = count});
    }
    return contenders;
  }
  const std::vector<std::string> names(known.begin(), known.end());
  Refuse(fmt::format("There is no leaderboard or tally called \"{}\".", Shorten(tally)),
         fmt::format("{}There are {}.", Suggestion(tally, names), Listed(names)), Code::kUnknown,
         "board");
}

// Those that somebody holds, and that have no board of their own already.
std::vector<Cell> OwnTallies(View& view) {
  std::set<std::string> names;
  for (const Account& account : view.books().tallies().Accounts()) {
    if (!IsPlainTally(account.tally) || names.contains(account.tally) ||
        std::ranges::count(kLeaderboards, account.tally) > 0) {
      continue;
    }
    if (view.Balance(account) != Amount{}) names.insert(account.tally);
  }
  return {names.begin(), names.end()};
}

Contenders BySize(View& view) {
  Contenders contenders;
  for (const Id id : view.All(pb::Created::ARMY)) {
    contenders.push_back(
        {.name = view.lexicon().Name(id), .value = Amount::Whole(view.Get(id).As<Army>().size())});
  }
  return contenders;
}

// An army remembers enough of its fallen to fill the top of the board. The rest take a replay.
Contenders BySoldier(View& view, bool all) {
  Contenders contenders;
  for (const Id id : AllOf(view, {pb::Created::ARMY})) {
    const Subject& army = view.Get(id);
    std::map<uint32_t, Contender> by_number;
    const auto add = [&](uint32_t number, const std::string& name, int kills, bool serves) {
      if (kills == 0) return;
      by_number.emplace(number, Contender{.name = name,
                                          .value = Amount::Whole(kills),
                                          .note = SoldierLabel(army.name, number) +
                                                  (serves ? "" : ", dead or gone")});
    };
    for (const auto& [number, soldier] : army.As<Army>().soldiers) {
      add(number, soldier.name, soldier.kills, true);
    }
    for (const Hero& hero : army.As<Army>().heroes) add(hero.number, hero.name, hero.kills, false);
    if (all && army.As<Army>().heroes.size() == kHeroes) {
      for (const auto& [number, record] : ServiceRecords(view, id)) {
        add(number, record.soldier.name, record.soldier.kills, false);
      }
    }
    for (auto& [number, contender] : by_number) contenders.push_back(std::move(contender));
  }
  return contenders;
}

Contenders ByLuck(View& view) {
  Contenders contenders;
  for (const Id id : AllOf(view, {pb::Created::CHARACTER, pb::Created::ARMY})) {
    const Luck luck{.dice = view.Balance({id, kLuckDice}).hundredths,
                    .millionths = view.Balance({id, kLuckSum}).hundredths};
    if (luck.dice == 0) continue;
    contenders.push_back({.name = view.lexicon().Name(id),
                          .value = {std::llround(luck.Score() * 100)},
                          .note = Count(luck.dice, "die", "dice")});
  }
  return contenders;
}

Contenders ContendersFor(View& view, const std::string& board, bool all) {
  if (board == kXp || board == kMoney || board == kSessions) {
    return ByTally(view, board, {pb::Created::CHARACTER});
  }
  if (board == kKills || board == kVictories) return ByTally(view, board, {pb::Created::ARMY});
  if (board == "army-size") return BySize(view);
  if (board == "soldiers") return BySoldier(view, all);
  if (board == "luck") return ByLuck(view);
  return ByOwnTally(view, board);
}

}  // namespace

void ShowLeaderboard(View& view, std::string_view board, bool all, Report& report) {
  const std::string name = Fold(board);
  Contenders contenders = ContendersFor(view, name, all);
  std::ranges::stable_sort(contenders, std::greater(), &Contender::value);
  const size_t shown = all ? contenders.size() : std::min(contenders.size(), kHeroes);
  const auto tied = [&](size_t a, size_t b) {
    return std::max(a, b) < contenders.size() && contenders[a].value == contenders[b].value;
  };

  report.Heading("Leaderboard: {}", name == "soldiers" ? "soldiers, by kills" : name);
  report.Field("board", "", name);
  report.Field("boards", "", Cell::List({kLeaderboards.begin(), kLeaderboards.end()}));
  if (view.for_screen()) report.Field("tallies", "", Cell::List(OwnTallies(view)));
  report.Table(
      {"rows", ""},
      {{"rank", "Rank"}, {"name", "Name"}, {"value", "Score"}, {"tied", ""}, {"note", "Of"}},
      {.principal = true});
  for (size_t row = 0, rank = 1; row < shown; ++row) {
    const Contender& contender = contenders[row];
    if (!tied(row - 1, row)) rank = row + 1;
    const bool tie = tied(row - 1, row) || tied(row, row + 1);
    report.Row(
        {Cell::Integer(static_cast<int64_t>(rank), fmt::format("{}{}", tie ? "=" : "", rank)),
         contender.name,
         name == kMoney ? view.lexicon().Money(contender.value)
                        : Cell::Decimal(contender.value, FormatAmount(contender.value)),
         Cell::Truth(tie), contender.note});
  }
  if (contenders.empty()) report.Say("Nobody is on it yet.");
  if (shown < contenders.size()) {
    report.Say("These are the first {}. Add {} for the rest.", shown, Cell::Command("--all"));
  }
  if (name == "luck") {
    report.Say("Luck is in standard deviations from fair dice. Within 2 of zero is ordinary.");
  }
}

}  // namespace muster
