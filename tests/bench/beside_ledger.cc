#include <fmt/core.h>

#include <random>

#include "rules/text.h"
#include "tests/bench/measure.h"
#include "tests/bench/parts.h"

namespace muster {
namespace {

constexpr int kHolders = 50;

// Ten years of takings, in order of date.
std::string AwardsSheet(int rows) {
  std::mt19937 random(rows);
  std::string sheet = "date,character,money\n";
  for (int row = 0; row < rows; ++row) {
    const int64_t day = int64_t{row} * 10 * 12 * 28 / rows;
    const auto holder = random() % kHolders;
    sheet += fmt::format("{}-{:02}-{:02},Holder{},{}\n", 2000 + (day / (12L * 28)),
                         1 + (day / 28 % 12), 1 + (day % 28), holder, 1 + (random() % 900));
  }
  return sheet;
}

}  // namespace

void BesideLedger(int payments) {
  const std::string sheet = AwardsSheet(payments);
  std::vector<std::unique_ptr<Game>> games;
  std::vector<Work> imports;
  std::vector<Work> imports_again;
  for (int run = 0; run < 6; ++run) {
    Game& game = *games.emplace_back(std::make_unique<Game>("--date 2000-01-01"));
    for (int i = 0; i < kHolders; ++i) game.Do(fmt::format("character add Holder{}", i));
    imports.push_back(Process(game, "import awards " + Quoted(game.File("awards.csv", sheet))));
    const std::string grown = game.File("grown.csv", sheet + "2009-12-28,Holder0,1000\n");
    imports_again.push_back(Process(game, "import awards " + Quoted(grown)));
  }
  Game& first = *games.front();
  imports.front()();
  const std::string journal = Quoted(first.Path("books.journal"));
  Process(first, "export journal -o " + journal)();
  const Work whole_journal = Process(fmt::format("ledger -f {} bal", journal));

  Table({Count(payments, "payment"), "Muster", "ledger", "Ratio"});
  RatioRow("`balance --at`, and `ledger bal -e`",
           Race(5, {Process(first, "balance --at 2005-06-14"),
                    Process(fmt::format("ledger -f {} bal -e 2005-06-15", journal))}));
  RatioRow("`import awards`, and `ledger bal`",
           Race(5, {[&, run = 0]() mutable { imports.at(++run)(); }, whole_journal}));
  RatioRow("The same sheet with a row more, and `ledger bal`",
           Race(5, {[&, run = 0]() mutable { imports_again.at(++run)(); }, whole_journal}));
}

}  // namespace muster
