#include "tests/bench/measure.h"

#include <fmt/format.h>

#include <chrono>

#include "campaign/access/guests.h"
#include "cli/script.h"
#include "rules/text.h"
#include "server/client.h"
#include "tests/support/child.h"

namespace muster {

double Milliseconds(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

double Median(Figures figures) {
  std::ranges::sort(figures);
  return figures.at(figures.size() / 2);
}

Figures Race(int runs, const std::vector<Work>& works) {
  std::vector<Figures> times(works.size());
  for (int run = 0; run < runs; ++run) {
    for (size_t i = 0; i < works.size(); ++i) times[i].push_back(Milliseconds(works[i]));
  }
  Figures medians;
  std::ranges::transform(times, std::back_inserter(medians), Median);
  return medians;
}

Work Process(const std::string& line) {
  return [line] {
    if (!Child(line, "/dev/null").Succeeds()) throw std::runtime_error("failed: " + line);
  };
}

// A child's own peak would start from this process's, so GNU time stands between them.
Cost CostOf(Game& game, const std::string& line) {
  const std::string peak = game.Path("peak");
  const double time = Milliseconds(
      Process(fmt::format("time -f %M -o {} {}", Quoted(peak), game.CommandFor(line))));
  return {.milliseconds = time, .peak_mebibytes = std::stod(ReadFile(peak)) / 1024};
}

namespace {

// Its ledger, which a server can have only once the game has let go.
std::filesystem::path Closed(Game& game) {
  game.Close();
  return game.folder() / kLedgerFolder;
}

}  // namespace

Hosted::Hosted(Game& game)
    : token_(Guests(Closed(game)).Invite({.name = "Bench", .role = Role::kReferee})),
      server_(Closed(game), "127.0.0.1:0"),
      thread_([this] { server_.Run(); }) {}

Work Hosted::Asking(const std::vector<std::string>& lines) const {
  std::vector<pb::Request> requests;
  requests.reserve(lines.size());
  for (const std::string& line : lines) {
    requests.push_back(ParseCommandLine(SplitWords(line)).request);
  }
  return [requests, client = std::make_shared<Client>(server_.url(), token_)] {
    for (pb::Request request : requests) {
      request.set_id(Hex(RandomBytes().view()));
      HeldReport unheard;
      client->Handle(request, unheard);
    }
  };
}

void Table(const std::vector<std::string>& headings) {
  fmt::print("\n");
  Row(headings);
  fmt::print("|---|{}|\n", fmt::join(std::vector<std::string>(headings.size() - 1, "--:"), "|"));
}

std::string Figure(double value, std::string_view unit) {
  if (value >= 100) return fmt::format("{} {}", Grouped(std::llround(value)), unit);
  return fmt::format("{:.{}f} {}", value, value < 1 ? 2 : 1, unit);
}

void Row(const std::vector<std::string>& cells) {
  fmt::print("| {} |\n", fmt::join(cells, " | "));
  std::fflush(stdout);
}

void RatioRow(const std::string& work, const Figures& figures, std::string_view unit) {
  std::vector<std::string> cells = {work};
  for (const double figure : figures) cells.push_back(Figure(figure, unit));
  const double ratio = figures.back() / figures.front();
  cells.push_back(fmt::format("{:.{}f}", ratio, ratio < 10 ? 2 : 0));
  Row(cells);
}

void GrowthRows(const std::vector<std::string>& lines,
                const std::vector<std::vector<Figures>>& times) {
  std::vector<std::pair<std::string, Figures>> rows;
  for (size_t line = 0; line < lines.size(); ++line) {
    const std::vector<std::string> words = Split(lines[line]);
    const bool two = words.size() > 1 && FindCommand(words[0] + " " + words[1]) != nullptr;
    Figures& medians =
        rows.emplace_back(two ? words[0] + " " + words[1] : words[0], Figures()).second;
    std::ranges::transform(times[line], std::back_inserter(medians), Median);
  }
  std::ranges::sort(rows, std::greater(),
                    [](const auto& row) { return row.second.back() / row.second.front(); });
  for (const auto& [words, medians] : std::span(rows).first(3)) {
    RatioRow("`" + words + "`", medians);
  }
  RatioRow(fmt::format("The median of all {}", rows.size()), rows[rows.size() / 2].second);
}

}  // namespace muster
