// Prints the tables of docs/performance.md.
#include <fmt/core.h>

#include <boost/program_options.hpp>
#include <iostream>

#include "tests/bench/parts.h"

namespace muster {
namespace {

struct Plan {
  bool quick = false;
  int64_t largest = 0;
  uint64_t seed = 0;
  std::string kept;
  std::vector<std::string> parts;

  bool Has(const char* part) const { return parts.empty() || std::ranges::count(parts, part) > 0; }
};

std::vector<Played> Play(const Plan& plan) {
  const int64_t usual = plan.quick ? 200'000 : 10'000'000;
  const int64_t largest = plan.largest > 0 ? plan.largest : usual;
  if (!plan.kept.empty()) std::filesystem::create_directories(plan.kept);
  std::vector<Played> campaigns;
  for (const int64_t events : {10'000, 1'000'000}) {
    if (events < largest) campaigns.emplace_back(events, plan.seed, plan.kept);
  }
  campaigns.emplace_back(largest, plan.seed, plan.kept);
  return campaigns;
}

void Measure(const Plan& plan) {
  const int share = plan.quick ? 10 : 1;
  if (plan.Has("ledger")) BesideLedger(200'000 / share);
  if (plan.Has("wear")) TimeWear(2'000 / share);
  if (plan.Has("odds")) TimeOdds();
  std::vector<Played> played;
  const auto campaigns = [&]() -> auto& { return played.empty() ? played = Play(plan) : played; };
  if (plan.Has("everyday")) TimeEveryday(campaigns());
  if (plan.Has("pages")) TimePages(campaigns());
  if (plan.Has("sqlite")) std::ranges::for_each(campaigns(), BesideSqlite);
  if (plan.Has("rest")) TimeTheRest(campaigns(), plan.quick ? 3 : 9);
  if (plan.Has("long")) TimeLongWork(campaigns().back());
}

}  // namespace
}  // namespace muster

int main(int argc, char** argv) try {
  namespace po = boost::program_options;
  muster::Plan plan;
  po::options_description options("./dev bench");
  auto add = options.add_options();
  add("help", "List these");
  add("quick", po::bool_switch(&plan.quick), "Play and import less, and take under a minute");
  add("events", po::value(&plan.largest), "The size of the largest campaign");
  add("seed", po::value(&plan.seed)->default_value(2027), "Play other campaigns");
  add("keep", po::value(&plan.kept), "Leave the campaigns in this folder, to profile or use again");
  add("only", po::value(&plan.parts)->multitoken(),
      "Of ledger, wear, odds, everyday, pages, sqlite, rest, long and app");
  po::variables_map given;
  po::store(po::parse_command_line(argc, argv, options), given);
  po::notify(given);
  if (given.contains("help")) {
    std::cout << options;
    return 0;
  }
  muster::Measure(plan);
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
