// Prints the tables of docs/performance.md.
#include <fmt/core.h>

#include <boost/program_options.hpp>
#include <iostream>

#include "tests/bench/parts.h"

namespace muster {
namespace {

struct Choices {
  bool quick = false;
  int64_t largest = 0;
  uint64_t seed = 0;
  std::string kept;
  std::vector<std::string> parts;

  bool Has(const char* part) const { return parts.empty() || std::ranges::count(parts, part) > 0; }
};

std::vector<Played> Play(const Choices& choices) {
  const int64_t usual = choices.quick ? 200'000 : 10'000'000;
  const int64_t largest = choices.largest > 0 ? choices.largest : usual;
  if (!choices.kept.empty()) std::filesystem::create_directories(choices.kept);
  std::vector<Played> campaigns;
  for (const int64_t events : {10'000, 1'000'000}) {
    if (events < largest) campaigns.emplace_back(events, choices.seed, choices.kept);
  }
  campaigns.emplace_back(largest, choices.seed, choices.kept);
  return campaigns;
}

void Measure(const Choices& choices) {
  const int share = choices.quick ? 10 : 1;
  if (choices.Has("ledger")) BesideLedger(200'000 / share);
  if (choices.Has("wear")) TimeWear(2'000 / share);
  if (choices.Has("odds")) TimeOdds();
  if (choices.Has("table")) TimeOpenTable(10 / share);
  std::vector<Played> played;
  const auto campaigns = [&]() -> auto& {
    return played.empty() ? played = Play(choices) : played;
  };
  if (choices.Has("everyday")) TimeEveryday(campaigns());
  if (choices.Has("pages")) TimePages(campaigns());
  if (choices.Has("sqlite")) std::ranges::for_each(campaigns(), BesideSqlite);
  if (choices.Has("rest")) TimeTheRest(campaigns(), choices.quick ? 3 : 9);
  if (choices.Has("long")) TimeLongWork(campaigns().back());
}

}  // namespace
}  // namespace muster

int main(int argc, char** argv) try {
  namespace po = boost::program_options;
  muster::Choices choices;
  po::options_description options("./dev bench");
  auto add = options.add_options();
  add("help", "List these");
  add("quick", po::bool_switch(&choices.quick), "Play and import less, and take under a minute");
  add("events", po::value(&choices.largest), "The size of the largest campaign");
  add("seed", po::value(&choices.seed)->default_value(2027), "Play other campaigns");
  add("keep", po::value(&choices.kept),
      "Leave the campaigns in this folder, to profile or use again");
  add("only", po::value(&choices.parts)->multitoken(),
      "Of ledger, wear, odds, table, everyday, pages, sqlite, rest, long and app");
  po::variables_map given;
  po::store(po::parse_command_line(argc, argv, options), given);
  po::notify(given);
  if (given.contains("help")) {
    std::cout << options;
    return 0;
  }
  muster::Measure(choices);
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
