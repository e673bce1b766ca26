// Prints the tables of docs/performance.md.
#include <fmt/core.h>

#include <boost/program_options.hpp>
#include <iostream>

#include "tests/bench/parts.h"

int main(int argc, char** argv) try {
  namespace po = boost::program_options;
  using muster::Played;
  bool quick = false;
  bool help = false;
  int64_t largest = 0;
  uint64_t seed = 0;
  std::string kept;
  std::vector<std::string> parts;
  po::options_description options("./dev bench");
  options.add_options()  //
      ("help", po::bool_switch(&help))("quick", po::bool_switch(&quick),
                                       "Play and import less, and take under a minute")(
          "events", po::value(&largest), "The size of the largest campaign")(
          "seed", po::value(&seed)->default_value(2027), "Play other campaigns")(
          "keep", po::value(&kept), "Leave the campaigns in this folder, to profile or use again")(
          "only", po::value(&parts)->multitoken(),
          "Of everyday, pages, sqlite, long, rest, ledger, wear and odds");
  po::variables_map given;
  po::store(po::parse_command_line(argc, argv, options), given);
  po::notify(given);
  if (help) {
    std::cout << options;
    return 0;
  }
  if (largest == 0) largest = quick ? 200'000 : 10'000'000;
  if (!kept.empty()) std::filesystem::create_directories(kept);

  std::vector<Played> played;
  const auto campaigns = [&]() -> std::vector<Played>& {
    if (!played.empty()) return played;
    for (const int64_t events : {10'000, 1'000'000}) {
      if (events < largest) played.emplace_back(events, seed, kept);
    }
    played.emplace_back(largest, seed, kept);
    return played;
  };
  const auto wanted = [&](const char* part) {
    return parts.empty() || std::ranges::count(parts, part) > 0;
  };
  if (wanted("everyday")) TimeEveryday(campaigns());
  if (wanted("pages")) TimePages(campaigns());
  if (wanted("sqlite")) std::ranges::for_each(campaigns(), muster::BesideSqlite);
  if (wanted("rest")) TimeTheRest(campaigns(), quick ? 3 : 9);
  if (wanted("long")) TimeLongWork(campaigns().back());
  if (wanted("ledger")) muster::BesideLedger(quick ? 20'000 : 200'000);
  if (wanted("wear")) muster::TimeWear(quick ? 200 : 2'000);
  if (wanted("odds")) muster::TimeOdds();
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
